/* Feeds the render section a hundred frames of a moving square, and saves the last as frames.png.
 * The window is hidden, so this needs no display. */
#include <stdio.h>
#include <tandem/core.h>
#include <tandem/platform.h>
#include <tandem/render.h>

enum { FRAMES = 100 };

typedef struct {
    TdAddress render;
    TdScene *scene;
    TdSize size;
    bool saved;
} Painter;

static void start(TdContext *cx, Painter *painter)
{
    TD_SEND(cx, painter->render, TdSetSource, {td_self(cx)});
}

/* This runs while render, on the other thread, draws and swaps the frame before. */
static void on_begin_frame(TdContext *cx, Painter *painter, const TdBeginFrame *begin)
{
    if (begin->frame > FRAMES) {
        TD_SEND(cx, painter->render, TdSaveScreenshot, {.path = "frames.png"});
        return;
    }
    td_scene_begin(painter->scene, painter->size);
    TdRect square = {10.0f * (float)begin->frame, 300, 120, 120};
    td_canvas_fill(td_scene_layer(painter->scene, 0), square, td_rgb(0x35e0ff));
    td_render_submit(cx, painter->render, painter->scene, (TdFrameDone){.frame = begin->frame});
}

static void on_saved(TdContext *cx, Painter *painter, const TdScreenshotSaved *saved)
{
    painter->saved = saved->ok;
    puts(saved->ok ? "saved frames.png" : saved->error.message);
    td_stop(cx);
}
TD_SECTION(Painter, TD_ON_START(start), TD_ON(TdBeginFrame, on_begin_frame),
           TD_ON(TdScreenshotSaved, on_saved));

static bool paint(TdWindow *window, TdRenderer *renderer, TdError *error)
{
    TdPool *pool = td_pool_create(&(TdPoolDesc){.threads = 2}, NULL);
    TdContext *cx = td_pool_context(pool);
    td_platform_spawn(cx, window);
    Painter painter = {.render = td_render_spawn(cx, renderer, (TdSectionDesc){.thread = 1}),
                       .scene = td_scene_create(),
                       .size = td_window_size(window)};
    TD_SPAWN(cx, Painter, &painter, {.thread = 0});
    bool ran = td_pool_run(pool, error);
    td_pool_destroy(pool);
    td_scene_destroy(painter.scene);
    return ran && painter.saved;
}

int main(void)
{
    TdError error = {""};
    TdWindow *window =
        td_window_create(&(TdWindowDesc){.size = {320, 180}, .hidden = true}, &error);
    TdRenderer *renderer =
        window ? td_renderer_create(&(TdRendererDesc){.window = window}, &error) : NULL;
    bool ok = renderer && paint(window, renderer, &error);
    if (!ok)
        fprintf(stderr, "%s\n", error.message);
    td_renderer_destroy(renderer);
    td_window_destroy(window);
    return ok ? 0 : 1;
}
