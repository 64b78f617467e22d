#include "lab/bench.h"

#include "lab/balance.h"

#include <math.h>
#include <stdlib.h>

enum {
    MOST_ROUNDS = 9,
    SHORT_ROUND = 24, /* frames; fewer rounds are better than shorter ones */
    SHORTEST_ROUND = 3,
    LONGEST_ROUND = 600,
    RECENT_FRAMES = 48,
};

typedef struct Schedule {
    uint32_t rounds, frames, warm_up;
    TdNanos deadline; /* no round starts that would end after it; 0 for none */
} Schedule;

static int mode_count(const Rig *rig)
{
    return rig_has_mode(rig, MODE_MULTI_WIDE) ? MODE_COUNT : MODE_COUNT - 1;
}

/* An average mode's frame is a little shorter than one thread's. */
static int64_t frames_that_fit(const Rig *rig, TdNanos time, uint32_t rounds, Pace pace)
{
    TdNanos turn = time / rounds / mode_count(rig) - pace.overhead;
    return turn / (pace.frame * 7 / 8 + 1) - warm_up_frames(pace.frame) - TRIAL_COOL_DOWN;
}

static Schedule make_schedule(const Rig *rig, const BenchPlan *plan, TdNanos deadline, Pace pace)
{
    TdNanos grace = plan->time / 10;
    Schedule schedule = {MOST_ROUNDS, 0, warm_up_frames(pace.frame),
                         plan->frames ? 0 : deadline + grace};
    int64_t frames = 0;
    for (;; schedule.rounds--) {
        frames = plan->frames ? (plan->frames + schedule.rounds - 1) / schedule.rounds
                              : frames_that_fit(rig, deadline - td_now(), schedule.rounds, pace);
        if (frames >= (schedule.rounds > 3 || plan->frames ? SHORT_ROUND : SHORT_ROUND / 2) ||
            schedule.rounds == 1)
            break;
    }
    if (!plan->frames)
        frames = frames < SHORTEST_ROUND  ? SHORTEST_ROUND
                 : frames < LONGEST_ROUND ? frames
                                          : LONGEST_ROUND;
    schedule.frames = (uint32_t)frames;
    return schedule;
}

/* A short recording is gone through more often, in shorter rounds. */
static void fit_to_recording(Schedule *schedule, const BenchPlan *plan, Tick length)
{
    if (schedule->warm_up + schedule->frames + TRIAL_COOL_DOWN <= length)
        return;
    schedule->warm_up = schedule->warm_up < length / 4 ? schedule->warm_up : length / 4;
    schedule->frames = length - schedule->warm_up - TRIAL_COOL_DOWN;
    if (plan->frames)
        schedule->rounds = (plan->frames + schedule->frames - 1) / schedule->frames;
}

/* A recording's rounds are spread over it, and the last ends where it does. */
static Tick first_tick_of(const Rig *rig, const Schedule *schedule, uint32_t round)
{
    if (rig->plan.opening != OPEN_REPLAY)
        return 0;
    uint64_t room = rig->replay_ticks - schedule->warm_up - schedule->frames - TRIAL_COOL_DOWN;
    return (Tick)(room * (round + 1) / schedule->rounds);
}

/* --- A round --- */

/* Pictures the stretch, among a turn's last, whose frames are nearest to their median. */
static void picture_turn(Timeline *timeline, const FrameLog *log, double median_ms, TdNanos length)
{
    RecordedFrame frames[RECENT_FRAMES];
    size_t count = log->count < RECENT_FRAMES ? log->count : RECENT_FRAMES;
    for (size_t i = 0; i < count; i++)
        frames[i] = log->frames[log->count - count + i].times;
    Timings timings = {frames, count, log->spans, log->span_count};
    double least_error = HUGE_VAL;
    for (size_t end = 0; end < count; end++) {
        double error = 0;
        for (size_t i = 0; i <= end; i++)
            if (frames[end].start - frames[i].start < length)
                error = fmax(error, fabs(to_ms(frames[i].frame) - median_ms));
        if (error < least_error && timeline_build(timeline, timings, frames[end].start, length))
            least_error = error;
    }
}

static void widen(double *least, double *most, double value, bool first)
{
    *least = first ? value : fmin(*least, value);
    *most = first ? value : fmax(*most, value);
}

static void add_round(BenchResult *result, const BenchPlan *plan, const TrialResult *turns,
                      int modes)
{
    double median_ms[MODE_COUNT] = {0};
    for (int i = 0; i < modes; i++)
        median_ms[i] = figures_of(turns[i].log.frames, turns[i].log.count).frame_ms;
    for (int i = 0; i < modes; i++) {
        ModeResult *mode = &result->modes[i];
        const FrameLog *log = &turns[i].log;
        for (size_t j = 0; j < log->count && (!plan->frames || mode->log.count < plan->frames); j++)
            frame_log_add(&mode->log, &log->frames[j]);
        mode->state_hash = turns[i].state_hash;
        widen(&mode->fastest_round_ms, &mode->slowest_round_ms, median_ms[i], result->rounds == 0);
        picture_turn(&mode->timeline, log, median_ms[i],
                     timeline_length_for(from_ms(median_ms[MODE_SINGLE])));
    }
    widen(&result->least_speedup, &result->most_speedup,
          median_ms[MODE_SINGLE] / median_ms[MODE_MULTI], result->rounds == 0);
    result->last_tick = turns[MODE_SINGLE].last_tick;
    result->rounds++;
}

/* The two that are compared most stand next to each other. Every other round runs backwards, so a
 * steady drift favours no mode. */
static Mode mode_of_turn(uint32_t round, int turn, int modes)
{
    static const Mode order[MODE_COUNT] = {MODE_SINGLE_QUEUED, MODE_SINGLE, MODE_MULTI,
                                           MODE_MULTI_PACED, MODE_MULTI_WIDE};
    return order[round % 2 ? modes - 1 - turn : turn];
}

static bool run_round(Rig *rig, const BenchPlan *plan, const Schedule *schedule,
                      BenchResult *result, TdError *error)
{
    TrialResult turns[MODE_COUNT] = {{.last_tick = 0}};
    int modes = mode_count(rig);
    bool ok = true;
    for (int turn = 0; ok && turn < modes; turn++) {
        Mode mode = mode_of_turn(result->rounds, turn, modes);
        Trial trial = {mode,
                       result->load,
                       first_tick_of(rig, schedule, result->rounds),
                       schedule->warm_up,
                       schedule->frames,
                       mode == MODE_MULTI};
        rig_tell(rig, "round %u of %u: %s", result->rounds + 1, schedule->rounds, mode_name(mode));
        ok = rig_run(rig, &trial, &turns[mode], error);
    }
    for (int i = 0; ok && i < modes; i++)
        if (turns[i].state_hash != turns[MODE_SINGLE].state_hash)
            ok = td_fail(error, "%s and single ended tick %u in different states; this is a bug",
                         mode_name((Mode)i), turns[i].last_tick);
    if (ok)
        add_round(result, plan, turns, modes);
    for (int i = 0; i < modes; i++)
        frame_log_free(&turns[i].log);
    return ok;
}

/* --- The whole --- */

/* A forced vsync that gives no GPU times shows as frames that last whole refreshes in every mode.
 */
static bool keeps_to_refreshes(const Rig *rig, const Figures *figures)
{
    TdWindow *window = app_window(rig->app);
    double refreshes = window ? figures->frame_ms * td_window_refresh_rate(window) / 1000 : 0;
    return figures_steady(figures) && refreshes > 0.5 && fabs(refreshes - round(refreshes)) < 0.01;
}

static void sum_up(const Rig *rig, BenchResult *result)
{
    for (ModeResult *mode = result->modes; mode < result->modes + MODE_COUNT; mode++) {
        mode->figures = figures_of(mode->log.frames, mode->log.count);
        result->capped |= figures_capped(&mode->figures);
    }
    const Figures *single = &result->modes[MODE_SINGLE].figures;
    const Figures *multi = &result->modes[MODE_MULTI].figures;
    result->capped |= keeps_to_refreshes(rig, single) && keeps_to_refreshes(rig, multi);
    result->speedup = single->frame_ms / multi->frame_ms;
    result->speedup_vs_queued =
        result->modes[MODE_SINGLE_QUEUED].figures.frame_ms / multi->frame_ms;
    result->efficiency = fmax(single->game_ms, single->render_ms) / multi->frame_ms;
    result->gained_ms = single->frame_ms - multi->frame_ms;
}

static bool run_rounds(Rig *rig, const BenchPlan *plan, Schedule schedule, BenchResult *result,
                       TdError *error)
{
    if (rig->plan.opening == OPEN_REPLAY)
        fit_to_recording(&schedule, plan, rig->replay_ticks);
    result->round_frames = schedule.frames;
    result->warm_up = schedule.warm_up;
    while (result->rounds < schedule.rounds) {
        TdNanos start = td_now();
        if (!run_round(rig, plan, &schedule, result, error))
            return rig->interrupted && result->rounds > 0;
        TdNanos now = td_now();
        uint32_t more =
            schedule.deadline > now ? (uint32_t)((schedule.deadline - now) / (now - start)) : 0;
        if (schedule.deadline && result->rounds + more < schedule.rounds)
            schedule.rounds = result->rounds + more;
    }
    return true;
}

BenchResult *bench_run(Rig *rig, const BenchPlan *plan, TdError *error)
{
    BenchResult *result = TD_NEW(BenchResult, 1);
    TdNanos start = td_now();
    Pace pace;
    if (!balance_load(rig, plan, start + plan->time / 4, result, &pace, error) ||
        !run_rounds(rig, plan, make_schedule(rig, plan, start + plan->time, pace), result, error)) {
        bench_free(result);
        return NULL;
    }
    result->size = rig->sleeper ? (TdSize){0} : td_window_size(app_window(rig->app));
    sum_up(rig, result);
    return result;
}

void bench_free(BenchResult *result)
{
    for (int i = 0; result && i < MODE_COUNT; i++)
        frame_log_free(&result->modes[i].log);
    free(result);
}
