/* A piece has thousands of notes but only dozens that differ. Each of those is synthesised once. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "synth.h"

enum { STEPS_PER_BEAT = 4, ECHO_STEPS = 3, ECHOES = 2, KEPT_NOTES = 256 };

typedef struct Note {
    const Recipe *instrument;
    float semitones, pump;
    size_t steps;
    Clip clip;
} Note;

typedef struct Sequencer {
    const Recipe *piece;
    Clip loop;
    uint32_t step_frames;
    Note notes[KEPT_NOTES];
    size_t note_count;
} Sequencer;

/* Ducks a note on every beat from its start, to make room for the kick drum. */
static void pump(Clip clip, float depth, uint32_t beat_frames)
{
    for (uint32_t beat = 0; beat < clip.count; beat += beat_frames) {
        TdStereo *frames = clip.frames + beat;
        int count = (int)(clip.count - beat < beat_frames ? clip.count - beat : beat_frames);
        for (int i = 0; i < count; i++) {
            float left = 1 - (float)i / (float)beat_frames;
            float dip = left < 0.02f ? 1 - left * 50 : left * left * left;
            frames[i].left *= 1 - depth * dip;
            frames[i].right *= 1 - depth * dip;
        }
    }
}

static Clip find_note(Sequencer *sequencer, Note wanted)
{
    for (size_t i = 0; i < KEPT_NOTES && i < sequencer->note_count; i++) {
        const Note *note = &sequencer->notes[i];
        if (note->instrument == wanted.instrument && note->semitones == wanted.semitones &&
            note->steps == wanted.steps && note->pump == wanted.pump)
            return note->clip;
    }
    /* A note of one step is struck and left to decay. */
    float held = wanted.steps > 1 ? (float)wanted.steps - 0.5f : 0;
    wanted.clip = synth_note(wanted.instrument, wanted.semitones,
                             held * (float)sequencer->step_frames / TD_AUDIO_RATE);
    if (wanted.pump > 0)
        pump(wanted.clip, wanted.pump, sequencer->step_frames * STEPS_PER_BEAT);
    Note *oldest = &sequencer->notes[sequencer->note_count++ % KEPT_NOTES];
    free(oldest->clip.frames);
    *oldest = wanted;
    return wanted.clip;
}

static void add_frames(TdStereo *restrict to, const TdStereo *restrict from, uint32_t count,
                       TdStereo sides)
{
    for (uint32_t i = 0; i < count; i++) {
        to[i].left += from[i].left * sides.left;
        to[i].right += from[i].right * sides.right;
    }
}

static void add_to_loop(const Sequencer *sequencer, Clip note, size_t step, TdStereo sides)
{
    Clip loop = sequencer->loop;
    uint32_t at = (uint32_t)(step * sequencer->step_frames % loop.count);
    for (uint32_t done = 0; done < note.count; at = 0) {
        uint32_t count = note.count - done < loop.count - at ? note.count - done : loop.count - at;
        add_frames(loop.frames + at, note.frames + done, count, sides);
        done += count;
    }
}

static float semitones_of(const Recipe *piece, const Part *part, char symbol, size_t step)
{
    if (symbol == 'x')
        return 0;
    float degree = (float)(symbol <= '9' ? symbol - '0' : symbol - 'a' + 10);
    if (part->follow > 0)
        degree += roundf(piece->chords.values[step / STEPS_PER_BAR]);
    float per_octave = (float)piece->scale.count;
    float octave = floorf(degree / per_octave);
    return piece->key + 12 * (octave + part->octave) +
           piece->scale.values[(size_t)(degree - octave * per_octave)];
}

static void play_step(Sequencer *sequencer, const Part *part, const char *symbol, size_t step)
{
    if (*symbol == '.' || *symbol == '-')
        return;
    Clip note =
        find_note(sequencer, (Note){
                                 .instrument = part->instrument,
                                 .semitones = semitones_of(sequencer->piece, part, *symbol, step),
                                 .pump = part->pump,
                                 .steps = 1 + strspn(symbol + 1, "-"),
                             });
    add_to_loop(sequencer, note, step, synth_pan(part->gain, part->pan));
    float gain = part->gain;
    for (size_t echo = 1; echo <= ECHOES && part->echo > 0; echo++) {
        gain *= part->echo;
        add_to_loop(sequencer, note, step + echo * ECHO_STEPS,
                    synth_pan(gain, echo % 2 ? -0.8f : 0.8f));
    }
}

/* Step by step rather than part by part, so that the stretch being written stays in the cache. */
static void play_parts(Sequencer *sequencer, size_t step)
{
    size_t bar = step / STEPS_PER_BAR + 1;
    for (size_t i = 0; i < sequencer->piece->part_count; i++) {
        const Part *part = &sequencer->piece->parts[i];
        size_t length = strlen(part->steps), from = (size_t)part->from;
        if (length && bar >= from && bar <= (size_t)part->to)
            play_step(sequencer, part, &part->steps[(step - (from - 1) * STEPS_PER_BAR) % length],
                      step);
    }
}

Clip synth_music(const Recipe *recipe)
{
    Sequencer *sequencer = TD_NEW(Sequencer, 1);
    size_t steps = recipe->chords.count * STEPS_PER_BAR;
    sequencer->piece = recipe;
    sequencer->step_frames = (uint32_t)(TD_AUDIO_RATE * 60 / recipe->tempo / STEPS_PER_BEAT);
    Clip loop = {.count = (uint32_t)steps * sequencer->step_frames};
    loop.frames = TD_NEW(TdStereo, loop.count);
    sequencer->loop = loop;
    for (size_t step = 0; step < steps; step++)
        play_parts(sequencer, step);
    for (size_t i = 0; i < KEPT_NOTES; i++)
        free(sequencer->notes[i].clip.frames);
    free(sequencer);
    return loop;
}
