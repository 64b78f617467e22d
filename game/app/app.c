#include "app/app.h"

#include "app/game.h"
#include "app/icon.h"

#include <stdlib.h>
#include <tandem/pool.h>

struct App {
    AppOptions options;
    TdWindow *window;
    TdRenderer *renderer;
    Sound *sound;
};

static bool open_window(App *app, TdError *error)
{
    const Settings *settings = &app->options.profile->settings;
    bool hidden = app->options.output == OUTPUT_HIDDEN;
    TdColor icon[ICON_SIDE][ICON_SIDE];
    icon_draw(icon);
    app->window = td_window_create(&(TdWindowDesc){.icon = (const uint8_t *)icon,
                                                   .icon_size = {ICON_SIDE, ICON_SIDE},
                                                   .size = settings->size,
                                                   .fullscreen = settings->fullscreen && !hidden,
                                                   .hidden = hidden},
                                   error);
    return app->window != NULL;
}

App *app_open(const AppOptions *options, TdError *error)
{
    App *app = TD_NEW(App, 1);
    app->options = *options;
    if (options->output == OUTPUT_HEADLESS || open_window(app, error))
        app->renderer = td_renderer_create(
            &(TdRendererDesc){.window = app->window, .presenter = options->presenter}, error);
    if (!app->renderer) {
        app_close(app);
        return NULL;
    }
    if (options->output == OUTPUT_WINDOW && !options->mute)
        app->sound = sound_create(NULL);
    return app;
}

void app_close(App *app)
{
    if (!app)
        return;
    sound_destroy(app->sound);
    td_renderer_destroy(app->renderer);
    td_window_destroy(app->window);
    free(app);
}

TdWindow *app_window(const App *app)
{
    return app->window;
}

TdRenderer *app_renderer(const App *app)
{
    return app->renderer;
}

static Venue spawn_venue(TdContext *cx, const App *app)
{
    Venue venue = {
        .profile = app->options.profile,
        .program = app->options.program,
        .renderer = app->renderer,
        .draws = app->window != NULL,
        .sound = app->sound,
        .placement = placement_for(app->window || app->options.presenter),
    };
    venue.platform = td_platform_spawn(cx, app->window);
    venue.render =
        td_render_spawn(cx, app->renderer, (TdSectionDesc){.place = venue.placement.render});
    return venue;
}

bool app_run(App *app, const RunPlan *plan, RunResult *result, TdError *error)
{
    *result = (RunResult){0};
    TdPool *pool = td_pool_create(&(TdPoolDesc){.threads = plan->stage.threads}, error);
    if (!pool)
        return false;
    Venue venue = spawn_venue(td_pool_context(pool), app);
    Stage *stage = stage_create(&plan->stage, &venue);
    Game game = {.plan = plan, .result = result, .stage = stage};
    game_spawn(td_pool_context(pool), &game);

    bool ok = td_pool_run(pool, error) && td_renderer_check(app->renderer, error);
    if (ok && *stage->failure.message)
        ok = td_fail(error, "%s", stage->failure.message);
    result->frames = stage->frames;
    result->toggles = stage->toggles;
    td_pool_destroy(pool);
    stage_destroy(stage);
    return ok;
}
