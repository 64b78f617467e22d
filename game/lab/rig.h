/* One timed run of the real game in one mode: what the bench is made of. Main thread only. */
#ifndef LAB_RIG_H
#define LAB_RIG_H

#include "app/app.h"

typedef enum {
    MODE_SINGLE,        /* one thread, one frame in flight */
    MODE_SINGLE_QUEUED, /* one thread; the driver may queue frames */
    MODE_MULTI,         /* exactly two threads */
    MODE_MULTI_PACED,   /* the same, with the game started just in time */
    MODE_MULTI_WIDE,    /* the whole pool, where that is more than two */
    MODE_COUNT,
} Mode;

const char *mode_name(Mode mode);

/* A simulated presenter: its swap sleeps. */
typedef struct Sleeper {
    TdPresenter presenter;
    TdNanos swap_time;
} Sleeper;

Sleeper sleeper_make(void);

typedef struct Load {
    uint32_t bots;
    int gpu_load;
    TdNanos swap_time; /* for a sleeper */
} Load;

typedef struct Rig {
    App *app;
    AppOptions app_options;  /* what it was opened with */
    bool may_shrink, shrunk; /* its window */
    Sleeper *sleeper;        /* the app's presenter, or NULL if it draws */
    RunPlan plan;            /* each run changes only the mode, the load and the ticks */
    Tick replay_ticks;       /* the length of the plan's recording, if it is of a replay */
    void (*tell)(struct Rig *rig, const char *doing); /* optional; called between runs */

    char archive[RECORDING_PATH_MAX]; /* the one recording that is kept, or "" */
    TdError recording_error;          /* the first, or "" */
    bool interrupted;                 /* by a signal, or the window was closed */
} Rig;

typedef struct Trial {
    Mode mode;
    Load load;
    Tick first_tick; /* only a replay can start past 0 */
    uint32_t warm_up, frames;
    bool keep_archive;
} Trial;

/* A frame's sample is complete only two frames later. */
enum { TRIAL_COOL_DOWN = 2 };

typedef struct TrialResult {
    FrameLog log; /* the measured frames; release it with frame_log_free() */
    Tick last_tick;
    uint64_t state_hash;
    TdNanos overhead; /* the time that it took outside all frames */
} TrialResult;

bool rig_has_mode(const Rig *rig, Mode mode);

/* Opens the app again, with a smaller window. */
bool rig_can_shrink(const Rig *rig);
bool rig_shrink(Rig *rig, TdError *error);

/* Fails too if it is interrupted. */
bool rig_run(Rig *rig, const Trial *trial, TrialResult *result, TdError *error);

void rig_tell(Rig *rig, const char *format, ...) TD_PRINTF(2, 3);

#endif
