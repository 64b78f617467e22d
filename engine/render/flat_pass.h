/* Draws the canvases. Each keeps its quads on the GPU until it changes or the window does. */
#ifndef TANDEM_RENDER_FLAT_PASS_H
#define TANDEM_RENDER_FLAT_PASS_H

#include "flatten.h"
#include "gl.h"
#include "world.h"

typedef struct FlatLayer {
    GLuint layout, vertex_buffer;
    uint64_t version; /* 0 when stale */
    Flat flat;
} FlatLayer;

typedef struct FlatPass {
    GLuint program, panel_program, texture, index_buffer;
    size_t indexed_quads;
    TdSize window;
    Atlas *atlas;
    FlatLayer layers[TD_MAX_LAYERS];
} FlatPass;

bool td_flat_pass_open(FlatPass *pass, TdError *error);
void td_flat_pass_close(FlatPass *pass);

/* Call it before anything is drawn: changing a texture makes some drivers finish what is queued.
 * Returns how many of the window's rows, from the top, leave the scene in sight. */
int td_flat_pass_prepare(FlatPass *pass, const World *world, TdSize window);
void td_flat_pass_draw(const FlatPass *pass);

#endif
