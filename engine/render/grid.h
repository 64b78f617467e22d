/* The floor's grid, bent and lit by lamps and effects. Only the part in sight is worked out. */
#ifndef TANDEM_RENDER_GRID_H
#define TANDEM_RENDER_GRID_H

#include "strokes.h"

/* A crossing of two lines, as an offset from its place and its colour at rest. */
typedef struct GridNode {
    TdVec3 shift;
    Light light;
    bool disturbed;
} GridNode;

typedef LIST(GridNode) GridNodes;

/* `nodes` is scratch memory. A line bends `bends` times in each cell. */
void td_stroke_grid(Strokes *strokes, const World *world, GridNodes *nodes, int bends);

#endif
