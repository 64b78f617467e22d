/* What a test can tell the virtual gamepad that it has preloaded into the game. */
#ifndef E2E_VIRTUAL_PAD_H
#define E2E_VIRTUAL_PAD_H

#include <SDL.h>

#define PAD_ORDERS "pad-orders" /* a named pipe in the current folder */

typedef struct PadOrder {
    enum { PAD_PLUG_IN, PAD_UNPLUG, PAD_BUTTON, PAD_AXIS } verb;
    int which; /* an SDL_GameControllerButton or SDL_GameControllerAxis */
    int value;
} PadOrder;

#endif
