#include "support/desktop.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool read_display_number(const Process *server, char *number, int capacity)
{
    FILE *file = fopen(server->out_path, "r");
    assert_non_null(file);
    bool whole = fgets(number, capacity, file) && strchr(number, '\n');
    fclose(file);
    return whole;
}

Desktop desktop_start(bool window_manager)
{
    Desktop desktop = {.server =
                           process_start(ARGS("Xvfb", "-displayfd", "1", "-screen", "0",
                                              "1280x720x24", "-nolisten", "tcp", "-noreset"))};
    char display[16] = ":";
    WAIT_UNTIL(read_display_number(&desktop.server, display + 1, sizeof display - 1));
    display[strcspn(display, "\n")] = '\0';
    setenv("DISPLAY", display, 1);
    if (window_manager) {
        unlink("manager-ready");
        desktop.manager = process_start(ARGS("openbox", "--sm-disable", "--startup",
                                             "sh -c 'touch \"$XDG_RUNTIME_DIR/manager-ready\"'"));
        WAIT_UNTIL(access("manager-ready", F_OK) == 0);
    }
    return desktop;
}

static void stop(const Process *process)
{
    if (process->id > 0 && kill(process->id, SIGTERM) == 0)
        process_wait(process);
}

void desktop_stop(Desktop *desktop)
{
    stop(&desktop->manager);
    stop(&desktop->server);
    unsetenv("DISPLAY");
    *desktop = (Desktop){0};
}

static Desktop group_desktop;

int desktop_enter(void **state)
{
    if (sandbox_enter(state))
        return -1;
    group_desktop = desktop_start(false);
    return 0;
}

int desktop_leave(void **state)
{
    desktop_stop(&group_desktop);
    return sandbox_leave(state);
}

static void assert_still_running(const Game *game)
{
    if (process_running(&game->process))
        return;
    Result result = process_wait(&game->process);
    fputs(result.err, stderr);
    fail_msg("the game ended early, with status %d", result.status);
}

/* The dash appears with the first frame, by when the window is the final one. */
static bool find_window(Game *game)
{
    assert_still_running(game);
    Result found = process_run(ARGS("xdotool", "search", "--onlyvisible", "--name", "^Tandem - "));
    snprintf(game->window, sizeof game->window, "%.*s", (int)strcspn(found.out, "\n"), found.out);
    return found.status == 0;
}

Game game_start(const char *const *argv)
{
    XDOTOOL("mousemove", "0", "0"); /* a pointer left over a menu would take its focus */
    Game game = {.process = process_start(argv)};
    WAIT_UNTIL(find_window(&game));
    XDOTOOL("windowfocus", "--sync", game.window);
    return game;
}

bool game_title_has(const Game *game, const char *part)
{
    assert_still_running(game);
    Result title = process_run(ARGS("xdotool", "getwindowname", game->window));
    return strstr(title.out, part) != NULL;
}

void game_await_title(const Game *game, const char *part)
{
    print_message("awaiting '%s'\n", part); /* so that a failure shows how far it came */
    WAIT_UNTIL(game_title_has(game, part));
}

void xdotool(const char *const *argv)
{
    Result result = process_run(argv);
    assert_status(&result, 0);
}
