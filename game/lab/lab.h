/* Times the frames of a run, paces them, records their timings and draws them. The stage calls:
 *
 *     delay = lab_begin_frame(...);     when render asks for a frame
 *     lab_handle_keys(...);             when the input has come, `delay` later
 *     lab_draw(...);                    after the ticks
 *     lab_end_frame(...);               just before the frame is submitted
 */
#ifndef LAB_LAB_H
#define LAB_LAB_H

#include "lab/comparison.h"
#include "lab/dials.h"
#include "record/recorder.h"

#include <tandem/input.h>
#include <tandem/render.h>

typedef struct Lab Lab;

typedef enum { OVERLAY_OFF, OVERLAY_COMPACT, OVERLAY_FULL, OVERLAY_COUNT } Overlay;

typedef struct LabOptions {
    Overlay overlay;
    bool hide_status; /* the HUD's line of mode and times */
    FrameLog *log;    /* if set, every frame is added to it */
} LabOptions;

typedef struct LabFrame {
    uint32_t ticks; /* simulated or played in this frame */
    bool idle;      /* it waited for the user, so its length says nothing */
} LabFrame;

/* The renderer gives only its name, and may be NULL. */
Lab *lab_create(const LabOptions *options, const TdRenderer *renderer, TdAddress render);
void lab_destroy(Lab *lab);

/* Returns how long to wait before asking for input. `recorder` is NULL while none is recording. */
TdNanos lab_begin_frame(Lab *lab, TdContext *cx, const TdBeginFrame *begin, Recorder *recorder,
                        bool pacing);

/* T, Tab, and the keys that freeze the overlay and turn the dials. */
void lab_handle_keys(Lab *lab, const TdInput *input, Dials *dials);

/* Draws LAYER_STATUS and LAYER_OVERLAY. */
void lab_draw(Lab *lab, TdScene *scene, const Dials *dials);

void lab_end_frame(Lab *lab, LabFrame frame);

/* For a screen that has keys or controls of its own. Set it in every frame. */
typedef struct LabGuest {
    bool keeps_keys; /* F and the dials' keys then work only with Ctrl */
    float caption;   /* canvas units above the overlay that are cleared for a caption */
    float floor;     /* canvas units at the bottom that the overlay leaves free */
} LabGuest;

void lab_set_guest(Lab *lab, LabGuest guest);

/* The canvas units that the full overlay and the caption take above the floor. */
float lab_covered_height(const Lab *lab);

/* --- For the showcase and the bench --- */

Overlay lab_overlay(const Lab *lab);
void lab_show_overlay(Lab *lab, Overlay overlay);
bool lab_frozen(const Lab *lab);

/* The frame that became complete when this one began, or NULL. */
const FrameSample *lab_latest(const Lab *lab);
const Comparison *lab_comparison(const Lab *lab);

/* Call it before any window opens. A software renderer's threads take every core, and the game then
 * has none to overlap on. Unless the user has set LP_NUM_THREADS, this leaves it one, and returns
 * true. It changes nothing for a GPU. */
bool lab_spare_a_core(void);

#endif
