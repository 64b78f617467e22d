/* Screenshots, and frames for video. */
#include "renderer.h"

#include <tandem/system.h>

#include <stb_image_write.h>

#include <string.h>

static void collect(void *bytes, void *data, int size)
{
    td_bytes_append(bytes, data, (size_t)size);
}

static bool save_png(const char *path, const uint8_t *rgb, TdSize size, TdError *error)
{
    Bytes png = {0};
    bool saved = stbi_write_png_to_func(collect, &png, size.width, size.height, 3, rgb, 0)
                     ? td_file_replace(path, png.items, png.count, error)
                     : td_fail(error, "out of memory for %s", path);
    free(png.items);
    return saved;
}

static const uint8_t *read_frame(TdRenderer *self, TdSize *size, TdError *error)
{
    if (!self->bound) {
        td_fail(error, "there is no picture without a window");
        return NULL;
    }
    if (!size->width && !size->height)
        *size = td_window_size(self->window);
    if (size->width < 1 || size->width > TD_MAX_PICTURE_SIDE || size->height < 1 ||
        size->height > TD_MAX_PICTURE_SIDE) {
        td_fail(error, "a picture of %dx%d is out of range: each side must be 1 to %d pixels",
                size->width, size->height, TD_MAX_PICTURE_SIDE);
        return NULL;
    }
    return td_device_read(self->device, &self->world, &self->settings, *size, error);
}

void td_on_save_screenshot(TdContext *cx, TdRenderer *self, const TdSaveScreenshot *request)
{
    TdScreenshotSaved saved = {0};
    TdSize size = request->size;
    td_blocking_begin(cx, "screenshot");
    const uint8_t *rgb = read_frame(self, &size, &saved.error);
    if (!memchr(request->path, '\0', sizeof request->path))
        td_fail(&saved.error, "a screenshot's path must be under %d bytes", TD_MAX_SCREENSHOT_PATH);
    else if (rgb)
        saved.ok = save_png(request->path, rgb, size, &saved.error);
    td_blocking_end(cx);
    TD_REPLY(cx, TdSaveScreenshot, saved);
}

void td_on_read_frame(TdContext *cx, TdRenderer *self, const TdReadFrame *request)
{
    TdFramePixels pixels = {.frame = self->feed.done.frame, .size = request->size};
    td_blocking_begin(cx, "read back");
    const uint8_t *rgb = read_frame(self, &pixels.size, &pixels.error);
    td_blocking_end(cx);
    if (!rgb)
        pixels.size = (TdSize){0};
    size_t bytes = (size_t)pixels.size.width * (size_t)pixels.size.height * 3;
    uint8_t *tail = TD_SEND_TAIL(cx, td_sender(cx), TdFramePixels, bytes, pixels);
    if (rgb)
        memcpy(tail, rgb, bytes);
}
