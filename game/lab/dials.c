#include "lab/dials.h"

#include <stdio.h>

enum { FEWEST_BOTS = 100, LEAST_FORESIGHT = 15 }; /* that a key steps to */

static const uint32_t marks[] = {10, 12, 15, 20, 25, 30, 40, 50, 60, 80};

uint32_t dial_step(uint32_t value, int direction, uint32_t most)
{
    uint64_t below = 0;
    for (uint64_t scale = 1;; scale *= 10) {
        for (size_t i = 0; i < TD_COUNT(marks); i++) {
            uint64_t mark = marks[i] * scale / 10;
            uint64_t next = direction > 0 ? mark : below;
            if (direction > 0 ? mark > value : mark >= value)
                return next < most ? (uint32_t)next : most;
            below = mark;
        }
    }
}

Swarm swarm_for_load(uint32_t load)
{
    if (load <= MAX_BOTS)
        return (Swarm){load, 0};
    return (Swarm){MAX_BOTS, (load - MAX_BOTS + BOTS_A_FORESIGHT / 2) / BOTS_A_FORESIGHT};
}

Swarm swarm_step(Swarm swarm, int direction)
{
    if (direction > 0 ? swarm.bots == MAX_BOTS : swarm.foresight > 0) {
        swarm.foresight = dial_step(swarm.foresight, direction, MAX_FORESIGHT);
        if (swarm.foresight < LEAST_FORESIGHT)
            swarm.foresight = direction > 0 ? LEAST_FORESIGHT : 0;
    } else if (direction > 0 || swarm.bots > FEWEST_BOTS) {
        swarm.bots = dial_step(swarm.bots, direction, MAX_BOTS);
    }
    return swarm;
}

const char *swarm_words(Swarm swarm, char text[SWARM_WORDS])
{
    if (swarm.foresight)
        snprintf(text, SWARM_WORDS, "%u bots with foresight %u", swarm.bots, swarm.foresight);
    else
        snprintf(text, SWARM_WORDS, "%u bot%s", swarm.bots, swarm.bots == 1 ? "" : "s");
    return text;
}
