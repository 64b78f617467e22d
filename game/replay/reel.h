/* A run of decoded ticks. The replay section lends an empty reel to the loader and gets it back
 * full, so its few reels are the loader's credits: it can never run further ahead than they hold.
 */
#ifndef REPLAY_REEL_H
#define REPLAY_REEL_H

#include "record/recording.h"

enum {
    REEL_MAX_TICKS = 256,
    REEL_MAX_BYTES = 32 << 20, /* a reel of a large swarm holds fewer ticks, but at least one */
    LEAD_IN_TICKS = 120,       /* how long before a tick its effects may have begun */
    SHOWN_GAPS = 64,
};

/* A snapshot that owns its memory. */
typedef struct Still {
    Snapshot snapshot;
    Event *events;
    uint32_t event_capacity;
} Still;

/* What is known to be wrong with a recording. It grows as damage is met. */
typedef struct Flaws {
    Tick first, last; /* nothing outside these can be played */
    Gap gaps[SHOWN_GAPS];
    size_t gap_count;
    char warning[256]; /* or "" */
} Flaws;

Flaws flaws_of(Recording *recording);

typedef struct ReelOrder {
    Tick anchor; /* the first tick, or going backward the last */
    uint32_t ticks;
    bool backward;
    bool lead_in; /* the view has not seen the ticks before it */
} ReelOrder;

typedef struct Reel {
    ReelOrder order;
    Tick first, last; /* every playable tick of these is among the stills */
    Still stills[REEL_MAX_TICKS];
    uint32_t still_count;
    Still echoes[LEAD_IN_TICKS + REEL_MAX_TICKS]; /* only the events and the ships */
    uint32_t echo_count;
    Flaws flaws;

    Tick next, end; /* while it is being filled */
    size_t bytes;
} Reel;

void reel_free(Reel *reel);

/* Filling goes a tick at a time, so that the loader can make way for frames. reel_fill_tick()
 * returns false when there is no more to do. */
void reel_begin(Reel *reel, const Recording *recording);
bool reel_fill_tick(Reel *reel, Recording *recording);

/* This tick or, across a gap, the nearest in that direction. NULL if the reel cannot tell. */
const Snapshot *reel_find(const Reel *reel, Tick tick, bool backward);

#endif
