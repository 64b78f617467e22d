/* The window's icon: the picture of assets/desktop/tandem.svg, drawn into pixels. */
#ifndef APP_ICON_H
#define APP_ICON_H

#include <tandem/canvas.h>

enum { ICON_SIDE = 64 };

void icon_draw(TdColor pixels[ICON_SIDE][ICON_SIDE]);

#endif
