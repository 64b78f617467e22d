/* A camera and a window, worked out for projecting many points. */
#ifndef TANDEM_RENDER_LENS_H
#define TANDEM_RENDER_LENS_H

#include <tandem/scene.h>

#include <cglm/types.h>

#define NEAREST_DEPTH 0.5F

typedef struct Lens {
    mat4 to_clip;
    TdVec3 eye;
    TdVec2 size;     /* in pixels */
    float open_rows; /* from the top; what lies below them need not be drawn */
    float focal;     /* pixels that a unit covers at a depth of one */
    float sine, cosine;
} Lens;

typedef struct Projected {
    TdVec2 at;   /* pixels from the top left corner */
    float scale; /* pixels to a unit there; 0 behind the camera */
} Projected;

typedef struct Bounds {
    TdVec2 low, high;
} Bounds;

void td_lens_focus(Lens *lens, TdCamera camera, TdSize window);

/* Holds all that shows of the level plane at a height. */
Bounds td_lens_bounds(const Lens *lens, float height);

static inline Projected td_lens_project(const Lens *lens, TdVec3 point)
{
    float x = point.x - lens->eye.x;
    float y = point.y - lens->eye.y;
    float z = point.z - lens->eye.z;
    float depth = y * lens->sine - z * lens->cosine;
    float up = y * lens->cosine + z * lens->sine;
    float scale = depth > NEAREST_DEPTH ? lens->focal / depth : 0;
    return (Projected){{lens->size.x / 2 + x * scale, lens->size.y / 2 - up * scale}, scale};
}

#endif
