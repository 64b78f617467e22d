/* The render section: the frame handshake, the limiter, and the context's moves. */
#include "device.h"
#include "png.h"

#include <tandem/trace.h>

#include <string.h>

enum { ASSUMED_REFRESH_RATE = 60, MAX_FPS_CAP = 1000000 };

/* The batch of changes for a frame. */
typedef struct TdSceneChanges {
    uint64_t frame;
} TdSceneChanges;
TD_COMMAND_WITH_TAIL(TdSceneChanges, uint8_t);

/* The limiter's timer. */
typedef struct TdLimiterOpened {
    bool draw; /* what was held back: the drawing, or else only the TdBeginFrame */
} TdLimiterOpened;
TD_COMMAND(TdLimiterOpened);

/* What starts afresh with each source. */
typedef struct Feed {
    TdAddress source;
    bool begun;   /* it has had a TdBeginFrame */
    bool awaited; /* and has not yet answered the last */
    TdFrameDone done;
    TdFrameTimings current, finished, unreported;
    TdNanos waiting_since, due_at;
    TdTimer limiter;
} Feed;

struct TdRenderer {
    TdWindow *window;
    TdPresenter *presenter;
    Device *device;
    TdRenderSettings settings;
    bool bound, vsync;
    World world;
    uint64_t frame; /* the last begun */
    Feed feed;
};

/* --- The limiter --- */

static TdNanos limiter_period(const TdRenderer *self)
{
    int rate = self->settings.fps_cap;
    if (self->settings.vsync && self->window && (!self->vsync || self->feed.done.hidden)) {
        int refresh = td_window_refresh_rate(self->window);
        refresh = refresh > 0 ? refresh : ASSUMED_REFRESH_RATE;
        rate = rate && rate < refresh ? rate : refresh;
    }
    return rate ? TD_SECOND / rate : 0;
}

/* Slots keep their rhythm through a late frame, but a stall earns no burst of frames after it. */
static void take_slot(TdRenderer *self, TdNanos now)
{
    TdNanos period = limiter_period(self);
    Feed *feed = &self->feed;
    feed->due_at = (feed->due_at + period > now && period ? feed->due_at : now) + period;
}

static bool held_back(TdContext *cx, TdRenderer *self, bool draw)
{
    Feed *feed = &self->feed;
    feed->waiting_since = td_now();
    TdNanos delay = feed->due_at - feed->waiting_since;
    if (delay > 0)
        feed->limiter = TD_SEND_AFTER(cx, td_self(cx), delay, TdLimiterOpened, {draw});
    return delay > 0;
}

/* --- The frame --- */

static void begin_frame(TdContext *cx, TdRenderer *self)
{
    Feed *feed = &self->feed;
    TdNanos now = td_now();
    if (feed->begun)
        take_slot(self, now);
    TD_SEND(cx, feed->source, TdBeginFrame,
            {.frame = ++self->frame,
             .first = !feed->begun,
             .vsync = self->vsync,
             .failed = !td_renderer_check(self, NULL),
             .quality = self->settings.quality,
             .sent_at = now,
             .period = limiter_period(self),
             .due_at = feed->begun && td_thread_count(cx) > 1 ? feed->due_at : now,
             .last = feed->unreported});
    /* The source must hear of it now, and not when this reaction returns, after the swap. */
    td_publish(cx);
    feed->begun = feed->awaited = true;
    feed->waiting_since = now;
}

static TdNanos swap(TdContext *cx, TdRenderer *self)
{
    TdNanos start = td_now();
    td_blocking_begin(cx, "swap");
    if (self->presenter)
        self->presenter->swap(self->presenter, self->feed.done.frame);
    else
        td_window_swap(self->window);
    td_blocking_end(cx);
    return td_now() - start;
}

static TdNanos wait_for_fence(TdContext *cx, TdRenderer *self, TdFrameTimings *timings)
{
    TdNanos start = td_now();
    td_blocking_begin(cx, "fence");
    td_device_finish(self->device, self->settings.frames_in_flight, self->feed.done.input_at,
                     timings);
    td_blocking_end(cx);
    return td_now() - start;
}

static void present(TdContext *cx, TdRenderer *self)
{
    Feed *feed = &self->feed;
    TdFrameTimings *timings = &feed->current;
    bool drawn = self->bound && !feed->done.hidden;
    timings->frame = feed->done.frame;
    timings->drawn_at = td_now();
    if (drawn) {
        td_span_begin(cx, "draw");
        timings->draw_calls = td_device_draw(self->device, &self->world, &self->settings);
        timings->draw = td_span_end(cx);
    }
    if (drawn || (self->presenter && !feed->done.hidden))
        timings->swap = swap(cx, self);
    if (drawn)
        timings->fence_wait = wait_for_fence(cx, self, timings);
    timings->finished_at = feed->waiting_since = td_now();
    if (!self->device && feed->done.input_at)
        timings->latency = timings->finished_at - feed->done.input_at;
    feed->finished = *timings;
    *timings = (TdFrameTimings){0};
    td_progress(cx);
}

/* The whole idea: the source works on the next frame while this thread is blocked in the swap. */
static void overlap_frames(TdContext *cx, TdRenderer *self)
{
    begin_frame(cx, self);
    present(cx, self);
}

static void on_frame_done(TdContext *cx, TdRenderer *self, const TdFrameDone *done)
{
    Feed *feed = &self->feed;
    if (!feed->awaited || done->frame != self->frame)
        return;
    feed->awaited = false;
    feed->done = *done;
    feed->unreported = feed->finished;
    feed->current.source_wait = td_now() - feed->waiting_since - feed->current.apply;

    if (td_thread_count(cx) == 1 && limiter_period(self)) {
        /* Nothing can overlap, so the limiter's wait goes before the input is read, not after. */
        present(cx, self);
        if (!held_back(cx, self, false))
            begin_frame(cx, self);
    } else if (!held_back(cx, self, true)) {
        overlap_frames(cx, self);
    }
}

static void on_limiter_opened(TdContext *cx, TdRenderer *self, const TdLimiterOpened *opened)
{
    self->feed.current.limiter_wait += td_now() - self->feed.waiting_since;
    if (opened->draw)
        overlap_frames(cx, self);
    else
        begin_frame(cx, self);
}

static void on_changes(TdContext *cx, TdRenderer *self, const TdSceneChanges *changes)
{
    if (!self->feed.awaited || changes->frame != self->frame)
        return;
    td_span_begin(cx, "apply");
    td_world_apply(&self->world, TD_TAIL(cx, TdSceneChanges), td_tail_count(cx));
    self->feed.current.apply += td_span_end(cx);
}

static void on_set_source(TdContext *cx, TdRenderer *self, const TdSetSource *order)
{
    td_cancel(cx, self->feed.limiter);
    td_world_clear(&self->world);
    self->feed = (Feed){.source = order->source};
    if (!td_same_address(order->source, (TdAddress){0}))
        begin_frame(cx, self);
}

void td_render_submit(TdContext *cx, TdAddress render, TdScene *scene, TdFrameDone done)
{
    size_t size = 0;
    const uint8_t *batch = scene ? td_scene_finish(scene, &size) : NULL;
    if (size)
        memcpy(TD_SEND_TAIL(cx, render, TdSceneChanges, size, {done.frame}), batch, size);
    TD_SEND(cx, render, TdFrameDone, done);
}

/* --- Reading back --- */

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

static void on_save_screenshot(TdContext *cx, TdRenderer *self, const TdSaveScreenshot *request)
{
    TdScreenshotSaved saved = {0};
    TdSize size = request->size;
    td_blocking_begin(cx, "screenshot");
    const uint8_t *rgb = read_frame(self, &size, &saved.error);
    if (!memchr(request->path, '\0', sizeof request->path))
        td_fail(&saved.error, "a screenshot's path must be under %d bytes", TD_MAX_SCREENSHOT_PATH);
    else if (rgb)
        saved.ok = td_png_save(request->path, rgb, size, &saved.error);
    td_blocking_end(cx);
    TD_REPLY(cx, TdSaveScreenshot, saved);
}

static void on_read_frame(TdContext *cx, TdRenderer *self, const TdReadFrame *request)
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

/* --- Settings, and the context --- */

static int within(int value, int low, int high)
{
    return value < low ? low : value > high ? high : value;
}

static void adopt_settings(TdRenderer *self, TdRenderSettings settings)
{
    if (settings.quality < TD_QUALITY_LOW || settings.quality > TD_QUALITY_HIGH)
        settings.quality = td_renderer_is_software(self) ? TD_QUALITY_LOW : TD_QUALITY_HIGH;
    settings.fps_cap = within(settings.fps_cap, 0, MAX_FPS_CAP);
    settings.frames_in_flight = within(settings.frames_in_flight, 1, TD_MAX_FRAMES_IN_FLIGHT);
    settings.backdrop_steps = within(settings.backdrop_steps, 0, TD_MAX_BACKDROP_STEPS);
    settings.draw_calls = within(settings.draw_calls, 0, TD_MAX_DRAW_CALLS);
    self->settings = settings;
}

static void on_settings(TdContext *cx, TdRenderer *self, const TdRenderSettings *settings)
{
    (void)cx;
    TdNanos period = limiter_period(self);
    if (self->bound && settings->vsync != self->settings.vsync)
        self->vsync = td_window_set_vsync(self->window, settings->vsync);
    adopt_settings(self, *settings);
    self->feed.due_at += limiter_period(self) - period;
}

static void take_context(TdContext *cx, TdRenderer *self)
{
    (void)cx;
    self->bound = self->device && td_device_bind(self->device);
    self->vsync = self->bound && td_window_set_vsync(self->window, self->settings.vsync);
}

static void release_context(TdContext *cx, TdRenderer *self)
{
    (void)cx;
    if (self->bound)
        td_device_release(self->device);
    self->bound = false;
}

static void on_close(TdContext *cx, TdRenderer *self, const TdCloseRender *order)
{
    (void)self;
    (void)order;
    td_exit(cx);
}

TD_SECTION(TdRenderer, TD_ON_START(take_context), TD_ON_ENTER(take_context),
           TD_ON_LEAVE(release_context), TD_ON_CLOSE(release_context),
           TD_ON(TdSetSource, on_set_source), TD_ON(TdSceneChanges, on_changes),
           TD_ON(TdFrameDone, on_frame_done), TD_ON(TdLimiterOpened, on_limiter_opened),
           TD_ON(TdRenderSettings, on_settings), TD_ON(TdSaveScreenshot, on_save_screenshot),
           TD_ON(TdReadFrame, on_read_frame), TD_ON(TdCloseRender, on_close));

/* --- Outside the pool --- */

TdRenderer *td_renderer_create(const TdRendererDesc *desc, TdError *error)
{
    Device *device = desc->window ? td_device_create(desc->window, error) : NULL;
    if (desc->window && !device)
        return NULL;
    TdRenderer *self = TD_NEW(TdRenderer, 1);
    *self = (TdRenderer){.window = desc->window, .presenter = desc->presenter, .device = device};
    adopt_settings(self, desc->settings);
    return self;
}

void td_renderer_destroy(TdRenderer *renderer)
{
    if (!renderer)
        return;
    if (renderer->device)
        td_device_destroy(renderer->device);
    td_world_free(&renderer->world);
    free(renderer);
}

const char *td_renderer_name(const TdRenderer *renderer)
{
    return renderer->device ? td_device_name(renderer->device) : "none";
}

bool td_renderer_is_software(const TdRenderer *renderer)
{
    return renderer->device && td_device_is_software(renderer->device);
}

bool td_renderer_check(const TdRenderer *renderer, TdError *error)
{
    return !renderer->device || td_device_check(renderer->device, error);
}

TdAddress td_render_spawn(TdContext *cx, TdRenderer *renderer, TdSectionDesc desc)
{
    td_world_clear(&renderer->world);
    renderer->frame = 0;
    renderer->feed = (Feed){0};
    desc.name = desc.name ? desc.name : "render";
    return TD_SPAWN(cx, TdRenderer, renderer, desc);
}

int td_render_placement(int threads, int index)
{
    (void)index;
    return threads - 1;
}
