/* `tandem` alone: the title menu, or with no display a tour of what can be shown without one. */
#include "cli/bench.h"
#include "cli/commands.h"
#include "cli/results.h"
#include "cli/setup.h"

#include <stdlib.h>
#include <tandem/system.h>

enum { TOUR_TICKS = 30 * TICKS_PER_SECOND };

typedef struct Tour {
    RunPlan play_plan, replay_plan;
    RunResult played, replayed;
} Tour;

static bool record_and_replay(const Options *headless, Profile *profile, Tour *tour, TdError *error)
{
    StageOptions stage = setup_stage(headless, profile);
    MatchPlan match = match_plan(PURPOSE_BENCH, setup_seed(headless));
    match.autopilot = match.ends_run = true;
    match.last_tick = TOUR_TICKS;
    tour->play_plan = (RunPlan){.opening = OPEN_MATCH, .stage = stage, .match = match};
    if (!setup_run(headless, profile, &tour->play_plan, &tour->played, error))
        return false;
    const MatchResult *played = &tour->played.match;
    if (*played->recording_error.message)
        return td_fail(error, "the recording failed: %s", played->recording_error.message);

    ReplayOptions replay = {.path = played->archive, .last_tick = NO_LAST_TICK, .ends_run = true};
    tour->replay_plan = (RunPlan){.opening = OPEN_REPLAY, .stage = stage, .replay = replay};
    if (!setup_run(headless, profile, &tour->replay_plan, &tour->replayed, error))
        return false;
    return td_quit_signalled() || tour->replayed.replay.state_hash == played->state_hash ||
           td_fail(error, "the replay of %s differs from the match", played->archive);
}

static ExitStatus run_tour(const Options *options, Profile *profile)
{
    report_line("there is no display, so here is what needs none: one thread timed against two, "
                "then a short match recorded and replayed");
    Options headless = *options;
    headless.flags[FLAG_HEADLESS].given = true;
    headless.flags[FLAG_SCREENSHOT] = (FlagValue){0};
    cJSON *bench = NULL;
    bool json = option_given(options, FLAG_JSON);
    if (bench_briefly(options, json ? &bench : NULL) != EXIT_OK)
        return EXIT_FAILED;
    Tour tour;
    TdError error;
    if (!record_and_replay(&headless, profile, &tour, &error)) {
        cJSON_Delete(bench);
        return report_failure(&error);
    }
    if (json) {
        cJSON_AddItemToObject(bench, "play", play_json(&tour.play_plan, &tour.played));
        cJSON_AddItemToObject(bench, "replay", replay_json(&tour.replayed));
        json_print(bench);
    } else {
        putchar('\n');
        play_print(&tour.played.match);
        replay_print(&tour.replayed.replay);
    }
    return EXIT_OK;
}

static ExitStatus run_title(const Options *options, Profile *profile)
{
    RunPlan plan = {.opening = OPEN_TITLE,
                    .stage = setup_stage(options, profile),
                    .match = {.setup.seed = setup_seed(options),
                              .keep_seed = option_given(options, FLAG_SEED)}};
    RunResult result;
    TdError error;
    return setup_run(options, profile, &plan, &result, &error)
               ? play_report(options, &plan, &result)
               : report_failure(&error);
}

ExitStatus command_menu(const Options *options)
{
    Profile *profile = setup_profile(options);
    ExitStatus status = (td_display_available() ? run_title : run_tour)(options, profile);
    free(profile);
    return status;
}
