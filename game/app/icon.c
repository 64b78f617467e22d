#include "app/icon.h"

#include "ui/widgets.h"

#include <math.h>

/* Each shape is a distance, negative inside, so its edge is smoothed by blending over one pixel. */

static float to_plate(TdVec2 at)
{
    return hypotf(fmaxf(fabsf(at.x - 32) - 18, 0), fmaxf(fabsf(at.y - 32) - 18, 0)) - 12;
}

static float to_beam(TdVec2 at)
{
    TdVec2 from = {at.x - 20, at.y - 45}, along = {24, -22};
    float part = (from.x * along.x + from.y * along.y) / (along.x * along.x + along.y * along.y);
    part = fminf(fmaxf(part, 0), 1);
    return hypotf(from.x - along.x * part, from.y - along.y * part);
}

/* An arrowhead, 18 wide and 22 long, with a notch of 5. */
static float to_ship(TdVec2 at, TdVec2 tip)
{
    float x = fabsf(at.x - tip.x), y = at.y - tip.y;
    float flank = (22 * x - 9 * y) / hypotf(22, 9), notch = (9 * (y - 17) - 5 * x) / hypotf(9, 5);
    return fmaxf(flank, notch) - 0.75f;
}

static float cover(float distance)
{
    return fminf(fmaxf(0.5f - distance, 0), 1);
}

void icon_draw(TdColor pixels[ICON_SIDE][ICON_SIDE])
{
    for (int y = 0; y < ICON_SIDE; y++)
        for (int x = 0; x < ICON_SIDE; x++) {
            TdVec2 at = {(float)x + 0.5f, (float)y + 0.5f};
            TdColor color = td_color_mix(td_rgb(0x0a0e26), UI_CYAN, cover(to_beam(at) - 4.5f) / 4);
            color = td_color_mix(color, UI_CYAN, cover(to_beam(at) - 2));
            color = td_color_mix(color, UI_WHITE, cover(to_ship(at, (TdVec2){20, 32})));
            color = td_color_mix(color, UI_CYAN, cover(to_ship(at, (TdVec2){44, 10})));
            pixels[y][x] = td_color_fade(color, cover(to_plate(at)));
        }
}
