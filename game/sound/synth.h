/* Turns recipes into samples. */
#ifndef SOUND_SYNTH_H
#define SOUND_SYNTH_H

#include <tandem/audio.h>

#include "recipes.h"

/* Release `frames` with free(). */
typedef struct Clip {
    TdStereo *frames;
    uint32_t count;
} Clip;

/* A recipe's layers, raised by `semitones` and held for `seconds` more, at their own level. */
Clip synth_note(const Recipe *recipe, float semitones, float seconds);

/* A recipe's parts, as a loop in which what rings past the end is heard at the start. */
Clip synth_music(const Recipe *recipe);

/* Scales a clip so that its largest sample is `peak`. */
void synth_normalise(Clip clip, float peak);

static inline TdStereo synth_pan(float gain, float pan)
{
    return (TdStereo){gain * (pan > 0 ? 1 - pan : 1), gain * (pan < 0 ? 1 + pan : 1)};
}

#endif
