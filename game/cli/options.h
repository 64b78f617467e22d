/* The command line, checked and turned into values. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "sim/input.h"

#include <tandem/window.h>

typedef enum {
    VERB_MENU, /* `tandem` alone */
    VERB_PLAY,
    VERB_SHOWCASE,
    VERB_BENCH,
    VERB_REPLAY,
    VERB_INFO,
    VERB_VERIFY,
    VERB_EXPORT,
    VERB_COUNT,
} Verb;

typedef enum {
    FLAG_THREADS,
    FLAG_SEED,
    FLAG_DIFFICULTY,
    FLAG_BOTS,
    FLAG_FORESIGHT,
    FLAG_GPU_LOAD,
    FLAG_DRAW_CALLS,
    FLAG_AUTOPILOT,
    FLAG_TICKS,
    FLAG_HEADLESS,
    FLAG_TIMEDEMO,
    FLAG_TOGGLE_EVERY,
    FLAG_RECORD,
    FLAG_NO_RECORD,
    FLAG_FORCE,
    FLAG_SEEK,
    FLAG_SPEED,
    FLAG_TAKE_OVER,
    FLAG_REPLAY,
    FLAG_FRAMES,
    FLAG_GAME_MS,
    FLAG_RENDER_MS,
    FLAG_SWEEP,
    FLAG_SIMULATED,
    FLAG_CSV,
    FLAG_TRACE,
    FLAG_VIDEO,
    FLAG_FROM,
    FLAG_TO,
    FLAG_FPS,
    FLAG_NO_HUD,
    FLAG_OVERLAY,
    FLAG_PACING,
    FLAG_SIZE,
    FLAG_FULLSCREEN,
    FLAG_QUALITY,
    FLAG_VSYNC,
    FLAG_FPS_CAP,
    FLAG_FRAMES_IN_FLIGHT,
    FLAG_MUTE,
    FLAG_SCREENSHOT,
    FLAG_JSON,
    FLAG_HELP,
    FLAG_VERSION,
    FLAG_COUNT,
} Flag;

/* Which member a flag fills follows from its ValueType in flags.c. One not given is all zero. */
typedef struct FlagValue {
    bool given;
    uint64_t whole; /* a number, a tick, or the place of a word among the flag's choices */
    double real;
    TdSize size;
    const char *path; /* points into argv */
} FlagValue;

typedef struct Options {
    const char *program; /* argv[0] */
    Verb verb;
    const char *file; /* the recording named after the verb, or NULL */
    FlagValue flags[FLAG_COUNT];
} Options;

/* Fails on wrong usage, with one line that names the cause. */
bool options_parse(Options *options, int argc, const char *const *argv, TdError *error);

static inline bool option_given(const Options *options, Flag flag)
{
    return options->flags[flag].given;
}

/* For any whole value but the seed; their limits all fit. */
static inline uint32_t option_or(const Options *options, Flag flag, uint32_t otherwise)
{
    return options->flags[flag].given ? (uint32_t)options->flags[flag].whole : otherwise;
}

#endif
