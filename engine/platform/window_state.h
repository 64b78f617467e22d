/* The inside of a window, shared by the files of this folder. */
#ifndef PLATFORM_WINDOW_STATE_H
#define PLATFORM_WINDOW_STATE_H

#include <tandem/input.h>

#include <SDL.h>
#include <stdatomic.h>

enum { TD_PRESS_BACKLOG = 512 };

/* Input that has been pumped and not yet taken. Only the main thread touches it. */
typedef struct TdEvents {
    TdInput next; /* all but the presses */
    TdPress backlog[TD_PRESS_BACKLOG];
    uint32_t backlog_count;
    bool has_news;
    TdPoint pixels_per_point;
    SDL_GameController *pads[TD_MAX_PADS];
} TdEvents;

struct TdWindow {
    SDL_Window *sdl;
    SDL_GLContext context;
    Uint32 subsystems;
    bool hidden;
    char driver[32];
    /* The main thread writes these and any reads them. Each stands alone and orders nothing. */
    _Atomic uint64_t packed_size;
    atomic_int refresh_rate;
    TdEvents events;
};

/* Reads the size and the refresh rate again. */
void td_window_measure(TdWindow *window);

void td_events_open(TdWindow *window);
void td_events_close(TdWindow *window);

/* Handles all waiting events. Returns whether there is anything new since the last take. */
bool td_events_pump(TdWindow *window);

/* Hands over the present state and what has happened, and starts collecting afresh. */
void td_events_take(TdWindow *window, TdInput *input);

#endif
