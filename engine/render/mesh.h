/* Reads Wavefront OBJ into flat-shaded triangles that know where their face's edges are. */
#ifndef TANDEM_RENDER_MESH_H
#define TANDEM_RENDER_MESH_H

#include "list.h"

enum { MAX_MESH_TEXT = 4 << 20, MAX_FACE_CORNERS = 64 };

typedef struct MeshVertex {
    float position[3];
    float normal[3];
    float light;    /* 1 on a face that shines by itself */
    float edges[3]; /* falls to 0 at each side of the triangle, unless that is only a diagonal */
} MeshVertex;

typedef LIST(MeshVertex) MeshVertices;

/* Appends to `vertices`, which the caller frees even after a failure. */
bool td_mesh_parse(const char *obj, MeshVertices *vertices, TdError *error);

#endif
