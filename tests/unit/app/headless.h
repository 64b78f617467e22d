/* Runs the real game section in this process, with no window. */
#ifndef TESTS_APP_HEADLESS_H
#define TESTS_APP_HEADLESS_H

#include "check.h"

#include "app/app.h"

#include <stdlib.h>
#include <unistd.h>

typedef void TickRecorder(Recorder *, const Snapshot *, const TickInput *, uint64_t hash);
TickRecorder real_record_tick __asm__("__real_record_tick");
TickRecorder watched_record_tick __asm__("__wrap_record_tick");

typedef struct Scratch {
    char path[32];
} Scratch;

/* Records an autopilot match into a new file, which the caller removes. */
static inline Scratch play_headless(int threads, Tick ticks, TdPresenter *presenter)
{
    Scratch file = {"/tmp/tandem-test-XXXXXX"};
    assert_int_equal(close(mkstemp(file.path)), 0);
    RunPlan plan = {.opening = OPEN_MATCH,
                    .stage = {.threads = threads, .lockstep = true},
                    .match = match_plan(PURPOSE_MATCH, 7)};
    plan.match.autopilot = plan.match.ends_run = plan.match.force = true;
    plan.match.last_tick = ticks;
    plan.match.record_path = file.path;

    Profile profile = {.settings = settings_defaults()};
    TdError error = {""};
    App *app = app_open(
        &(AppOptions){.profile = &profile, .output = OUTPUT_HEADLESS, .presenter = presenter},
        &error);
    RunResult result = {0};
    assert_true(app && app_run(app, &plan, &result, &error));
    app_close(app);
    assert_string_equal(result.match.recording_error.message, "");
    assert_int_equal(result.match.ticks, ticks);
    return file;
}

#endif
