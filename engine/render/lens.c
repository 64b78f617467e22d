#include "lens.h"

#include "numbers.h"

#include <cglm/cglm.h>

void td_lens_focus(Lens *lens, TdCamera camera, TdSize window)
{
    lens->sine = sinf(camera.tilt);
    lens->cosine = cosf(camera.tilt);
    lens->size = (TdVec2){greater((float)window.width, 1), greater((float)window.height, 1)};
    lens->open_rows = lens->size.y;
    lens->focal = lens->size.y / 2 / tanf(camera.field_of_view / 2);
    lens->eye = (TdVec3){camera.target.x, camera.target.y - camera.distance * lens->sine,
                         camera.distance * lens->cosine};

    mat4 view;
    mat4 projection;
    glm_look((vec3){lens->eye.x, lens->eye.y, lens->eye.z}, (vec3){0, lens->sine, -lens->cosine},
             (vec3){0, lens->cosine, lens->sine}, view);
    glm_perspective(camera.field_of_view, lens->size.x / lens->size.y, camera.distance / 4,
                    camera.distance * 8, projection);
    glm_mat4_mul(projection, view, lens->to_clip);
}

static TdVec2 unproject(const Lens *lens, TdVec2 pixel, float height)
{
    float right = (pixel.x - lens->size.x / 2) / lens->focal;
    float up = (lens->size.y / 2 - pixel.y) / lens->focal;
    /* A ray at or above the horizon is bent down to meet the plane far away. */
    float descent = greater(lens->cosine - up * lens->sine, 0.05F);
    float depth = (lens->eye.z - height) / descent;
    return (TdVec2){lens->eye.x + right * depth,
                    lens->eye.y + (lens->sine + up * lens->cosine) * depth};
}

Bounds td_lens_bounds(const Lens *lens, float height)
{
    TdVec2 far_left = unproject(lens, (TdVec2){0, 0}, height);
    TdVec2 far_right = unproject(lens, (TdVec2){lens->size.x, 0}, height);
    TdVec2 near = unproject(lens, (TdVec2){0, lens->open_rows}, height);
    return (Bounds){{far_left.x, near.y}, far_right};
}

TdVec2 td_camera_project(TdCamera camera, TdSize window, TdVec3 point)
{
    Lens lens;
    td_lens_focus(&lens, camera, window);
    return td_lens_project(&lens, point).at;
}

TdVec2 td_camera_ground(TdCamera camera, TdSize window, TdVec2 pixel)
{
    Lens lens;
    td_lens_focus(&lens, camera, window);
    return unproject(&lens, pixel, 0);
}
