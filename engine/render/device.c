#include "device.h"

#include "painter.h"

#include <stdio.h>
#include <string.h>

typedef struct Flight {
    GLsync fence;
    GLuint timer;
    TdNanos input_at;
} Flight;

struct Device {
    TdWindow *window;
    Painter *painter;
    char name[256];
    bool software, failed;
    TdError failure;
    Flight flights[TD_MAX_FRAMES_IN_FLIGHT];
    uint64_t fenced, finished; /* frames; those between are in flight */
    Target picture;
    Bytes read_back;
};

static bool names_software(const char *name)
{
    static const char *const words[] = {"llvmpipe", "softpipe", "SwiftShader",
                                        "Software", "swrast",   "Microsoft Basic Render"};
    for (size_t i = 0; i < TD_COUNT(words); i++)
        if (strstr(name, words[i]))
            return true;
    return false;
}

static bool open_gl(Device *device, TdError *error)
{
    if (!gladLoadGL(td_gl_function) || !GLAD_GL_VERSION_3_3)
        return td_fail(error, "the driver does not offer OpenGL 3.3");
    const char *name = (const char *)glGetString(GL_RENDERER);
    snprintf(device->name, sizeof device->name, "%s", name ? name : "unknown");
    device->software = names_software(device->name);
    device->painter = td_painter_create(error);
    for (int i = 0; device->painter && i < TD_MAX_FRAMES_IN_FLIGHT; i++)
        glGenQueries(1, &device->flights[i].timer);
    return device->painter != NULL;
}

Device *td_device_create(TdWindow *window, TdError *error)
{
    if (!td_window_bind(window, error))
        return NULL;
    Device *device = TD_NEW(Device, 1);
    device->window = window;
    bool opened = open_gl(device, error);
    td_window_release(window);
    if (opened)
        return device;
    free(device);
    return NULL;
}

void td_device_destroy(Device *device)
{
    /* Without a context, GL calls do nothing, and the memory on this side is still freed. */
    td_window_bind(device->window, NULL);
    for (int i = 0; i < TD_MAX_FRAMES_IN_FLIGHT; i++) {
        glDeleteSync(device->flights[i].fence);
        glDeleteQueries(1, &device->flights[i].timer);
    }
    td_target_free(&device->picture);
    td_painter_destroy(device->painter);
    td_window_release(device->window);
    free(device->read_back.items);
    free(device);
}

const char *td_device_name(const Device *device)
{
    return device->name;
}

bool td_device_is_software(const Device *device)
{
    return device->software;
}

bool td_device_check(const Device *device, TdError *error)
{
    return !device->failed || td_fail(error, "%s", device->failure.message);
}

bool td_device_bind(Device *device)
{
    bool bound = td_window_bind(device->window, device->failed ? NULL : &device->failure);
    device->failed |= !bound;
    return bound;
}

void td_device_release(Device *device)
{
    td_window_release(device->window);
}

static bool no_gl_error(TdError *error)
{
    GLenum code = glGetError();
    if (code == GL_OUT_OF_MEMORY)
        return td_fail(error, "the OpenGL driver ran out of memory");
    return code == GL_NO_ERROR || td_fail(error, "the OpenGL driver reported error 0x%04x", code);
}

static Flight *flight_of(Device *device, uint64_t frame)
{
    return &device->flights[frame % TD_MAX_FRAMES_IN_FLIGHT];
}

int td_device_draw(Device *device, const World *world, const TdRenderSettings *settings)
{
    Target window = {.desc.size = td_window_size(device->window)};
    /* A software renderer's timer does not see its rasteriser, so its answers mean nothing. */
    if (!device->software)
        glBeginQuery(GL_TIME_ELAPSED, flight_of(device, device->fenced)->timer);
    int calls = td_paint(device->painter, world, settings, &window);
    if (!device->software)
        glEndQuery(GL_TIME_ELAPSED);
    return calls;
}

/* Many drivers return from the swap at once and wait for a free buffer in the next draw. Touching
 * one pixel before the fence brings that wait to where it is timed. */
static void touch_next_buffer(void)
{
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, 1, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glDisable(GL_SCISSOR_TEST);
}

static bool has_landed(const Flight *flight, bool wait)
{
    GLenum result;
    do
        result = glClientWaitSync(flight->fence, GL_SYNC_FLUSH_COMMANDS_BIT, wait ? TD_SECOND : 0);
    while (wait && result == GL_TIMEOUT_EXPIRED);
    return result != GL_TIMEOUT_EXPIRED;
}

static void land(Device *device, Flight *flight, TdFrameTimings *timings)
{
    timings->latency = flight->input_at ? td_now() - flight->input_at : 0;
    if (!device->software) {
        GLuint64 elapsed = 0;
        glGetQueryObjectui64v(flight->timer, GL_QUERY_RESULT, &elapsed);
        timings->gpu = elapsed < 10 * TD_SECOND ? (TdNanos)elapsed : 0;
    }
    glDeleteSync(flight->fence);
    flight->fence = NULL;
}

void td_device_finish(Device *device, int in_flight, TdNanos input_at, TdFrameTimings *timings)
{
    if (in_flight == 1)
        touch_next_buffer();
    Flight *newest = flight_of(device, device->fenced++);
    newest->fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    newest->input_at = input_at;
    for (; device->finished < device->fenced; device->finished++) {
        Flight *oldest = flight_of(device, device->finished);
        if (!has_landed(oldest, device->fenced - device->finished >= (uint64_t)in_flight))
            break;
        land(device, oldest, timings);
    }
    device->failed |= !no_gl_error(device->failed ? NULL : &device->failure);
}

/* From GL's rows, bottom first and four bytes a pixel. */
static void repack(uint8_t *rgb, const uint8_t *rgba, TdSize size)
{
    for (int row = size.height - 1; row >= 0; row--) {
        const uint8_t *from = rgba + (size_t)row * (size_t)size.width * 4;
        for (int x = 0; x < size.width; x++, rgb += 3, from += 4)
            memcpy(rgb, from, 3);
    }
}

const uint8_t *td_device_read(Device *device, const World *world, const TdRenderSettings *settings,
                              TdSize size, TdError *error)
{
    size_t pixels = (size_t)size.width * (size_t)size.height;
    device->read_back.count = 0;
    uint8_t *rgba = LIST_EXTEND(device->read_back, pixels * (4 + 3));
    td_target_ensure(&device->picture, (TargetDesc){.size = size, .format = GL_RGBA8});
    td_paint(device->painter, world, settings, &device->picture);
    glReadPixels(0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
    if (!no_gl_error(error))
        return NULL;
    repack(rgba + 4 * pixels, rgba, size);
    return rgba + 4 * pixels;
}
