#include "lab/balance.h"

#define WARM_UP_TIME (250 * TD_MILLISECOND)
#define PROBE_TIME (600 * TD_MILLISECOND)

enum {
    FIRST_BOTS = 10000,
    GUESSED_BOTS_A_MS = 4000,
    MOST_PROBES = 16,
    CONFIRMING_PROBES = 5,
    FEWEST_FRAMES = 3,
    LONGEST_WARM_UP = 12,
    LONGEST_PROBE = 30,
};

typedef struct Balance {
    Rig *rig;
    const BenchPlan *plan;
    BenchResult *result;
    Tuner bots, gpu_load;
    Pace pace;
    FrameLog seen; /* all frames at the present load */
} Balance;

static uint32_t frames_in(TdNanos time, TdNanos frame, uint32_t most)
{
    TdNanos frames = frame > 0 ? time / frame : 0;
    frames = frames < most ? frames : most;
    return frames < FEWEST_FRAMES ? FEWEST_FRAMES : (uint32_t)frames;
}

uint32_t warm_up_frames(TdNanos frame)
{
    return frames_in(WARM_UP_TIME, frame, LONGEST_WARM_UP);
}

/* While the pace is zero nothing is known of the machine, and the run is as short as can be. */
static Trial plan_probe(const Balance *balance)
{
    const Rig *rig = balance->rig;
    uint32_t asked = balance->plan->frames;
    Trial trial = {.mode = MODE_SINGLE,
                   .load = balance->result->load,
                   .warm_up = warm_up_frames(balance->pace.frame),
                   .frames = frames_in(PROBE_TIME, balance->pace.frame,
                                       asked && asked < LONGEST_PROBE ? asked : LONGEST_PROBE)};
    Tick length = trial.warm_up + trial.frames + TRIAL_COOL_DOWN;
    if (rig->plan.opening == OPEN_REPLAY && length > rig->replay_ticks)
        trial.warm_up = trial.frames = FEWEST_FRAMES;
    else if (rig->plan.opening == OPEN_REPLAY)
        trial.first_tick = (rig->replay_ticks - length) / 2;
    return trial;
}

static bool probe(Balance *balance, TdError *error)
{
    Trial trial = plan_probe(balance);
    TrialResult run;
    if (!rig_run(balance->rig, &trial, &run, error))
        return false;
    for (size_t i = 0; i < run.log.count; i++)
        frame_log_add(&balance->seen, &run.log.frames[i]);
    balance->pace =
        (Pace){from_ms(figures_of(run.log.frames, run.log.count).frame_ms), run.overhead};
    frame_log_free(&run.log);
    return true;
}

static double target_ms(Aim aim, double other_side_ms)
{
    return aim.by == AIM_FOLLOW ? aim.amount * other_side_ms : aim.amount;
}

/* Each of these returns whether it left the load as it was. */

static bool turn_render(Balance *balance, const Figures *figures)
{
    BenchResult *result = balance->result;
    if (balance->plan->render.by == AIM_AS_SET || balance->rig->sleeper)
        return true;
    result->render_aim_ms = target_ms(balance->plan->render, figures->game_ms);
    bool settled = tuner_step(&balance->gpu_load, figures->render_work_ms, result->render_aim_ms);
    result->load.gpu_load = (int)balance->gpu_load.value;
    result->gpu_state = balance->gpu_load.state;
    return settled;
}

static bool turn_game(Balance *balance, const Figures *figures)
{
    BenchResult *result = balance->result;
    if (balance->plan->game.by == AIM_AS_SET)
        return true;
    /* While render's dial still moves, the game follows where it is going. */
    result->game_aim_ms = target_ms(balance->plan->game, result->gpu_state == TUNER_SEARCHING
                                                             ? result->render_aim_ms
                                                             : figures->render_work_ms);
    bool settled = tuner_step(&balance->bots, figures->game_ms, result->game_aim_ms);
    result->load.bots = balance->bots.value;
    result->bots_state = balance->bots.state;
    return settled;
}

/* Below no load at all, the only dial that is left is the size of the picture. */
static bool wants_smaller_window(const Balance *balance, const Figures *figures)
{
    const BenchResult *result = balance->result;
    if (result->gpu_state != TUNER_AT_LEAST ||
        figures->render_work_ms < 1.1 * result->render_aim_ms)
        return false;
    return balance->plan->render.by == AIM_TIME ||
           (result->bots_state == TUNER_AT_MOST && figures->game_ms < 0.85 * result->game_aim_ms);
}

/* A machine's speed can change for a second at a time. So a load that looks right is run some more,
 * and judged on all its frames together. */
static bool search(Balance *balance, TdNanos deadline, TdError *error)
{
    const Load *load = &balance->result->load;
    int wanted =
        balance->plan->frames && balance->plan->frames < LONGEST_PROBE ? 1 : CONFIRMING_PROBES;
    for (int probes = 0, agreeing = 0; probes < MOST_PROBES && agreeing < wanted; probes++) {
        rig_tell(balance->rig, "tuning: %u bots, GPU load %d", load->bots, load->gpu_load);
        balance->seen.count = agreeing ? balance->seen.count : 0;
        if (!probe(balance, error))
            return false;
        Figures figures = figures_of(balance->seen.frames, balance->seen.count);
        bool settled = turn_render(balance, &figures);
        settled &= turn_game(balance, &figures);
        if (wants_smaller_window(balance, &figures) && rig_can_shrink(balance->rig)) {
            if (!rig_shrink(balance->rig, error))
                return false;
            settled = false;
        }
        agreeing = settled ? agreeing + 1 : 0;
        if (td_now() > deadline)
            break;
    }
    return true;
}

/* A small aim starts small, or the search would spend its time coming down. */
static uint32_t first_bots(Aim aim)
{
    double guess = 1 + aim.amount * GUESSED_BOTS_A_MS;
    return aim.by == AIM_TIME && guess < FIRST_BOTS ? (uint32_t)guess : FIRST_BOTS;
}

bool balance_load(Rig *rig, const BenchPlan *plan, TdNanos deadline, BenchResult *result,
                  Pace *pace, TdError *error)
{
    Balance balance = {.rig = rig,
                       .plan = plan,
                       .result = result,
                       .bots = tuner_start(first_bots(plan->game), 1, MAX_BOTS),
                       .gpu_load = tuner_start(0, 0, TD_MAX_BACKDROP_STEPS)};
    result->load = plan->load;
    result->load.bots = plan->game.by == AIM_AS_SET ? plan->load.bots : balance.bots.value;
    result->render_aim_is_least = plan->render.by == AIM_TIME_OR_MORE;
    result->bots_state = result->gpu_state = TUNER_FOUND;

    /* The first run also compiles the shaders, so it gives only the pace. */
    rig_tell(rig, "warming up");
    bool as_set = plan->game.by == AIM_AS_SET && (plan->render.by == AIM_AS_SET || rig->sleeper);
    bool ok = probe(&balance, error) && (as_set || search(&balance, deadline, error));
    *pace = balance.pace;
    frame_log_free(&balance.seen);
    return ok;
}
