#include "lab/balance.h"

#include <math.h>

#define WARM_UP_TIME (250 * TD_MILLISECOND)
#define PROBE_TIME (400 * TD_MILLISECOND)

enum {
    FIRST_BOTS = 4000,
    MOST_PROBES = 14,
    FEWEST_FRAMES = 3,
    LONGEST_WARM_UP = 12,
    LONGEST_PROBE = 30
};

static uint32_t frames_in(TdNanos time, TdNanos frame, uint32_t most)
{
    TdNanos frames = frame > 0 ? time / frame : 0;
    return frames < FEWEST_FRAMES ? FEWEST_FRAMES : frames < most ? (uint32_t)frames : most;
}

uint32_t warm_up_frames(TdNanos frame)
{
    return frames_in(WARM_UP_TIME, frame, LONGEST_WARM_UP);
}

/* Before anything is known of the machine the pace is zero, and the run as short as can be. */
static bool probe(Rig *rig, Load load, Pace *pace, Figures *figures, TdError *error)
{
    Trial trial = {.mode = MODE_SINGLE,
                   .load = load,
                   .warm_up = warm_up_frames(pace->frame),
                   .frames = frames_in(PROBE_TIME, pace->frame, LONGEST_PROBE)};
    Tick length = trial.warm_up + trial.frames + TRIAL_COOL_DOWN;
    if (rig->plan.opening == OPEN_REPLAY && length > rig->replay_ticks)
        trial.warm_up = trial.frames = FEWEST_FRAMES;
    else if (rig->plan.opening == OPEN_REPLAY)
        trial.first_tick = (rig->replay_ticks - length) / 2;

    TrialResult run;
    if (!rig_run(rig, &trial, &run, error))
        return false;
    *figures = figures_of(run.log.frames, run.log.count);
    *pace = (Pace){from_ms(figures->frame_ms), run.overhead};
    frame_log_free(&run.log);
    return true;
}

static double target_ms(Aim aim, double other_side_ms)
{
    return aim.by == AIM_FOLLOW ? aim.amount * other_side_ms : aim.amount;
}

/* Each returns whether its dial stays where it is. */
static bool turn_render(const Rig *rig, Tuner *tuner, double measured_ms, BenchResult *result)
{
    if (rig->sleeper) {
        bool near = fabs(to_ms(result->load.swap_time) - result->render_aim_ms) <=
                    0.04 * result->render_aim_ms;
        result->load.swap_time = near ? result->load.swap_time : from_ms(result->render_aim_ms);
        return near;
    }
    bool settled = tuner_step(tuner, measured_ms, result->render_aim_ms);
    result->load.gpu_load = (int)tuner->value;
    result->gpu_state = tuner->state;
    return settled;
}

static bool turn_game(Tuner *tuner, double measured_ms, BenchResult *result)
{
    bool settled = tuner_step(tuner, measured_ms, result->game_aim_ms);
    result->load.bots = tuner->value;
    result->bots_state = tuner->state;
    return settled;
}

bool balance_load(Rig *rig, const BenchPlan *plan, TdNanos deadline, BenchResult *result,
                  Pace *pace, TdError *error)
{
    Tuner bots = tuner_start(FIRST_BOTS, 1, MAX_BOTS);
    Tuner gpu = tuner_start(0, 0, TD_MAX_BACKDROP_STEPS);
    result->load = plan->load;
    result->load.bots = plan->game.by == AIM_AS_SET ? plan->load.bots : bots.value;
    result->bots_state = result->gpu_state = TUNER_FOUND;
    if (rig->sleeper && plan->render.by == AIM_TIME)
        result->load.swap_time = from_ms(plan->render.amount);

    /* The first run also compiles the shaders and wakes the processor, so it only gives the pace.
     */
    Figures figures;
    *pace = (Pace){0};
    rig_tell(rig, "warming up");
    if (!probe(rig, result->load, pace, &figures, error))
        return false;
    bool settled = plan->game.by == AIM_AS_SET && plan->render.by == AIM_AS_SET;
    for (int i = 0; i < MOST_PROBES && !settled && (i == 0 || td_now() < deadline); i++) {
        rig_tell(rig, "tuning: %u bots, GPU load %d", result->load.bots, result->load.gpu_load);
        if (!probe(rig, result->load, pace, &figures, error))
            return false;
        result->render_aim_ms = target_ms(plan->render, figures.game_ms);
        settled =
            plan->render.by == AIM_AS_SET || turn_render(rig, &gpu, figures.render_ms, result);
        /* While render's dial still moves, the game follows where it is going. */
        result->game_aim_ms =
            target_ms(plan->game, settled ? figures.render_ms : result->render_aim_ms);
        settled &= plan->game.by == AIM_AS_SET || turn_game(&bots, figures.game_ms, result);
    }
    return true;
}
