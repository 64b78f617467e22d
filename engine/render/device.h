/* A window's GL context as the render section uses it: bind, draw, swap, wait, read back. */
#ifndef TANDEM_RENDER_DEVICE_H
#define TANDEM_RENDER_DEVICE_H

#include "world.h"

#include <tandem/render.h>

typedef struct Device Device;

/* Both want the context unbound, and leave it so. */
Device *td_device_create(TdWindow *window, TdError *error);
void td_device_destroy(Device *device);

const char *td_device_name(const Device *device);
bool td_device_is_software(const Device *device);

/* False, with the first cause, once anything has gone wrong. */
bool td_device_check(const Device *device, TdError *error);

/* Returns false, and nothing below may be called, if the context cannot be had. */
bool td_device_bind(Device *device);
void td_device_release(Device *device);

/* Returns the scene's draw calls. */
int td_device_draw(Device *device, const World *world, const TdRenderSettings *settings);

/* Fences the frame just swapped, and waits until fewer than `in_flight` are unfinished. Fills in
 * the timings' `gpu` and `latency`. */
void td_device_finish(Device *device, int in_flight, TdNanos input_at, TdFrameTimings *timings);

/* Draws the world off screen. Returns RGB rows from the top, which last until the next call. */
const uint8_t *td_device_read(Device *device, const World *world, const TdRenderSettings *settings,
                              TdSize size, TdError *error);

#endif
