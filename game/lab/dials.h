/* What can be turned while a run goes on. The keys, the showcase and the bench turn them, and the
 * stage makes it so. */
#ifndef LAB_DIALS_H
#define LAB_DIALS_H

#include "sim/input.h"

/* The game's load. */
typedef struct Swarm {
    uint32_t bots;
    uint32_t foresight; /* see TickInput */
} Swarm;

static inline bool same_swarm(Swarm a, Swarm b)
{
    return a.bots == b.bots && a.foresight == b.foresight;
}

/* For tuning, both are one dial, counted in bots: up to their limit, and then foresight. At that
 * limit a notch of foresight costs about as much as this many bots. */
enum { BOTS_A_FORESIGHT = 1000, MAX_GAME_LOAD = MAX_BOTS + BOTS_A_FORESIGHT * MAX_FORESIGHT };

Swarm swarm_for_load(uint32_t load);

/* A step up adds bots while it can, and a step down takes foresight away first. */
Swarm swarm_step(Swarm swarm, int direction);

enum { SWARM_WORDS = 48 };

/* "5000 bots", or "100000 bots with foresight 30". Returns `text`. */
const char *swarm_words(Swarm swarm, char text[SWARM_WORDS]);

typedef struct Dials {
    int threads;      /* the pool's size */
    int many_threads; /* what T flips to from one; at least 2 */
    Swarm swarm;      /* in swarm mode; otherwise zero, and it must stay so */
    int gpu_load;     /* the backdrop's steps */
    int frames_in_flight;
    bool pacing; /* start the game just in time */
} Dials;

static inline void dials_toggle(Dials *dials)
{
    dials->threads = dials->threads == 1 ? dials->many_threads : 1;
}

/* The next round number above or below `value`, from 0 to `most`. Steps are about a quarter. */
uint32_t dial_step(uint32_t value, int direction, uint32_t most);

#endif
