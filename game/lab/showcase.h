/* The overlap demonstration: it tunes the load to this machine, then flips the pool to and fro. */
#ifndef LAB_SHOWCASE_H
#define LAB_SHOWCASE_H

#include "lab/lab.h"

enum { SHOWCASE_FPS = 60, SHOWCASE_FIRST_BOTS = 2000 };

typedef struct Showcase Showcase;

/* Borrows the lab, whose overlay it shows until it is destroyed. */
Showcase *showcase_create(Lab *lab, const Dials *dials);
void showcase_destroy(Showcase *showcase); /* accepts NULL */

/* Once a frame while the match runs: turns the dials and draws the caption. */
void showcase_frame(Showcase *showcase, Dials *dials, bool user_flies, TdCanvas *canvas);

#endif
