/* Decides each tick's input: the players' controls, or the autopilot. */
#ifndef APP_COCKPIT_H
#define APP_COCKPIT_H

#include "app/bout.h"
#include "ui/hints.h"

typedef struct Cockpit {
    bool autopilot;
    bool yields;     /* the autopilot lets go for as long as the user touches the controls */
    Tick user_until; /* for then */
    bool teaches;    /* shows the hints, unless they have been seen */
    Controls controls;
    Hints hints;
} Cockpit;

bool cockpit_user_flies(const Cockpit *cockpit, const Bout *bout);

/* Once a frame. Returns whether the user asks for a pause. */
bool cockpit_read(Cockpit *cockpit, const Bout *bout);

/* Makes the next tick, shows it and sounds it. */
bool cockpit_tick(TdFiber *me, Cockpit *cockpit, Bout *bout);

#endif
