/* `tandem bench`: turns the flags into a rig and plans, runs them, and reports. */
#include "cli/bench.h"

#include "cli/bench_report.h"
#include "cli/commands.h"
#include "cli/setup.h"
#include "record/output.h"
#include "record/recording.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A bench may run a tenth over its time. These keep it within 40 and about 15 seconds. */
#define FULL_TIME (32 * TD_SECOND)
#define BRIEF_TIME (13 * TD_SECOND)
#define SWEEP_TIME (7 * TD_SECOND) /* a ratio */

#define SIDE_MS 10.0 /* each side's time, unless the flags or the machine say otherwise */

enum { SHORTEST_RECORDING = 8 };

typedef struct Session {
    Rig rig; /* first, for show_progress() */
    const Options *options;
    Profile *profile;
    Sleeper sleeper;
    BenchReport report;
    const char *ratio; /* of the sweep's point that is being run */
    bool on_terminal;
    TdNanos told_at;
} Session;

/* A terminal gets one line that changes. A log gets a line now and then. */
static void show_progress(Rig *rig, const char *doing)
{
    Session *session = (Session *)rig;
    const char *ratio = session->ratio ? session->ratio : "";
    if (session->on_terminal) {
        fprintf(stderr, "\r\033[KBench: %s%s%s", ratio, *ratio ? ", " : "", doing);
    } else if (!session->told_at || td_now() - session->told_at > 3 * TD_SECOND) {
        fprintf(stderr, "Bench: %s%s%s\n", ratio, *ratio ? ", " : "", doing);
        session->told_at = td_now();
    }
}

/* --- Setting up --- */

static bool plan_replay(Session *session, const char *path, TdError *error)
{
    Recording *recording = recording_open(path, error);
    if (!recording)
        return false;
    Rig *rig = &session->rig;
    rig->replay_ticks = recording_info(recording)->summary.ticks;
    rig->plan.match.setup = recording_info(recording)->origin.setup;
    rig->plan.opening = OPEN_REPLAY;
    rig->plan.replay.path = session->report.replay = path;
    if (recording_warning(recording))
        report_line("%s", recording_warning(recording));
    recording_close(recording);
    return rig->replay_ticks >= SHORTEST_RECORDING ||
           td_fail(error, "%s has %u ticks, and the bench needs at least %d", path,
                   rig->replay_ticks, SHORTEST_RECORDING);
}

static bool plan_runs(Session *session, TdError *error)
{
    const Options *options = session->options;
    /* The cap and the full screen that the user plays with count only when given as flags. */
    session->profile->settings.vsync = option_or(options, FLAG_VSYNC, false);
    session->profile->settings.fullscreen = option_given(options, FLAG_FULLSCREEN);
    session->profile->settings.fps_cap = (int)option_or(options, FLAG_FPS_CAP, 0);

    RunPlan *plan = &session->rig.plan;
    bool seeded = option_given(options, FLAG_SEED);
    *plan = (RunPlan){.opening = OPEN_MATCH,
                      .stage = setup_stage(options, session->profile),
                      .match = match_plan(PURPOSE_BENCH, seeded ? options->flags[FLAG_SEED].whole
                                                                : random_seed())};
    plan->stage.keep_cap = true;
    plan->stage.screenshot = NULL;
    plan->stage.lab.hide_status = plan->stage.lab.overlay == OVERLAY_OFF;
    plan->match.no_record = option_given(options, FLAG_NO_RECORD);
    return !option_given(options, FLAG_REPLAY) ||
           plan_replay(session, options->flags[FLAG_REPLAY].path, error);
}

static bool open_app(Session *session, bool may_fall_back, TdError *error)
{
    const Options *options = session->options;
    Rig *rig = &session->rig;
    AppOptions *app = &rig->app_options;
    *app = setup_app(options, session->profile);
    app->mute = true;
    if (!option_given(options, FLAG_SIMULATED)) {
        session->report.spared_a_core = lab_spare_a_core();
        rig->may_shrink =
            !option_given(options, FLAG_SIZE) && !option_given(options, FLAG_FULLSCREEN);
        app->output = td_display_available() ? OUTPUT_WINDOW : OUTPUT_HIDDEN;
        rig->app = app_open(app, error);
        if (rig->app || !may_fall_back)
            return rig->app != NULL;
        report_line("%s; a simulated presenter stands in for the GPU", error->message);
    }
    session->sleeper = sleeper_make();
    rig->sleeper = &session->sleeper;
    app->output = OUTPUT_HEADLESS;
    app->presenter = &session->sleeper.presenter;
    rig->app = app_open(app, error);
    return rig->app != NULL;
}

/* A side that the flags leave open is matched to the other. */
static BenchPlan plan_bench(const Options *options, TdNanos time)
{
    BenchPlan plan = {
        .load = {option_or(options, FLAG_BOTS, 0), (int)option_or(options, FLAG_GPU_LOAD, 0), 0},
        .game = {AIM_FOLLOW, 1},
        .render = {AIM_TIME_OR_MORE, SIDE_MS},
        .frames = option_or(options, FLAG_FRAMES, 0),
        .time = time};
    if (option_given(options, FLAG_BOTS) || option_given(options, FLAG_REPLAY))
        plan.game = (Aim){AIM_AS_SET, 0};
    else if (option_given(options, FLAG_GAME_MS))
        plan.game = (Aim){AIM_TIME, options->flags[FLAG_GAME_MS].real};

    if (option_given(options, FLAG_RENDER_MS))
        plan.render = (Aim){AIM_TIME, options->flags[FLAG_RENDER_MS].real};
    else if (option_given(options, FLAG_GPU_LOAD) || option_given(options, FLAG_DRAW_CALLS) ||
             option_given(options, FLAG_REPLAY))
        plan.render = (Aim){AIM_AS_SET, 0};
    else if (plan.game.by != AIM_FOLLOW)
        plan.render = (Aim){AIM_FOLLOW, 1};
    plan.load.swap_time = from_ms(plan.render.by == AIM_TIME ? plan.render.amount : SIDE_MS);
    return plan;
}

/* --- Running --- */

static bool run_point(Session *session, const BenchPlan *plan, TdError *error)
{
    BenchReport *report = &session->report;
    BenchResult *result = bench_run(&session->rig, plan, error);
    if (!result)
        return session->rig.interrupted;
    report->ratios[report->point_count] = session->ratio;
    report->points[report->point_count++] = result;
    if (!report->headline || (plan->game.by == AIM_FOLLOW && plan->game.amount == 1))
        report->headline = result;
    return true;
}

static bool run_sweep(Session *session, TdError *error)
{
    static const struct {
        const char *name;
        double game_to_render;
    } ratios[MOST_POINTS] = {{"1:10", 0.1}, {"1:3", 1.0 / 3}, {"1:1", 1}, {"3:1", 3}, {"10:1", 10}};
    BenchPlan plan = plan_bench(session->options, SWEEP_TIME);
    bool ok = true;
    for (int i = 0; ok && i < MOST_POINTS && !session->rig.interrupted; i++) {
        double ratio = ratios[i].game_to_render;
        session->ratio = ratios[i].name;
        plan.game = (Aim){AIM_FOLLOW, ratio};
        plan.render = (Aim){AIM_TIME_OR_MORE, ratio > 1 ? SIDE_MS / ratio : SIDE_MS};
        plan.load.swap_time = from_ms(plan.render.amount);
        ok = run_point(session, &plan, error);
    }
    return ok;
}

static bool run_session(Session *session, TdNanos time, TdError *error)
{
    const Options *options = session->options;
    BenchPlan plan = plan_bench(options, time);
    /* A simulated swap has no dial for a load that was asked for in the GPU's terms. */
    bool may_fall_back =
        !option_given(options, FLAG_GPU_LOAD) && !option_given(options, FLAG_DRAW_CALLS);
    if (!plan_runs(session, error) || !open_app(session, may_fall_back, error))
        return false;
    session->report.sweep = option_given(options, FLAG_SWEEP);
    bool ok = session->report.sweep ? run_sweep(session, error) : run_point(session, &plan, error);
    if (session->on_terminal)
        fputs("\r\033[K", stderr);
    return ok;
}

static Session *session_create(const Options *options)
{
    Session *session = TD_NEW(Session, 1);
    session->rig.tell = show_progress;
    session->options = options;
    session->profile = setup_profile(options);
    session->report.rig = &session->rig;
    session->on_terminal = isatty(STDERR_FILENO);
    return session;
}

static void session_destroy(Session *session)
{
    for (int i = 0; i < session->report.point_count; i++)
        bench_free(session->report.points[i]);
    app_close(session->rig.app);
    free(session->profile);
    free(session);
}

/* --- Reporting --- */

static ExitStatus present(const Session *session, cJSON **json, bool quiet)
{
    const BenchReport *report = &session->report;
    if (!report->headline)
        report_line("the bench was stopped before it had finished a round");
    if (json)
        *json = bench_json(report);
    else if (report->headline && !quiet)
        bench_print(report);
    if (!*session->rig.recording_error.message)
        return EXIT_OK;
    report_line("these figures leave out the cost of recording, which failed: %s",
                session->rig.recording_error.message);
    return EXIT_FAILED;
}

ExitStatus bench_briefly(const Options *options, cJSON **json)
{
    TdError error;
    Session *session = session_create(options);
    ExitStatus status = run_session(session, BRIEF_TIME, &error) ? present(session, json, false)
                                                                 : report_failure(&error);
    session_destroy(session);
    return status;
}

ExitStatus command_bench(const Options *options)
{
    TdError error;
    OutputFile csv;
    const char *csv_path = options->flags[FLAG_CSV].path;
    if (csv_path && !output_open(&csv, csv_path, options->flags[FLAG_REPLAY].path,
                                 option_given(options, FLAG_FORCE), &error))
        return report_failure(&error);

    Session *session = session_create(options);
    cJSON *json = NULL;
    bool ran = run_session(session, FULL_TIME, &error);
    ExitStatus status = ran ? present(session, option_given(options, FLAG_JSON) ? &json : NULL,
                                      csv_path && strcmp(csv_path, "-") == 0)
                            : report_failure(&error);
    if (json)
        json_print(json);
    if (csv_path) {
        bool keep = ran && session->report.headline;
        if (keep)
            bench_write_csv(&session->report, csv.file);
        if (!output_close(&csv, keep, &error) && keep)
            status = report_failure(&error);
    }
    session_destroy(session);
    return status;
}
