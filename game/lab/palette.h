/* The lab's colours: the game's side is warm, and render's is cool. */
#ifndef LAB_PALETTE_H
#define LAB_PALETTE_H

#include <tandem/canvas.h>

#define LAB_GAME td_rgb(0xffd166)
#define LAB_BOTS td_rgb(0xff9440)
#define LAB_APPLY td_rgb(0xc792ff)
#define LAB_DRAW td_rgb(0x6cf0ff)
#define LAB_SWAP td_rgb(0x3f9bf0)
#define LAB_GPU td_rgb(0x4fdc9a)
#define LAB_IDLE td_rgb(0x2a3558)

#define LAB_ONE td_rgb(0xff6fa8)  /* one thread */
#define LAB_MANY td_rgb(0x5df2a8) /* two or more */

#define LAB_PANEL td_rgb(0x0a0f24) /* opaque, which is much cheaper on a software renderer */
#define LAB_INK td_rgb(0x060918)
#define LAB_TEXT td_rgb(0xeef6ff)
#define LAB_FAINT td_rgb(0x93a4c4)

static inline TdColor mode_color(int threads)
{
    return threads > 1 ? LAB_MANY : LAB_ONE;
}

#endif
