/* The embedded fonts, and the one way that text is laid out for both measuring and drawing. */
#ifndef TANDEM_RENDER_FONT_H
#define TANDEM_RENDER_FONT_H

#include <tandem/canvas.h>

#include <stb_truetype.h>

enum { FONT_COUNT = TD_FONT_MONO + 1 };

#define CAPITAL_HEIGHT 0.729F /* in ems */

typedef struct Face {
    stbtt_fontinfo info;
    float ems_per_unit;
} Face;

/* Takes no memory, and about a microsecond. */
void td_face_open(Face *face, TdFont font);

/* Walks along a line of text. Lengths are in ems. */
typedef struct Pen {
    const Face *face;
    const uint8_t *next, *end;
    float tracking;
    int glyph;   /* the one last reached */
    float left;  /* its origin */
    float right; /* the end of its advance */
} Pen;

Pen td_pen_start(const Face *face, const uint8_t *text, size_t size, float tracking);
bool td_pen_advance(Pen *pen);

#endif
