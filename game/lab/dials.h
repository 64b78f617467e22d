/* What can be turned while a run goes on. The keys and the showcase turn them, and the stage makes
 * it so. */
#ifndef LAB_DIALS_H
#define LAB_DIALS_H

#include <tandem/base.h>

typedef struct Dials {
    int threads;      /* the pool's size */
    int many_threads; /* what T flips to from one; at least 2 */
    uint32_t bots;    /* in swarm mode; otherwise 0, and it must stay so */
    int gpu_load;     /* the backdrop's steps */
} Dials;

static inline void dials_toggle(Dials *dials)
{
    dials->threads = dials->threads == 1 ? dials->many_threads : 1;
}

/* The next round number above or below `value`, from 0 to `most`. Steps are about a quarter. */
uint32_t dial_step(uint32_t value, int direction, uint32_t most);

#endif
