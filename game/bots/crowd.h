/* How the bots of all shards push on a point, which is most of the work in a swarm's tick. */
#ifndef BOTS_CROWD_H
#define BOTS_CROWD_H

#include "bots/grid.h"

/* Every shard's grid of one tick. They all have the same shape. */
typedef struct Crowd {
    const Grid *grids[SHARD_COUNT];
} Crowd;

enum { PROBE_BATCH = 32 };

typedef struct Probes {
    float x[PROBE_BATCH], y[PROBE_BATCH];
    float push_x[PROBE_BATCH], push_y[PROBE_BATCH]; /* as a velocity */
} Probes;

/* Fills in how hard its neighbours would push a bot aside at each of the first `count` points. */
void crowd_probe(const Crowd *crowd, Probes *probes, size_t count);

#endif
