/* An empty arena on which a test places bots and watches. It steps the shards in a plain loop. */
#ifndef TESTS_SIM_STAGE_H
#define TESTS_SIM_STAGE_H

#include "check.h"

#include "bots/shard.h"
#include "sim/rules.h"

typedef struct Stage {
    World *world;
    Shard *shards[SHARD_COUNT];
    const Snapshot *snapshot;
    const Status *status;
    Ship *player, *wingman; /* they start at (-3, 0) and (3, 0) */

    TickInput input; /* for every tick, until it is changed */

    /* Totals since the start. */
    uint32_t events[EVENT_TYPE_COUNT][KIND_COUNT];
    uint32_t decisions[REQUEST_TYPE_COUNT][VERDICT_COUNT];
} Stage;

/* The second ship is a person's, who does nothing. Clear BUTTON_HUMAN for the wingman bot. */
Stage *stage_open(void);
Stage *stage_open_with(MatchSetup setup, const char *waves);
void stage_close(Stage *stage);

/* A bot that appears on the next tick and needs no warning. Returns where it will be found. */
EntityId stage_place(Stage *stage, Kind kind, Vec at);

/* The same, but its script never starts. */
EntityId stage_place_dummy(Stage *stage, Kind kind, Vec at);

void stage_run(Stage *stage, uint32_t ticks);

/* Runs until the condition holds, and fails the test if it does not within so many seconds. */
#define RUN_UNTIL(stage, seconds, condition)                           \
    for (int ticks_left = (seconds)*TICKS_PER_SECOND; !(condition);) { \
        if (ticks_left-- == 0)                                         \
            fail_msg("not within %d s: %s", (seconds), #condition);    \
        stage_run((stage), 1);                                         \
    }

uint32_t stage_count(const Stage *stage, Kind kind);
Vec stage_position(const Stage *stage, EntityId id);

#define COLUMN(stage, name, id) ((stage)->snapshot->slices[entity_slice(id)].name[entity_row(id)])

#endif
