/* A match from its first tick to its results. */
#include "app/cockpit.h"
#include "app/take_over.h"
#include "app/tick_clock.h"
#include "lab/showcase.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* The world runs on for a moment after the last blow, so that it can be seen. */
enum { AFTERMATH_TICKS = VIEW_MEMORY_TICKS };

/* Catching up ends once a frame has taken this long, so the keys still answer under overload. */
#define CATCH_UP_BUDGET (25 * TD_MILLISECOND)

typedef struct Play {
    Game *game;
    Stage *stage;
    const MatchPlan *plan;
    Bout bout;
    Cockpit cockpit;
    Showcase *showcase; /* NULL in any other match */
    TickClock clock;
    bool had_focus;
} Play;

static bool in_lockstep(const Play *play)
{
    return play->stage->options.lockstep || play->showcase;
}

static bool is_over(const Play *play)
{
    const Snapshot *state = play->bout.state;
    return state->status.outcome != OUTCOME_PLAYING || state->tick >= play->plan->last_tick;
}

/* ---- One frame ---- */

static void draw(Play *play, bool in_flight)
{
    Stage *stage = play->stage;
    if (!stage->view)
        return;
    if (stage->fresh)
        bout_show(&play->bout);
    bool user_flies = in_flight && cockpit_user_flies(&play->cockpit, &play->bout);
    ViewOptions view = stage_view_options(stage);
    if (!in_lockstep(play) && !(play->plan->ends_run && is_over(play)))
        view.fraction = tick_clock_fraction(&play->clock);
    view.show_reticle = user_flies && play->cockpit.controls.device == DEVICE_MOUSE;
    view.reticle = (TdVec2){stage->input.mouse.x, stage->input.mouse.y};
    view_frame(stage->view, play->bout.state, &view);

    TdCanvas *caption = td_scene_layer(stage->scene, LAYER_CAPTION);
    if (in_flight && play->showcase)
        showcase_frame(play->showcase, &stage->dials, user_flies, caption);
    else if (user_flies && play->cockpit.teaches && lab_covered_height(stage->lab) == 0)
        hints_draw(&play->cockpit.hints, &stage->venue.profile->settings,
                   play->cockpit.controls.device, caption);
}

static bool run_due_ticks(TdFiber *me, Play *play)
{
    uint32_t due = in_lockstep(play) ? 1 : tick_clock_advance(&play->clock, play->stage->elapsed);
    TdNanos until = play->stage->input.time + CATCH_UP_BUDGET;
    for (uint32_t done = 0; done < due && !is_over(play) && (!done || td_now() < until); done++)
        if (!cockpit_tick(me, &play->cockpit, &play->bout))
            return false;
    return true;
}

static bool wants_pause(Play *play)
{
    const Stage *stage = play->stage;
    bool lost_focus = play->had_focus && !stage->input.focused;
    play->had_focus = stage->input.focused;
    if (!stage->venue.draws)
        return false;
    bool asked = cockpit_read(&play->cockpit, &play->bout);
    asked |= *stage->input.dropped != '\0'; /* the menus then show the file */
    bool user_left = !play->plan->autopilot && (lost_focus || stage->input.minimised);
    return !stage->options.lockstep && (asked || user_left);
}

static StageFrame flight_frame(const Play *play)
{
    return (StageFrame){.screen = play->showcase ? "Showcase" : "Match",
                        .hide_cursor = cockpit_user_flies(&play->cockpit, &play->bout)};
}

/* ---- The parts of a match. Each gives NEXT_STAY to go on to the next. ---- */

static Next stand_in_menus(TdFiber *me, Play *play)
{
    Next next = NEXT_STAY;
    play->stage->recorder = NULL;
    while (next == NEXT_STAY && menus_are_open(play->stage->menus)) {
        draw(play, false);
        next = game_menu_frame(me, play->game, true);
    }
    controls_reset(&play->cockpit.controls);
    return next;
}

static Next fly_one_frame(TdFiber *me, Play *play)
{
    Stage *stage = play->stage;
    bool unseen = stage->input.minimised && !stage->options.lockstep;
    stage->recorder = unseen ? NULL : play->bout.recorder;
    if (unseen)
        sound_pause(stage->venue.sound, false);
    else
        sound_resume(stage->venue.sound);
    if (!unseen && !run_due_ticks(me, play))
        return NEXT_QUIT;
    draw(play, true);
    StageFrame frame = flight_frame(play);
    frame.still = unseen;
    return game_next_frame(me, play->game, frame) ? NEXT_STAY : NEXT_QUIT;
}

static Next fly(TdFiber *me, Play *play)
{
    Next next = NEXT_STAY;
    do {
        if (wants_pause(play)) {
            play->stage->input.press_count = 0; /* or the same Esc would resume */
            menus_open_pause(play->stage->menus);
            next = stand_in_menus(me, play);
        } else {
            next = fly_one_frame(me, play);
        }
    } while (next == NEXT_STAY && !is_over(play));
    return next;
}

static Next show_aftermath(TdFiber *me, Play *play)
{
    for (Tick end = play->bout.state->tick + AFTERMATH_TICKS; play->bout.state->tick < end;) {
        for (uint32_t due = tick_clock_advance(&play->clock, play->stage->elapsed); due; due--) {
            if (!bout_tick(me, &play->bout, &(TickInput){.swarm_bots = 0}))
                return NEXT_QUIT;
            bout_show(&play->bout);
            sound_tick(play->stage->venue.sound, play->bout.state);
        }
        draw(play, false);
        if (!game_next_frame(me, play->game, flight_frame(play)))
            return NEXT_QUIT;
    }
    return NEXT_STAY;
}

/* A score links to a recording in the user's folder by its name, and to any other by its path. */
static void link_recording(Score *score, const Play *play)
{
    const char *path = play->game->tapes.last_path, *slash = strrchr(path, '/');
    char *absolute = play->plan->record_path ? realpath(path, NULL) : NULL;
    const char *link = absolute ? absolute : slash && !play->plan->record_path ? slash + 1 : "";
    if (strlen(link) < sizeof score->recording)
        stpcpy(score->recording, link);
    free(absolute);
}

/* The score is entered even if the user is already quitting. */
static Next show_results(TdFiber *me, Play *play, bool quitting)
{
    const MatchResult *result = &play->game->result->match;
    const MatchPlan *plan = play->plan;
    Score score = {.points = result->status.score,
                   .difficulty = plan->setup.difficulty,
                   .wave = result->status.wave,
                   .won = result->status.outcome == OUTCOME_WON,
                   .ticks = result->ticks,
                   .date = time(NULL)};
    link_recording(&score, play);
    Next next = quitting || plan->ends_run ? NEXT_QUIT : show_aftermath(me, play);
    if (play->stage->menus && result->status.outcome != OUTCOME_PLAYING)
        menus_open_results(play->stage->menus, &score,
                           plan->purpose == PURPOSE_MATCH && !plan->autopilot &&
                               !plan->source_path);
    return next == NEXT_STAY ? stand_in_menus(me, play) : next;
}

static void note_result(const Play *play)
{
    const Snapshot *state = play->bout.state;
    play->game->result->match = (MatchResult){.played = true,
                                              .setup = play->plan->setup,
                                              .ticks = state->tick,
                                              .state_hash = snapshot_hash(state),
                                              .status = state->status,
                                              .bots_peak = play->bout.bots_peak};
}

static Next play_through(TdFiber *me, Play *play)
{
    Stage *stage = play->stage;
    Dials before = stage->dials;
    bool showcase = play->plan->purpose == PURPOSE_SHOWCASE;
    play->cockpit =
        (Cockpit){.autopilot = play->plan->autopilot,
                  .yields = showcase,
                  .teaches = !play->plan->autopilot && play->plan->purpose == PURPOSE_MATCH};
    stage->dials.swarm = play->bout.swarm;
    play->showcase = showcase ? showcase_create(stage->lab, &stage->dials) : NULL;
    stage->fixed_fps = showcase ? SHOWCASE_FPS : 0;
    stage->fresh = false;
    bout_show_afresh(&play->bout);
    controls_reset(&play->cockpit.controls);

    Next next = fly(me, play);
    note_result(play);
    bout_stop_recording(&play->bout);
    if (is_over(play) && !td_cancelled(me))
        next = show_results(me, play, next == NEXT_QUIT);

    showcase_destroy(play->showcase);
    stage->dials = showcase ? before : stage->dials;
    stage->dials.swarm = (Swarm){0};
    stage->fixed_fps = 0;
    return next;
}

Next match_screen(TdFiber *me, Game *game)
{
    MatchPlan plan = game->match; /* a copy, since the menus plan the next match in `game` */
    Play play = {.game = game, .stage = game->stage, .plan = &plan};
    Next next = NEXT_STAY;
    if (plan.source_path)
        next = take_over(me, &play.bout, game, &plan);
    else if (!bout_start(me, &play.bout, game, &plan))
        next = NEXT_QUIT;
    game->match = plan;
    if (next == NEXT_STAY)
        next = play_through(me, &play);
    bout_destroy(me, &play.bout);
    return next == NEXT_STAY ? NEXT_TITLE : next;
}
