/* The render section, and the handshake that lets the next frame be simulated during the swap.
 *
 *     render:  TdBeginFrame(n+1) | draw n, swap, fence wait        | TdBeginFrame(n+2) | draw n+1
 * ... source:                    | simulate, changes, TdFrameDone  |                   | simulate
 * ...
 *
 * The section that feeds render is its source. It answers each TdBeginFrame once, at once or from
 * a later reaction, and so is never more than one frame ahead:
 *
 *     static void start(TdContext *cx, Game *game)
 *     {
 *         TD_SEND(cx, game->render, TdSetSource, {td_self(cx)});
 *     }
 *
 *     static void on_begin_frame(TdContext *cx, Game *game, const TdBeginFrame *begin)
 *     {
 *         td_scene_begin(game->scene, game->window_size);
 *         ...simulate, and tell the scene what changed...
 *         td_render_submit(cx, game->render, game->scene, (TdFrameDone){.frame = begin->frame});
 *     }
 */
#ifndef TANDEM_RENDER_H
#define TANDEM_RENDER_H

#include <tandem/scene.h>
#include <tandem/section.h>

TD_BEGIN_C

enum {
    TD_MAX_FRAMES_IN_FLIGHT = 16, /* more than any driver queues by itself */
    TD_MAX_BACKDROP_STEPS = 50000,
    TD_MAX_DRAW_CALLS = 1000000,
    TD_MAX_PICTURE_SIDE = 8192, /* pixels, for a frame that is read back */
    TD_MAX_SCREENSHOT_PATH = 4096,
};

typedef enum TdQuality {
    TD_QUALITY_AUTO,   /* low on a software renderer, otherwise high */
    TD_QUALITY_LOW,    /* straight to the window, with no pass over the whole picture */
    TD_QUALITY_MEDIUM, /* bloom and clouds */
    TD_QUALITY_HIGH,   /* multisampling too, and more of everything */
} TdQuality;

/* Send it to change them all, from the next frame drawn. Numbers out of range are clamped. */
typedef struct TdRenderSettings {
    bool vsync;           /* where the driver has none, the limiter keeps to the display's rate */
    int fps_cap;          /* 0 for none. The limiter is a timer, and leaves the thread free */
    int frames_in_flight; /* 1 by default: each frame waits for its own fence */
    TdQuality quality;
    int backdrop_steps; /* ray-march steps a pixel; 0 is the plain backdrop */
    int draw_calls;     /* splits the scene over this many; 0 for as few as can be */
} TdRenderSettings;
TD_COMMAND(TdRenderSettings);

/* --- The renderer: the section's state. The main thread makes and destroys it, outside a run. ---
 */

typedef struct TdRenderer TdRenderer;

/* Stands in for the window's swap, in tests and simulations. Make it the first member of a struct
 * of your own. `swap` runs on render's thread and may block. */
typedef struct TdPresenter {
    void (*swap)(struct TdPresenter *self, uint64_t frame);
} TdPresenter;

/* With neither a window nor a presenter, frames are driven as fast as the source answers, and no
 * SDL or GL call is made. Both must outlive the renderer. */
typedef struct TdRendererDesc {
    TdWindow *window;
    TdPresenter *presenter;
    TdRenderSettings settings;
} TdRendererDesc;

/* Fails if the driver cannot run the shaders. Leaves the window's context unbound. */
TdRenderer *td_renderer_create(const TdRendererDesc *desc, TdError *error);
void td_renderer_destroy(TdRenderer *renderer); /* accepts NULL */

/* The driver's name for the GPU, or "none" without a window. Any thread, at any time. */
const char *td_renderer_name(const TdRenderer *renderer);
bool td_renderer_is_software(const TdRenderer *renderer);

/* After a run: false, with the first of them, if GL reported errors or the context was lost. */
bool td_renderer_check(const TdRenderer *renderer, TdError *error);

/* Spawns the section, named "render". It idles until it has a source, and takes the GL context
 * along whenever it moves. A renderer serves one section at a time, and any number in turn. */
TdAddress td_render_spawn(TdContext *cx, TdRenderer *renderer, TdSectionDesc desc);

/* A TdPlacement: the last thread. */
int td_render_placement(int threads, int index);

/* --- The handshake --- */

/* Empties the scene and begins a frame with this source; with nobody, render idles. The source
 * before may still get one TdBeginFrame, whose answer is ignored. */
typedef struct TdSetSource {
    TdAddress source;
} TdSetSource;
TD_COMMAND(TdSetSource);

/* Where render's time went for one frame, in the order that it was spent. */
typedef struct TdFrameTimings {
    uint64_t frame;       /* 0 when no frame has finished yet */
    TdNanos source_wait;  /* ready, but without the source's answer */
    TdNanos apply;        /* taking in its changes */
    TdNanos limiter_wait; /* held back by the cap */
    TdNanos draw, swap, fence_wait;
    TdNanos drawn_at, finished_at; /* the start of `draw` and the end of `fence_wait` */
    /* These two are of the latest frame that the GPU has finished, which is this one unless more
     * than one may be in flight. They are 0 when unknown, as `gpu` is on a software renderer. */
    TdNanos gpu;
    TdNanos latency; /* from TdFrameDone's `input_at` until its fence was seen to have passed */
    int draw_calls;  /* for the scene, without the backdrop, bloom and canvases */
} TdFrameTimings;

typedef struct TdBeginFrame {
    uint64_t frame;    /* from 1 */
    bool first;        /* for this source: render's scene is empty, so call td_scene_clear() */
    bool vsync;        /* the driver says that swaps wait for the display */
    bool failed;       /* see td_renderer_check() */
    TdQuality quality; /* in effect, so never auto */
    TdNanos sent_at;
    TdNanos period; /* the limiter's; 0 when it is off */
    TdNanos due_at; /* the limiter will not draw this frame before then */
    /* Each finished frame is reported once. This is normally frame - 2, as frame - 1 is only now
     * being drawn. */
    TdFrameTimings last;
} TdBeginFrame;
TD_COMMAND(TdBeginFrame);

typedef struct TdFrameDone {
    uint64_t frame;   /* from the TdBeginFrame that it answers */
    TdNanos input_at; /* when the input that it shows was read; 0 for none */
    bool hidden;      /* take in the changes, but neither draw nor swap: minimised, or exporting */
} TdFrameDone;
TD_COMMAND(TdFrameDone);

/* Sends the scene's changes and then `done`. The scene may be NULL. */
void td_render_submit(TdContext *cx, TdAddress render, TdScene *scene, TdFrameDone done);

/* --- Reading back. Both draw the frame last submitted again, at any size, even a hidden one. ---
 */

typedef struct TdScreenshotSaved {
    bool ok;
    TdError error;
} TdScreenshotSaved;

/* Writes a PNG, in whole or not at all. Before td_stop(), wait for the reply. */
typedef struct TdSaveScreenshot {
    char path[TD_MAX_SCREENSHOT_PATH];
    TdSize size; /* the window's by default */
} TdSaveScreenshot;
TD_REQUEST(TdSaveScreenshot, TdScreenshotSaved);

/* The sender gets a TdFramePixels. */
typedef struct TdReadFrame {
    TdSize size; /* the window's by default */
} TdReadFrame;
TD_COMMAND(TdReadFrame);

/* Its tail is rows from the top, of three bytes a pixel: red, green, blue. */
typedef struct TdFramePixels {
    uint64_t frame;
    TdSize size; /* zero on failure */
    TdError error;
} TdFramePixels;
TD_COMMAND_WITH_TAIL(TdFramePixels, uint8_t);

/* Closes the section, for a program that ends its run without td_stop(). */
typedef struct TdCloseRender {
    char unused;
} TdCloseRender;
TD_COMMAND(TdCloseRender);

TD_END_C

#endif
