/* Turns a canvas's marks into quads in the window's pixels. No GL here. */
#ifndef TANDEM_RENDER_FLATTEN_H
#define TANDEM_RENDER_FLATTEN_H

#include "atlas.h"
#include "changes.h"

typedef struct FlatVertex {
    TdVec2 at, uv;
    TdColor color;
} FlatVertex;

typedef LIST(uint32_t) QuadNumbers;

typedef struct Flat {
    LIST(FlatVertex) vertices; /* four a quad */
    QuadNumbers panels;        /* the large solid quads, in order */
} Flat;

/* Replaces what `flat` held. Glyphs that find the atlas full are left out. */
void td_flatten(Flat *flat, const Bytes *marks, TdSize window, Atlas *atlas);

#endif
