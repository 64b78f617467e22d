/* The render section's own copy of the scene, which only batches of changes alter. No GL here. */
#ifndef TANDEM_RENDER_WORLD_H
#define TANDEM_RENDER_WORLD_H

#include "changes.h"
#include "mesh.h"

typedef struct Object {
    TdPose from, to;
    TdStyle style;
    uint64_t moved_in; /* the step; in any later one it stands at `to` */
    bool alive;
} Object;

typedef struct World {
    LIST(Object) objects; /* indexed by TdObject */
    LIST(TdEffect) effects;
    LIST(TdLine) lines;
    LIST(TdArc) arcs;
    LIST(TdLamp) lamps;
    MeshVertices meshes[TD_MAX_MESHES];
    Bytes layers[TD_MAX_LAYERS];
    /* These count changes, so that whoever holds a copy on the GPU knows when it is stale. */
    uint64_t mesh_version, layer_versions[TD_MAX_LAYERS];

    uint64_t step;
    double from_seconds, to_seconds;
    float blend;
    TdCamera camera;
    TdFloor floor;
} World;

/* Also readies a zeroed world. */
void td_world_clear(World *world);
void td_world_free(World *world);

void td_world_apply(World *world, const uint8_t *batch, size_t size);

/* The scene's time, the only one that the picture depends on. */
double td_world_seconds(const World *world);

TdPose td_world_pose(const World *world, const Object *object);

/* In units a second of forward time, whichever way the steps run. */
TdVec3 td_world_velocity(const World *world, const Object *object);

#endif
