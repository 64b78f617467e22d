#include "lab/lab.h"

#include "lab/meter.h"
#include "lab/pacer.h"
#include "view/view.h"

#include <tandem/pool.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct Lab {
    LabOptions options;
    LabGuest guest;
    Meter meter;
    Pacer pacer;
    Comparison comparison;
    const FrameSample *latest;
    TdNanos now, summed_at;
};

Lab *lab_create(const LabOptions *options, const TdRenderer *renderer, TdAddress render)
{
    (void)renderer;
    Lab *lab = TD_NEW(Lab, 1);
    lab->options = *options;
    lab->meter.render = render;
    return lab;
}

void lab_destroy(Lab *lab)
{
    free(lab);
}

TdNanos lab_begin_frame(Lab *lab, TdContext *cx, const TdBeginFrame *begin, Recorder *recorder)
{
    lab->now = begin->sent_at;
    lab->latest = meter_begin_frame(&lab->meter, cx, begin, recorder);
    if (lab->latest && !lab->latest->idle)
        comparison_add(&lab->comparison, lab->latest);
    meter_start_game(&lab->meter, td_now());
    return 0;
}

void lab_handle_keys(Lab *lab, const TdInput *input, Dials *dials)
{
    (void)lab;
    if (td_key_pressed(input, TD_KEY_T))
        dials_toggle(dials);
}

void lab_draw(Lab *lab, TdScene *scene, const Dials *dials)
{
    if (lab->now - lab->summed_at > TD_SECOND / 4) {
        comparison_sum_up(&lab->comparison);
        lab->summed_at = lab->now;
    }
    TdCanvas *canvas = td_scene_layer(scene, LAYER_STATUS);
    const Figures *figures = &comparison_side(&lab->comparison, dials->threads)->figures;
    if (!lab->options.hide_status)
        td_canvas_printf(canvas, (TdVec2){td_canvas_size(canvas).x - 20, 30},
                         (TdTextStyle){.align = TD_ALIGN_RIGHT},
                         "%d threads  frame %.1f  game %.1f  render %.1f", dials->threads,
                         figures->frame_ms, figures->game_ms, figures->render_ms);
}

void lab_end_frame(Lab *lab, TdContext *cx, LabFrame frame)
{
    (void)cx;
    meter_end_frame(&lab->meter, frame.ticks, frame.idle);
}

void lab_set_guest(Lab *lab, LabGuest guest)
{
    lab->guest = guest;
}

float lab_covered_height(const Lab *lab)
{
    (void)lab;
    return 0;
}

bool lab_spare_a_core(void)
{
    char workers[16];
    int cores = td_usable_cores();
    snprintf(workers, sizeof workers, "%d", cores > 2 ? cores - 1 : 1);
    return !getenv("LP_NUM_THREADS") && setenv("LP_NUM_THREADS", workers, 0) == 0;
}
