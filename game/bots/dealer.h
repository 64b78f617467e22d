/* Deals the shards out so that all threads finish a tick together.
 *
 * A tick waits for its slowest thread, and cores differ: some are built slower, and some share
 * their units with a busy sibling for a while. So a shard is not tied to the section of its own
 * number. Which thread steps it changes nothing in the match. */
#ifndef BOTS_DEALER_H
#define BOTS_DEALER_H

#include "sim/snapshot.h"

#include <tandem/section.h>

/* How a shard's step went. */
typedef struct StepTime {
    int thread;
    TdNanos took;
} StepTime;

/* Zero is a fresh one. */
typedef struct Dealer {
    int threads;
    uint8_t moved_to[SHARD_COUNT]; /* the section's number plus one, or 0 for the shard's own */
    TdNanos step[TD_MAX_THREADS];  /* what one takes on each thread of late */
} Dealer;

/* The section that is to step a shard. */
uint32_t dealer_section(const Dealer *dealer, uint32_t shard);

/* Takes a tick's times, and moves at most one shard. Every thread that has one keeps one. */
void dealer_learn(Dealer *dealer, int threads, const StepTime times[SHARD_COUNT]);

#endif
