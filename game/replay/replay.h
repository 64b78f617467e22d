/* The replay section. It borrows the stage from the game section and shows a recording on it, or
 * the browser. It runs no game logic: a loader decodes the state, and the view draws it. */
#ifndef REPLAY_REPLAY_H
#define REPLAY_REPLAY_H

#include "app/stage.h"

typedef struct ReplayOptions {
    const char *path; /* copied; NULL opens the browser */
    Tick seek;        /* past the end is the end */
    Tick last_tick;   /* where `ends_run` ends it; UINT32_MAX for the recording's own end */
    double speed;     /* 0 means 1. */
    bool ends_run;    /* quit at the end, instead of pausing there */
} ReplayOptions;

/* Of the last recording shown; filled in when the section closes. */
typedef struct ReplayResult {
    Tick ticks;
    uint64_t state_hash;
    TdError warning; /* what is wrong with the file, or "" */
} ReplayResult;

/* Call it while a frame is open, in place of stage_end_frame(). The section ends the run, or sends
 * StageReturned to the caller and exits. */
void replay_spawn(TdContext *cx, Stage *stage, const ReplayOptions *options, ReplayResult *result);

#endif
