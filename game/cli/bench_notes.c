#include "cli/bench_report.h"

#include <tandem/pool.h>

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>

const char *const driver_variables[] = {"LP_NUM_THREADS",
                                        "GALLIUM_THREAD",
                                        "mesa_glthread",
                                        "vblank_mode",
                                        "__GL_THREADED_OPTIMIZATIONS",
                                        "__GL_MaxFramesAllowed",
                                        "__GL_SYNC_TO_VBLANK",
                                        NULL};

const char *bench_renderer(const BenchReport *report)
{
    return report->rig->sleeper ? "simulated presenter"
                                : td_renderer_name(app_renderer(report->rig->app));
}

const char *bench_video_driver(const BenchReport *report)
{
    return report->rig->sleeper ? "none" : td_window_driver(app_window(report->rig->app));
}

TD_PRINTF(2, 3) static void note(Notes *notes, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (notes->count < MOST_NOTES)
        vsnprintf(notes->lines[notes->count++], NOTE_SIZE, format, arguments);
    va_end(arguments);
}

static void note_machine(const BenchReport *report, Notes *notes)
{
    bool software = td_renderer_is_software(app_renderer(report->rig->app));
    if (report->rig->sleeper)
        note(notes,
             "The render side is simulated: nothing is drawn, and a sleep stands in for the swap.");
    if (software)
        note(notes, "This is a software renderer: the processor stands in for the GPU.");
    if (software && report->spared_a_core && td_usable_cores() > 1)
        note(notes,
             "The bench set LP_NUM_THREADS=%s to leave the game a core. Set it yourself to "
             "override that.",
             getenv("LP_NUM_THREADS"));
    TdSize size = report->rig->app_options.profile->settings.size;
    if (report->rig->shrunk)
        note(notes,
             "Drawing took too long even with no GPU load, so the bench made the window smaller, "
             "down to %dx%d. Give --size to prevent that.",
             size.width, size.height);
    if (td_usable_cores() == 1)
        note(notes,
             "There is one core, so the game can overlap only with a swap that really waits.");
}

/* A side that was not tuned has no aim, and one that had to be only about right may overshoot. */
static void note_dial(Notes *notes, const char *dial, const char *where, const Pan *pan, double ms)
{
    TunerState state = pan->tuner.state;
    if (pan->tuner.recent->ms == 0 || pan->aim.by == AIM_AS_SET ||
        (pan->aim.by == AIM_ABOUT && state == TUNER_AT_LEAST))
        return;
    if (state == TUNER_AT_LEAST || state == TUNER_AT_MOST)
        note(notes, "The %s dial ran out%s: its side takes %.2f ms, and the aim was %.2f.", dial,
             where, ms, pan->aim_ms);
    else if (fabs(ms - pan->aim_ms) > 0.2 * pan->aim_ms)
        note(notes, "The %s dial is off%s: its side took %.2f ms, and the aim was %.2f.", dial,
             where, ms, pan->aim_ms);
}

static void note_dials(const BenchResult *result, const char *ratio, Notes *notes)
{
    const Figures *tuned = &result->modes[result->tuned_in].figures;
    char where[32] = "";
    if (ratio)
        snprintf(where, sizeof where, " at %s", ratio);
    note_dial(notes, "bot", where, &result->game, tuned->game_ms);
    note_dial(notes, "GPU", where, &result->render, tuned->render_work_ms);
}

static void note_outcome(const BenchResult *result, Notes *notes)
{
    const Figures *single = &result->modes[MODE_SINGLE].figures;
    double at_best =
        (single->game_ms + single->render_ms) / fmax(single->game_ms, single->render_ms);
    if (result->capped)
        note(notes,
             "The frame rate is capped, by vsync or a limit, so these ratios understate the gain.");
    else if (at_best < 1.25)
        note(notes, "%s takes nearly all of the frame, so overlap can give %.2fx at best.",
             single->game_ms > single->render_ms ? "The game" : "Render", at_best);
    if (!result->capped && result->speedup_vs_queued < 1.05)
        note(notes,
             "One thread that lets the driver queue frames does as well as two here. A second "
             "thread pays when the driver's own work or the swap holds up the first.");
    double slowed = result->modes[MODE_MULTI].figures.game_ms / single->game_ms;
    if (slowed > 1.15 && single->game_ms > 0.25 * single->render_ms && td_usable_cores() > 1)
        note(notes,
             "The game's own work took %.0f%% longer with two threads, so something shared its "
             "core. Two virtual cores may be halves of one real one.",
             100 * (slowed - 1));
    if (result->rounds_speedup.most > 1.3 * result->rounds_speedup.least)
        note(notes, "The rounds differ widely: something else was using the machine.");
}

void bench_notes(const BenchReport *report, Notes *notes)
{
    notes->count = 0;
    if (report->rig->interrupted)
        note(notes, "The bench was stopped early. These figures are of the rounds that it "
                    "finished, so the modes may not have timed the same ticks.");
    note_machine(report, notes);
    for (int i = 0; i < report->point_count; i++)
        note_dials(report->points[i], report->ratios[i], notes);
    if (report->headline)
        note_outcome(report->headline, notes);
}
