/* Draws the strokes: effects after the meshes, and the rest, which lie on the floor, before. */
#ifndef TANDEM_RENDER_GLOW_PASS_H
#define TANDEM_RENDER_GLOW_PASS_H

#include "gl.h"
#include "grid.h"

enum { GLOW_CALLS = 3 }; /* the fewest that it takes */

typedef struct GlowDetail {
    GridDetail grid;
    size_t sparks;
    float halo_strength;
    float halo_cover; /* how many windows' worth of pixels the halos may take */
} GlowDetail;

typedef struct GlowPass {
    GLuint program, layout, vertex_buffer, index_buffer;
    Strokes strokes;
    GridNodes nodes;
    size_t floor_strokes, indexed_strokes;
} GlowPass;

bool td_glow_pass_open(GlowPass *pass, TdError *error);
void td_glow_pass_close(GlowPass *pass);

void td_glow_pass_prepare(GlowPass *pass, const World *world, const Lens *lens,
                          const GlowDetail *detail);

/* Each returns the draw calls that it made: for the floor, at least `calls`. */
int td_glow_pass_draw_floor(const GlowPass *pass, int calls);
int td_glow_pass_draw_air(const GlowPass *pass);

#endif
