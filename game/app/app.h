/* The program's window, renderer and sound, and the pools that run on them, one after another.
 * For the main thread only. */
#ifndef APP_APP_H
#define APP_APP_H

#include "app/plan.h"
#include "app/seed.h"

typedef enum {
    OUTPUT_WINDOW,
    OUTPUT_HIDDEN,   /* draws all the same, and needs no display */
    OUTPUT_HEADLESS, /* no window, GL or sound */
} Output;

typedef struct AppOptions {
    Profile *profile; /* borrowed; its settings give the window's size */
    const char *program;
    Output output;
    TdPresenter *presenter; /* optional, for OUTPUT_HEADLESS: stands in for the swap */
    bool mute;
} AppOptions;

typedef struct App App;

App *app_open(const AppOptions *options, TdError *error);
void app_close(App *app); /* accepts NULL */

TdWindow *app_window(const App *app); /* NULL when headless */
TdRenderer *app_renderer(const App *app);

/* Builds a pool and runs it to its end. The result is filled in even if that fails. */
bool app_run(App *app, const RunPlan *plan, RunResult *result, TdError *error);

#endif
