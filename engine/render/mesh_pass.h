/* Draws the objects in sight, with one instanced call for each mesh. */
#ifndef TANDEM_RENDER_MESH_PASS_H
#define TANDEM_RENDER_MESH_PASS_H

#include "gl.h"
#include "lens.h"
#include "world.h"

typedef struct Instance {
    float place[4];
    float turn[4];
    TdColor tint;
    float look[2];
} Instance;

typedef struct MeshBatch {
    GLint first_vertex;
    GLsizei vertex_count;
    float radius;
    LIST(Instance) instances;
} MeshBatch;

typedef struct MeshPass {
    GLuint program, layout, vertex_buffer, instance_buffer;
    uint64_t mesh_version;
    MeshBatch batches[TD_MAX_MESHES];
    size_t instance_count;
} MeshPass;

bool td_mesh_pass_open(MeshPass *pass, TdError *error);
void td_mesh_pass_close(MeshPass *pass);

/* Culls and uploads. Returns the draw calls it will make: up to `calls`, or one for each mesh. */
int td_mesh_pass_prepare(MeshPass *pass, const World *world, const Lens *lens, int calls);
void td_mesh_pass_draw(const MeshPass *pass, const Lens *lens, int calls, bool multisampled);

#endif
