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

typedef struct GridDetail {
    int bends;      /* of a line, in each cell */
    bool hairlines; /* faster, and not smooth */
} GridDetail;

/* `nodes` is scratch memory. */
void td_stroke_grid(Strokes *strokes, const World *world, GridNodes *nodes, GridDetail detail);

#endif
