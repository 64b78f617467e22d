/* Draws the strokes. They go beneath the meshes, so that no explosion hides a threat. */
#ifndef TANDEM_RENDER_GLOW_PASS_H
#define TANDEM_RENDER_GLOW_PASS_H

#include "gl.h"
#include "grid.h"

enum { GLOW_CALLS = 2 }; /* the most that it needs */

typedef struct GlowDetail {
    GridDetail grid;
    size_t sparks;
    float halo_strength;
    float halo_cover; /* how many windows' worth of pixels the halos may take, and the flashes */
} GlowDetail;

typedef struct GlowPass {
    GLuint program, layout, vertex_buffer, index_buffer;
    Strokes strokes;
    GridNodes nodes;
    size_t indexed_strokes;
} GlowPass;

bool td_glow_pass_open(GlowPass *pass, TdError *error);
void td_glow_pass_close(GlowPass *pass);

void td_glow_pass_prepare(GlowPass *pass, const World *world, const Lens *lens,
                          const GlowDetail *detail);

/* Returns the draw calls that it made, which are at least `calls`. */
int td_glow_pass_draw(const GlowPass *pass, int calls);

#endif
