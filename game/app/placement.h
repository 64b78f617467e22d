/* Which thread each section runs on, for any size of pool.
 *
 *     pool      platform   game, replay   shards, loader    render
 *     1         0          0              0                 0
 *     2         0          0              0                 1
 *     n > 2     0          1              0 to n - 2        n - 1
 *     headless  0          0              0 to n - 1        0
 *
 * Render has a thread to itself, because whatever shared it would stand still during the swap. */
#ifndef APP_PLACEMENT_H
#define APP_PLACEMENT_H

#include <tandem/section.h>

typedef struct Placement {
    TdPlacement *render;
    TdPlacement *source; /* the game or replay section */
    TdPlacement *worker; /* shards by their number; a loader with index 0 avoids the source */
} Placement;

/* `chosen`, or if that is 0 the usable cores, from 2 to 8. */
int placement_threads(int chosen);

/* `presents` is false for a headless run, whose render section has nothing to wait for. */
Placement placement_for(bool presents);

#endif
