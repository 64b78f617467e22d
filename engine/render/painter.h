/* Draws a world: all the GL passes, in order. Everything here needs the context bound. */
#ifndef TANDEM_RENDER_PAINTER_H
#define TANDEM_RENDER_PAINTER_H

#include "gl.h"
#include "world.h"

#include <tandem/render.h>

typedef struct Painter Painter;

Painter *td_painter_create(TdError *error);
void td_painter_destroy(Painter *painter);

/* The settings must name a quality other than auto. Returns the number
 * of draw calls that the scene took. */
int td_paint(Painter *painter, const World *world, const TdRenderSettings *settings,
             const Target *output);

#endif
