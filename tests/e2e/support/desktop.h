/* A private X server, and real key and mouse events for the game's window on it. */
#ifndef E2E_DESKTOP_H
#define E2E_DESKTOP_H

#include "support/process.h"

typedef struct Desktop {
    Process server, manager;
} Desktop;

/* Starts a 1280 by 720 screen and points DISPLAY at it. Minimising and full screen need the
 * window manager. */
Desktop desktop_start(bool window_manager);
void desktop_stop(Desktop *desktop);

/* A group's set-up and tear-down: a sandbox with one screen for all its tests. */
int desktop_enter(void **state);
int desktop_leave(void **state);

typedef struct Game {
    Process process;
    char window[24]; /* its X id, as xdotool takes it */
} Game;

/* Starts the game, waits for its window, and gives it the focus. */
Game game_start(const char *const *argv);

/* The title is "Tandem - SCREEN - N threads", so it tells a test that an event has been handled. */
bool game_title_has(const Game *game, const char *part);
void game_await_title(const Game *game, const char *part);

/* XDOTOOL("key", "t"), XDOTOOL("mousemove", "--window", game.window, "10", "20") */
#define XDOTOOL(...) xdotool(ARGS("xdotool", __VA_ARGS__))
void xdotool(const char *const *argv);

#endif
