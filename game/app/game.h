/* The game section. Its whole life is one fiber, so every screen is a plain loop:
 *
 *     do {
 *         ...ticks, drawing, menus...
 *     } while (game_next_frame(me, game, frame));
 *
 * A screen is entered and left with a frame open. While the fiber is parked, on render or on the
 * shards, the thread serves other sections. */
#ifndef APP_GAME_H
#define APP_GAME_H

#include "app/plan.h"
#include "app/tapes.h"

#include <tandem/fiber.h>

typedef struct Game {
    /* Given by the caller, who keeps them until the run is over. */
    const RunPlan *plan;
    RunResult *result;
    Stage *stage; /* not to be touched while it is lent to the replay section */

    TdScheduler *scheduler;
    TdFiberId fiber;
    TdEvent news; /* a frame has opened, or the stage is back */
    StageReturned returned;

    Tapes tapes;
    MatchPlan match; /* the one that NEXT_MATCH plays */
    TdError failure; /* why the run has to end, or "" */
} Game;

/* Where a screen leads. */
typedef enum { NEXT_STAY, NEXT_TITLE, NEXT_MATCH, NEXT_QUIT } Next;

void game_spawn(TdContext *cx, Game *game);

/* Submits the open frame and parks until the next is open, with fresh input in the stage. False
 * when it is time to quit. */
bool game_next_frame(TdFiber *me, Game *game, StageFrame frame);

/* Lends the stage to the replay section, and parks until it is back. Gives NEXT_MATCH if the user
 * takes the match over. */
Next game_watch(TdFiber *me, Game *game, const ReplayOptions *options);

/* game_next_frame() for a frame with the menus on top. Does what the user chose in them. */
Next game_menu_frame(TdFiber *me, Game *game, bool still);

/* The screens. */
Next title_screen(TdFiber *me, Game *game);
Next match_screen(TdFiber *me, Game *game);

#endif
