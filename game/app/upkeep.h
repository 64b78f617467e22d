/* Keeps the pool, the renderer, the window and the sound in line with the stage's dials and the
 * settings. Only what has changed is sent. */
#ifndef APP_UPKEEP_H
#define APP_UPKEEP_H

#include "app/stage.h"

TdRenderSettings upkeep_render_settings(const Stage *stage);

void upkeep_pool(TdContext *cx, Stage *stage);
void upkeep_output(TdContext *cx, Stage *stage, StageFrame frame);

#endif
