/* The render section: the frame handshake, the limiter, and the context's moves. */
#include "renderer.h"

#include <tandem/trace.h>

#include <string.h>

enum { ASSUMED_REFRESH_RATE = 60 };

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

/* --- Settings, and the context --- */

static void on_settings(TdContext *cx, TdRenderer *self, const TdRenderSettings *settings)
{
    (void)cx;
    TdNanos period = limiter_period(self);
    if (self->bound && settings->vsync != self->settings.vsync)
        self->vsync = td_window_set_vsync(self->window, settings->vsync);
    td_renderer_adopt(self, *settings);
    self->feed.due_at += limiter_period(self) - period;
}

static void take_context(TdContext *cx, TdRenderer *self)
{
    if (td_thread_index(cx) > 0)
        td_cores_join(self->cores);
    self->bound = self->device && td_device_bind(self->device);
    self->vsync = self->bound && td_window_set_vsync(self->window, self->settings.vsync);
}

static void release_context(TdContext *cx, TdRenderer *self)
{
    if (td_thread_index(cx) > 0)
        td_cores_leave(self->cores);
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
           TD_ON(TdRenderSettings, on_settings), TD_ON(TdSaveScreenshot, td_on_save_screenshot),
           TD_ON(TdReadFrame, td_on_read_frame), TD_ON(TdCloseRender, on_close));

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
