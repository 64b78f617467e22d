#include "app/game.h"

#include <stdio.h>

/* Menus, files and the sound all run on the fiber, so it gets a stack like a thread's. */
enum { STACK_BYTES = 2 << 20 };

static bool await_frame(TdFiber *me, Game *game)
{
    return td_event_wait(me, &game->news, TD_FOREVER) != TD_CANCELLED && !game->stage->input.quit;
}

static bool take_stage(TdFiber *me, Game *game)
{
    stage_take(td_fiber_context(me), game->stage);
    return await_frame(me, game);
}

bool game_next_frame(TdFiber *me, Game *game, StageFrame frame)
{
    tapes_poll(&game->tapes, game->stage);
    stage_end_frame(td_fiber_context(me), game->stage, frame);
    return await_frame(me, game);
}

Next game_watch(TdFiber *me, Game *game, const ReplayOptions *options)
{
    tapes_flush(&game->tapes, game->stage);
    replay_spawn(td_fiber_context(me), game->stage, options, &game->result->replay);
    if (td_event_wait(me, &game->news, TD_FOREVER) == TD_CANCELLED)
        return NEXT_QUIT;
    /* A run that opened on a replay ends with it, and its last frame is still render's scene. */
    bool ends_run = options == &game->plan->replay && !game->returned.take_over;
    if (ends_run || !take_stage(me, game))
        return NEXT_QUIT;
    if (!game->returned.take_over)
        return NEXT_STAY;
    game->match = match_plan(PURPOSE_MATCH, 0);
    game->match.source_path = game->returned.path;
    game->match.source_ticks = game->returned.tick;
    return NEXT_MATCH;
}

static Next first_screen(TdFiber *me, Game *game)
{
    if (game->plan->opening == OPEN_REPLAY)
        return game_watch(me, game, &game->plan->replay);
    return game->plan->opening == OPEN_MATCH ? NEXT_MATCH : NEXT_TITLE;
}

static void run_game(TdFiber *me, Game *game)
{
    game->match = game->plan->match;
    Next next = take_stage(me, game) ? first_screen(me, game) : NEXT_QUIT;
    while (next != NEXT_QUIT)
        next = next == NEXT_TITLE ? title_screen(me, game) : match_screen(me, game);
    if (!td_cancelled(me))
        stage_quit(td_fiber_context(me), game->stage,
                   *game->failure.message ? &game->failure : NULL);
}
TD_FIBER(run_game, Game);

static void start(TdContext *cx, Game *game)
{
    TdError error;
    game->scheduler = td_scheduler_create(
        &(TdSchedulerDesc){.max_fibers = 1, .stack_bytes = STACK_BYTES}, &error);
    if (game->scheduler)
        game->fiber = TD_SPAWN_FIBER(game->scheduler, run_game, game, &error);
    if (game->fiber.bits)
        td_scheduler_run(game->scheduler, cx);
    else
        stage_quit(cx, game->stage, &error);
}

static void resume(TdContext *cx, Game *game)
{
    td_event_signal(&game->news);
    td_scheduler_run(game->scheduler, cx);
}

static void on_begin_frame(TdContext *cx, Game *game, const TdBeginFrame *begin)
{
    stage_begin_frame(cx, game->stage, begin);
}

static void on_input(TdContext *cx, Game *game, const TdInput *input)
{
    stage_take_input(cx, game->stage, input);
    resume(cx, game);
}

static void on_screenshot_saved(TdContext *cx, Game *game, const TdScreenshotSaved *saved)
{
    stage_screenshot_saved(cx, game->stage, saved);
}

static void on_stage_returned(TdContext *cx, Game *game, const StageReturned *returned)
{
    game->returned = *returned;
    resume(cx, game);
}

static void close_game(TdContext *cx, Game *game)
{
    if (game->fiber.bits) {
        td_fiber_cancel(game->scheduler, game->fiber);
        td_scheduler_run(game->scheduler, cx);
    }
    td_scheduler_destroy(game->scheduler);
    tapes_flush(&game->tapes, game->stage);
    snprintf(game->result->match.archive, sizeof game->result->match.archive, "%s",
             game->tapes.last_path);
    game->result->match.recording_error = game->tapes.first_error;
    game->result->match.error_told = game->tapes.told;
}

TD_SECTION(Game, TD_ON_START(start), TD_ON_CLOSE(close_game), TD_ON(TdBeginFrame, on_begin_frame),
           TD_ON(TdInput, on_input), TD_ON(TdScreenshotSaved, on_screenshot_saved),
           TD_ON(StageReturned, on_stage_returned));

void game_spawn(TdContext *cx, Game *game)
{
    TD_SPAWN(cx, Game, game, {.name = "game", .place = game->stage->venue.placement.source});
}
