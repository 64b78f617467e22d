/* Preloaded into the game, this plugs an SDL virtual gamepad into it. Each time that the game pumps
 * its events, one more order from a named pipe is carried out. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for RTLD_NEXT */

#include "virtual_pad.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <unistd.h>

static SDL_Joystick *plug_in(void)
{
    SDL_Joystick *pad = SDL_JoystickOpen(SDL_JoystickAttachVirtual(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0));
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MIN);
    return pad;
}

static void unplug(SDL_Joystick *pad)
{
    for (int device = 0; device < SDL_NumJoysticks(); device++)
        if (SDL_JoystickGetDeviceInstanceID(device) == SDL_JoystickInstanceID(pad))
            SDL_JoystickDetachVirtual(device);
    SDL_JoystickClose(pad);
}

static void obey(PadOrder order)
{
    static SDL_Joystick *pad;
    if (order.verb == PAD_PLUG_IN)
        pad = plug_in();
    else if (order.verb == PAD_UNPLUG)
        unplug(pad);
    else if (order.verb == PAD_BUTTON)
        SDL_JoystickSetVirtualButton(pad, order.which, (Uint8)order.value);
    else
        SDL_JoystickSetVirtualAxis(pad, order.which, (Sint16)order.value);
}

void SDL_PumpEvents(void)
{
    static int orders = -1;
    if (orders < 0)
        orders = open(PAD_ORDERS, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    PadOrder order;
    if (SDL_WasInit(SDL_INIT_GAMECONTROLLER) && read(orders, &order, sizeof order) == sizeof order)
        obey(order);

    void (*pump)(void);
    void *address = dlsym(RTLD_NEXT, "SDL_PumpEvents");
    SDL_memcpy(&pump, &address, sizeof pump);
    pump();
}
