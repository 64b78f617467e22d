/* Pitch, cutoff and loudness are worked out once a block. The stages within a block are separate
 * loops, so that all but the filter vectorise. */
#include "synth.h"

#include <math.h>

enum { BLOCK = 32 };

#define RATE ((float)TD_AUDIO_RATE)
#define PI 3.14159265f

/* What a layer carries from one block to the next. */
typedef struct Running {
    float phase, detuned_phase, modulator_phase; /* in turns */
    uint32_t noise;
    float band, low, rumble;
} Running;

/* For turns that are not negative. */
static float wrap(float turns)
{
    return turns - (float)(int)turns;
}

/* Two parabolas, corrected to within 0.1%. */
static float sine(float phase)
{
    float x = 1 - 2 * phase;
    float y = 4 * x * (1 - fabsf(x));
    return y * (0.775f + 0.225f * fabsf(y));
}

static float positive_part(float x)
{
    return (x + fabsf(x)) / 2;
}

/* The jump is rounded over a sample on each side (a PolyBLEP), or high notes would alias. */
static float saw(float phase, float frames_per_turn)
{
    float after = positive_part(1 - phase * frames_per_turn);
    float before = positive_part(1 - (1 - phase) * frames_per_turn);
    return 2 * phase - 1 + after * after - before * before;
}

static void add_wave(float *block, Waveform wave, float *phase, float step, const float *bend)
{
    float at[BLOCK], period = 1 / step;
    for (int i = 0; i < BLOCK; i++)
        at[i] = wrap(*phase + (float)i * step + bend[i]);
    *phase = wrap(*phase + BLOCK * step);

    if (wave == WAVE_SINE)
        for (int i = 0; i < BLOCK; i++)
            block[i] += sine(at[i]);
    else if (wave == WAVE_TRIANGLE)
        for (int i = 0; i < BLOCK; i++)
            block[i] += 1 - 4 * fabsf(at[i] - 0.5f);
    else if (wave == WAVE_SAW)
        for (int i = 0; i < BLOCK; i++)
            block[i] += saw(at[i], period);
    else
        for (int i = 0; i < BLOCK; i++)
            block[i] += saw(at[i], period) - saw(wrap(at[i] + 0.5f), period);
}

static void add_noise(float *block, uint32_t *noise)
{
    for (int i = 0; i < BLOCK; i++) {
        *noise = *noise * 1664525u + 1013904223u;
        block[i] += (float)(*noise >> 8) / (1 << 23) - 1;
    }
}

static void add_tone(float *block, const Layer *layer, Running *running, float note, float level)
{
    float step = fminf(440 * exp2f((note - 69) / 12) / RATE, 0.4f);
    float bend[BLOCK] = {0};
    if (layer->fm > 0) {
        float modulator[BLOCK] = {0};
        add_wave(modulator, WAVE_SINE, &running->modulator_phase, step * layer->ratio, bend);
        for (int i = 0; i < BLOCK; i++) /* the whole turns keep it positive for wrap() */
            bend[i] = 8 + modulator[i] * layer->fm * level;
    }
    if (layer->detune > 0) {
        float spread = exp2f(layer->detune / 24);
        add_wave(block, layer->wave, &running->detuned_phase, step * spread, bend);
        step /= spread;
    }
    add_wave(block, layer->wave, &running->phase, step, bend);
}

/* A state-variable filter with trapezoidal integrators, which is stable however fast it sweeps. */
static void low_pass(float *block, Running *running, float cutoff, float resonance)
{
    float g = tanf(PI * cutoff / RATE);
    float a1 = 1 / (1 + g * (g + 1.4f * (1 - resonance))), a2 = g * a1, a3 = g * a2;
    float band = running->band, low = running->low;
    for (int i = 0; i < BLOCK; i++) {
        float in = block[i];
        float next_band = ((2 * a1 - 1) * band + 2 * a2 * in) - 2 * a2 * low;
        float next_low = ((1 - 2 * a3) * low + 2 * a3 * in) + 2 * a2 * band;
        block[i] = (low + next_low) / 2;
        band = next_band, low = next_low;
    }
    running->band = band, running->low = low;
}

static void high_pass(float *block, Running *running, float cutoff)
{
    float kept = expf(-2 * PI * cutoff / RATE), rumble = running->rumble;
    for (int i = 0; i < BLOCK; i++) {
        rumble = rumble * kept + block[i] * (1 - kept);
        block[i] -= rumble;
    }
    running->rumble = rumble;
}

/* Up in a straight line, held, then down along a cube, which sounds like a natural decay but does
 * reach silence. */
static float envelope(const Layer *layer, float held, float time)
{
    float left = 1 - positive_part(time - held) / layer->decay;
    return time < layer->attack ? time / layer->attack : positive_part(left * left * left);
}

static float held_seconds(const Layer *layer, float seconds)
{
    return fmaxf(layer->attack + layer->hold, seconds);
}

static uint32_t blocks_in(float seconds)
{
    return (uint32_t)ceilf(seconds * RATE / BLOCK);
}

static void render_block(float *block, const Layer *layer, Running *running, float semitones,
                         float time, float level)
{
    float unsettled = expf(-fminf(time / layer->glide, 30));
    if (layer->wave == WAVE_NOISE)
        add_noise(block, &running->noise);
    else
        add_tone(block, layer, running, layer->note + semitones + layer->slide * unsettled, level);
    if (layer->drive > 0)
        for (int i = 0; i < BLOCK; i++)
            block[i] = block[i] * (1 + layer->drive) / (1 + fabsf(block[i]) * layer->drive);
    float cutoff = layer->cutoff;
    if (layer->sweep > 0)
        cutoff = layer->sweep * powf(layer->cutoff / layer->sweep, unsettled);
    if (cutoff < 20000)
        low_pass(block, running, cutoff, layer->resonance);
    if (layer->highpass > 0)
        high_pass(block, running, layer->highpass);
}

static void add_layer(Clip clip, const Layer *layer, uint32_t seed, float semitones, float seconds)
{
    Running running = {.detuned_phase = 0.3f, .noise = seed};
    TdStereo sides = synth_pan(layer->gain, layer->pan);
    TdStereo *out = clip.frames + (size_t)blocks_in(layer->at) * BLOCK;
    float held = held_seconds(layer, seconds), level = 0;
    for (uint32_t b = 0, blocks = blocks_in(held + layer->decay); b < blocks; b++, out += BLOCK) {
        float block[BLOCK] = {0};
        render_block(block, layer, &running, semitones, (float)b * BLOCK / RATE, level);
        float next_level = envelope(layer, held, (float)(b + 1) * BLOCK / RATE);
        for (int i = 0; i < BLOCK; i++) {
            float sample = block[i] * (level + (next_level - level) * (float)i / BLOCK);
            out[i].left += sample * sides.left;
            out[i].right += sample * sides.right;
        }
        level = next_level;
    }
}

Clip synth_note(const Recipe *recipe, float semitones, float seconds)
{
    Clip clip = {.count = BLOCK};
    for (size_t i = 0; i < recipe->layer_count; i++) {
        const Layer *layer = &recipe->layers[i];
        uint32_t end =
            BLOCK * (blocks_in(layer->at) + blocks_in(held_seconds(layer, seconds) + layer->decay));
        clip.count = end > clip.count ? end : clip.count;
    }
    clip.frames = TD_NEW(TdStereo, clip.count);
    for (size_t i = 0; i < recipe->layer_count; i++) {
        uint32_t seed = ((uint32_t)i * 1000 + (uint32_t)(int32_t)(semitones * 10)) * 2654435761u;
        add_layer(clip, &recipe->layers[i], seed, semitones, seconds);
    }
    return clip;
}

/* Several maxima side by side, since each one is a chain of dependent steps. */
static float largest_sample(Clip clip)
{
    enum { LANES = 8 };
    float largest[2 * LANES] = {0};
    for (uint32_t i = 0; i < clip.count; i += LANES) {
        uint32_t lanes = clip.count - i < LANES ? clip.count - i : LANES;
        for (size_t lane = 0; lane < lanes; lane++) {
            float left = fabsf(clip.frames[i + lane].left);
            float right = fabsf(clip.frames[i + lane].right);
            largest[2 * lane] = left > largest[2 * lane] ? left : largest[2 * lane];
            largest[2 * lane + 1] = right > largest[2 * lane + 1] ? right : largest[2 * lane + 1];
        }
    }
    for (int lane = 1; lane < 2 * LANES; lane++)
        largest[0] = fmaxf(largest[0], largest[lane]);
    return largest[0];
}

void synth_normalise(Clip clip, float peak)
{
    float gain = peak / fmaxf(largest_sample(clip), 1e-6f);
    for (uint32_t i = 0; i < clip.count; i++) {
        clip.frames[i].left *= gain;
        clip.frames[i].right *= gain;
    }
}
