/* The look that the menus, the widgets and the hints share. Private to this folder. */
#ifndef UI_PAINT_H
#define UI_PAINT_H

#include "ui/widgets.h"

static inline TdVec2 rect_center(TdRect rect)
{
    return (TdVec2){rect.x + rect.width / 2, rect.y + rect.height / 2};
}

/* Darkens all that lies beneath. */
void paint_veil(TdCanvas *canvas, float opacity);

/* A dark pane with lit corners. */
void paint_panel(TdCanvas *canvas, TdRect rect, TdColor accent);

/* The strip behind a toast or a hint. */
void paint_banner(TdCanvas *canvas, TdRect rect, TdColor accent, float opacity);

/* The plate under a widget, lit when it has the focus. */
void paint_plate(TdCanvas *canvas, TdRect rect, bool focused);

/* A line that fades out towards both ends. */
void paint_rule(TdCanvas *canvas, TdVec2 center, float width, TdColor color);

/* An arrowhead that points left for -1 and right for 1. */
void paint_arrow(TdCanvas *canvas, TdVec2 center, float direction, TdColor color);

/* A neon tube through the points: a white core in a coloured glow. */
void paint_tube(TdCanvas *canvas, const TdVec2 *points, size_t count, float thickness,
                TdColor color);

void paint_glowing_text(TdCanvas *canvas, TdVec2 at, TdTextStyle style, const char *text);

/* Centred text in which [words in brackets] are keycaps. Not for text that a user wrote. */
void paint_keyed_text(TdCanvas *canvas, TdVec2 center, float size, TdColor color, const char *text);
float keyed_text_width(float size, const char *text);

/* The game's name over two ships and their beam, 520 wide and 130 tall. */
void paint_logo(TdCanvas *canvas, TdVec2 corner);

#endif
