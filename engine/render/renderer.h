/* The render section's state. */
#ifndef TANDEM_RENDER_RENDERER_H
#define TANDEM_RENDER_RENDERER_H

#include "cores.h"
#include "device.h"

/* What starts afresh with each source. */
typedef struct Feed {
    TdAddress source;
    bool begun;   /* it has had a TdBeginFrame */
    bool awaited; /* and has not yet answered the last */
    TdFrameDone done;
    TdFrameTimings current;    /* of the frame that is awaited or being drawn */
    TdFrameTimings finished;   /* of the one before */
    TdFrameTimings unreported; /* for the next TdBeginFrame */
    TdNanos waiting_since, due_at;
    TdTimer limiter;
} Feed;

struct TdRenderer {
    TdWindow *window;
    TdPresenter *presenter;
    Device *device;
    Cores *cores; /* or NULL */
    TdRenderSettings settings;
    bool bound; /* the context is current on this thread */
    bool vsync; /* and the driver has agreed to wait for the display */
    World world;
    uint64_t frame; /* the last begun */
    Feed feed;
};

/* Takes the settings, with the quality chosen and each number brought into its range. */
void td_renderer_adopt(TdRenderer *self, TdRenderSettings settings);

void td_on_save_screenshot(TdContext *cx, TdRenderer *self, const TdSaveScreenshot *request);
void td_on_read_frame(TdContext *cx, TdRenderer *self, const TdReadFrame *request);

#endif
