/* Which mode the bench runs on which ticks.
 *
 * A machine's speed changes from one second to the next by more than the effects that are measured.
 * So the modes take turns of a few frames within one running match. That match is played once for
 * each mode, with the turns moved on by one, so that every mode times the same ticks:
 *
 *     round 0   A B C D A B C D
 *     round 1   B C D A B C D A
 *     round 2   C D A B C D A B
 *     round 3   D A B C D A B C
 */
#ifndef LAB_ROTA_H
#define LAB_ROTA_H

#include "lab/conductor.h"

typedef enum {
    MODE_SINGLE,        /* one thread, one frame in flight */
    MODE_SINGLE_QUEUED, /* one thread; the driver may queue frames */
    MODE_MULTI,         /* exactly two threads */
    MODE_MULTI_PACED,   /* the same, with the game started just in time */
    MODE_MULTI_WIDE,    /* the whole pool, where that is more than two */
    MODE_COUNT,
} Mode;

const char *mode_name(Mode mode);

enum {
    /* Not timed: the frame in which the mode changes, and those that the pacer needs to learn. */
    TURN_WARM_UP = 4,
    /* A frame's sample is complete only two frames later. */
    ROUND_COOL_DOWN = 2,
};

typedef struct Rota {
    Conductor conductor;
    int threads, frames_in_flight; /* as the user set them */
    uint32_t turns;                /* in a round */
    uint32_t frames;               /* that are timed in a turn */
    int round;                     /* from 0 to one less than the modes */
} Rota;

/* The rest is the caller's to set. */
Rota rota_make(int threads, int frames_in_flight);

/* The modes that it has are the first of the list. */
int rota_modes(const Rota *rota);

Mode rota_mode(const Rota *rota, uint32_t turn);

/* In frames, timed or not. */
uint32_t rota_turn_length(const Rota *rota);

/* The first timed frame of a turn, counted from 0. */
uint32_t rota_first_frame(const Rota *rota, uint32_t turn);

/* The length of a round, at one tick a frame. */
Tick rota_ticks(const Rota *rota);

#endif
