/* Turns a canvas's marks into quads in the window's pixels. No GL here. */
#ifndef TANDEM_RENDER_FLATTEN_H
#define TANDEM_RENDER_FLATTEN_H

#include "atlas.h"
#include "changes.h"

typedef struct FlatVertex {
    TdVec2 at, uv;
    TdColor color;
} FlatVertex;

/* A large solid quad. */
typedef struct Panel {
    size_t quad;
    bool opaque;
} Panel;

typedef struct Flat {
    LIST(FlatVertex) vertices; /* four a quad */
    LIST(Panel) panels;        /* in order */
    int open_rows;             /* of the window; below them, an opaque bar hides everything */
    bool stretches;            /* a glyph; all others are drawn pixel for pixel */
} Flat;

/* Replaces what `flat` held. Glyphs that find the atlas full are left out. */
void td_flatten(Flat *flat, const Bytes *marks, TdSize window, Atlas *atlas);

#endif
