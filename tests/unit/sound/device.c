/* The real SDL2_mixer, heard through SDL's driver that writes to a file. Moments are positions in
 * that file, so nothing here depends on the clock. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "check.h"
#include "listen.h"

enum { SECOND = TD_AUDIO_RATE, IN_FLIGHT = 4096 /* frames mixed and not yet in the file */ };

typedef struct Tape {
    char path[32];
    Sound *sound;
    Snapshot snapshot;
    TdStereo *frames;
} Tape;

static Tape start_tape(float effects, float music)
{
    Tape tape = {.path = "/tmp/tandem-audio-XXXXXX"};
    close(mkstemp(tape.path));
    setenv("SDL_AUDIODRIVER", "disk", 1);
    setenv("SDL_DISKAUDIOFILE", tape.path, 1);
    setenv("SDL_DISKAUDIODELAY", "2", 1);
    TdError error;
    tape.sound = sound_create(&error);
    if (!tape.sound)
        fail_msg("%s", error.message);
    sound_set_volumes(tape.sound, effects, music);
    return tape;
}

static size_t position(const Tape *tape)
{
    struct stat status;
    assert_int_equal(stat(tape->path, &status), 0);
    return (size_t)status.st_size / sizeof(TdStereo);
}

static size_t roll(const Tape *tape, size_t frames)
{
    size_t end = position(tape) + frames;
    while (position(tape) < end)
        nanosleep(&(struct timespec){.tv_nsec = 500000}, NULL);
    return end;
}

static void tick(Tape *tape, const Event *events, uint32_t count)
{
    tape->snapshot.tick++;
    tape->snapshot.events = events;
    tape->snapshot.event_count = count;
    sound_tick(tape->sound, &tape->snapshot);
}

static void stop_tape(Tape *tape)
{
    sound_destroy(tape->sound);
    size_t count = position(tape);
    tape->frames = TD_NEW(TdStereo, count);
    FILE *file = fopen(tape->path, "rb");
    assert_int_equal(fread(tape->frames, sizeof(TdStereo), count, file), count);
    fclose(file);
    remove(tape->path);
}

static TdStereo between(const Tape *tape, size_t from, size_t to)
{
    return peaks(tape->frames + from, to - from);
}

TEST(device_plays_an_event_when_it_happens_as_the_offline_mix_does)
{
    const Event blast = {EVENT_SHOT_KILL, KIND_SWARMER, .x = -12 * STEPS_PER_UNIT};
    Tape tape = start_tape(1, 0);
    tick(&tape, NULL, 0);
    size_t before = roll(&tape, SECOND / 4);
    tick(&tape, &blast, 1);
    size_t after = roll(&tape, SECOND / 2 + IN_FLIGHT), end = roll(&tape, SECOND / 4);
    stop_tape(&tape);
    assert_true(louder(between(&tape, 0, before)) < SILENT);
    assert_true(louder(between(&tape, after, end)) < SILENT);
    TdStereo heard = between(&tape, before, after);

    Sound *offline = sound_create_offline();
    sound_set_volumes(offline, 1, 0);
    sound_tick(offline, &tape.snapshot);
    sound_mix(offline, tape.frames, SECOND / 2);
    TdStereo expected = between(&tape, 0, SECOND / 2);
    assert_true(heard.left > heard.right && heard.right > AUDIBLE);
    assert_float_equal(heard.left, expected.left, 0.01f);
    assert_float_equal(heard.right, expected.right, 0.01f);
    sound_destroy(offline);
    free(tape.frames);
}

TEST(device_never_clips_under_a_swarm)
{
    Event events[MAX_EVENTS];
    fill_with_mayhem(events);
    Tape tape = start_tape(1, 1);
    size_t end = 0;
    for (int i = 0; i < 2 * TICKS_PER_SECOND; i++) {
        tape.snapshot.status.boss_phase = i / 10 % 2; /* themes restart while they fade */
        tick(&tape, events, MAX_EVENTS);
        end = roll(&tape, SOUND_FRAMES_PER_TICK);
    }
    stop_tape(&tape);
    float peak = louder(between(&tape, 0, end));
    assert_true(peak > 0.8f && peak < CEILING);
    free(tape.frames);
}

TEST(device_music_obeys_pause_and_volume)
{
    Tape tape = start_tape(1, 1);
    tick(&tape, NULL, 0);
    size_t playing = roll(&tape, SECOND / 2);
    sound_pause(tape.sound, false);
    size_t held_from = roll(&tape, IN_FLIGHT), held_to = roll(&tape, SECOND / 4);
    sound_resume(tape.sound);
    size_t resumed = roll(&tape, SECOND / 2);
    sound_set_volumes(tape.sound, 1, 0);
    size_t muted_from = roll(&tape, IN_FLIGHT), muted_to = roll(&tape, SECOND / 4);
    stop_tape(&tape);
    assert_true(louder(between(&tape, 0, playing)) > AUDIBLE);
    assert_true(louder(between(&tape, held_from, held_to)) < SILENT);
    assert_true(louder(between(&tape, held_to, resumed)) > AUDIBLE);
    assert_true(louder(between(&tape, muted_from, muted_to)) < SILENT);
    free(tape.frames);
}

TEST(without_a_device_every_call_is_harmless)
{
    setenv("SDL_AUDIODRIVER", "nonexistent", 1);
    TdError error;
    Sound *sound = sound_create(&error);
    assert_null(sound);
    assert_memory_equal(error.message, "no audio device", 15);
    sound_set_volumes(sound, 1, 1);
    sound_tick(sound, &(Snapshot){0});
    sound_pause(sound, true);
    sound_blip(sound, BLIP_MOVE);
    sound_resume(sound);
    sound_destroy(sound);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(device_plays_an_event_when_it_happens_as_the_offline_mix_does),
        cmocka_unit_test(device_never_clips_under_a_swarm),
        cmocka_unit_test(device_music_obeys_pause_and_volume),
        cmocka_unit_test(without_a_device_every_call_is_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
