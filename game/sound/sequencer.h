/* Plays a piece of music over and over, synthesising it as it goes. It never allocates, so it can
 * run on the audio thread, and music costs nothing at start-up. */
#ifndef SOUND_SEQUENCER_H
#define SOUND_SEQUENCER_H

#include "synth.h"

enum {
    MAX_TONES = 64, /* at once; more are not played */
    STEPS_PER_BEAT = 4,
    ECHO_STEPS = 3,
    LONGEST_STEP = TD_AUDIO_RATE * 60 / SLOWEST_TEMPO / STEPS_PER_BEAT + BLOCK,
};

typedef struct Sounding {
    Tone tone;
    const Part *part;
} Sounding;

typedef struct Sequencer {
    const Recipe *piece;
    size_t step_blocks, block;
    Sounding sounding[MAX_TONES];
    size_t count;
    TdStereo out[BLOCK];
    size_t unread;
    TdStereo echo[ECHO_STEPS * LONGEST_STEP];
} Sequencer;

/* Borrows the piece. */
void sequencer_start(Sequencer *sequencer, const Recipe *piece);

void sequencer_render(Sequencer *sequencer, TdStereo *frames, size_t count);

#endif
