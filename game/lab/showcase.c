#include "lab/showcase.h"

#include <stdlib.h>

struct Showcase {
    Lab *lab;
    uint64_t frames;
};

Showcase *showcase_create(Lab *lab)
{
    Showcase *showcase = TD_NEW(Showcase, 1);
    showcase->lab = lab;
    return showcase;
}

void showcase_destroy(Showcase *showcase)
{
    free(showcase);
}

void showcase_frame(Showcase *showcase, Dials *dials, bool user_flies, TdCanvas *caption)
{
    (void)caption;
    if (!user_flies && ++showcase->frames % (4 * SHOWCASE_FPS) == 0)
        dials_toggle(dials);
}
