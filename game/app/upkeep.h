/* Keeps the pool, the renderer, the window and the sound in line with the stage's dials and the
 * settings. Only what has changed is sent. */
#ifndef APP_UPKEEP_H
#define APP_UPKEEP_H

#include "app/stage.h"

TdRenderSettings upkeep_render_settings(const Stage *stage);

/* Sets the pool's size, and with it what T flips to. */
void upkeep_choose_threads(Stage *stage, int threads);

void upkeep_pool(TdContext *cx, Stage *stage);
void upkeep_output(TdContext *cx, Stage *stage, StageFrame frame);

#endif
