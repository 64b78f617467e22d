/* The passes that cover the whole picture: the backdrop before the scene, and bloom after it. */
#ifndef TANDEM_RENDER_SCREEN_PASSES_H
#define TANDEM_RENDER_SCREEN_PASSES_H

#include "gl.h"
#include "lens.h"
#include "world.h"

enum { BLOOM_LEVELS = 8 };

#define FULL_SPREAD 1.6F

typedef struct Backdrop {
    TargetDesc picture; /* each of whose pixels is marched */
    int steps;
    float
        spread; /* the share of the height that has clouds; past 1, their edges are out of sight */
} Backdrop;

typedef struct ScreenPasses {
    GLuint layout;
    GLuint backdrop_program, stretch_program, down_program, up_program, composite_program;
    Target backdrop;
    Target bloom[BLOOM_LEVELS];
} ScreenPasses;

bool td_screen_passes_open(ScreenPasses *passes, TdError *error);
void td_screen_passes_close(ScreenPasses *passes);

void td_march_backdrop(ScreenPasses *passes, const World *world, const Lens *lens,
                       Backdrop backdrop);

/* Stretches the part that has clouds over the output. */
void td_stretch_backdrop(ScreenPasses *passes, const Lens *lens, float spread,
                         const Target *output);

/* Writes the scene, with its bloom, to the output. */
void td_draw_bloom(ScreenPasses *passes, const Target *scene, const Target *output);

#endif
