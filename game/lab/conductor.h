/* Turns a run's dials in place of the user. Embed it first in a struct of your own. */
#ifndef LAB_CONDUCTOR_H
#define LAB_CONDUCTOR_H

#include "lab/dials.h"
#include "lab/frames.h"

typedef struct Conductor {
    /* Called at the end of each frame; they count from 0. `latest` is an earlier one, or NULL. */
    void (*conduct)(struct Conductor *self, uint64_t frame, const FrameSample *latest,
                    Dials *dials);
    bool done; /* set it to end the run */
} Conductor;

#endif
