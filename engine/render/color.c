#include "numbers.h"

#include <tandem/canvas.h>

static uint8_t mix_channel(uint8_t from, uint8_t to, float amount)
{
    return to_byte(mix(from, to, saturate(amount)) / 255);
}

TdColor td_rgb(uint32_t rrggbb)
{
    return (TdColor){(uint8_t)(rrggbb >> 16), (uint8_t)(rrggbb >> 8), (uint8_t)rrggbb, 255};
}

TdColor td_rgba(uint32_t rrggbb, float alpha)
{
    return td_color_fade(td_rgb(rrggbb), alpha);
}

TdColor td_color_fade(TdColor color, float opacity)
{
    color.a = mix_channel(0, color.a, opacity);
    return color;
}

TdColor td_color_mix(TdColor from, TdColor to, float amount)
{
    return (TdColor){mix_channel(from.r, to.r, amount), mix_channel(from.g, to.g, amount),
                     mix_channel(from.b, to.b, amount), mix_channel(from.a, to.a, amount)};
}
