#include "renderer.h"

enum { MAX_FPS_CAP = 1000000 };

static int within(int value, int low, int high)
{
    return value < low ? low : value > high ? high : value;
}

void td_renderer_adopt(TdRenderer *self, TdRenderSettings settings)
{
    if (settings.quality < TD_QUALITY_LOW || settings.quality > TD_QUALITY_HIGH)
        settings.quality = td_renderer_is_software(self) ? TD_QUALITY_LOW : TD_QUALITY_HIGH;
    settings.fps_cap = within(settings.fps_cap, 0, MAX_FPS_CAP);
    settings.frames_in_flight = within(settings.frames_in_flight, 1, TD_MAX_FRAMES_IN_FLIGHT);
    settings.backdrop_steps = within(settings.backdrop_steps, 0, TD_MAX_BACKDROP_STEPS);
    settings.draw_calls = within(settings.draw_calls, 0, TD_MAX_DRAW_CALLS);
    self->settings = settings;
}

TdRenderer *td_renderer_create(const TdRendererDesc *desc, TdError *error)
{
    Device *device = desc->window ? td_device_create(desc->window, error) : NULL;
    if (desc->window && !device)
        return NULL;
    TdRenderer *self = TD_NEW(TdRenderer, 1);
    *self = (TdRenderer){.window = desc->window, .presenter = desc->presenter, .device = device};
    self->cores = td_renderer_is_software(self) ? td_cores_divide() : NULL;
    td_renderer_adopt(self, desc->settings);
    return self;
}

void td_renderer_destroy(TdRenderer *renderer)
{
    if (!renderer)
        return;
    if (renderer->device)
        td_device_destroy(renderer->device);
    td_world_free(&renderer->world);
    free(renderer->cores);
    free(renderer);
}

const char *td_renderer_name(const TdRenderer *renderer)
{
    return renderer->device ? td_device_name(renderer->device) : "none";
}

bool td_renderer_is_software(const TdRenderer *renderer)
{
    return renderer->device && td_device_is_software(renderer->device);
}

bool td_renderer_check(const TdRenderer *renderer, TdError *error)
{
    return !renderer->device || td_device_check(renderer->device, error);
}
