/* The halos and trails of objects. Halos are most of a crowd's pixels, so they have a budget. */
#include "numbers.h"
#include "strokes.h"

#define TRAIL_RADIUS 0.55F /* of the object's scale */
#define FADING_RINGS 4.0F

enum { RINGS = 32 }; /* from the middle of the picture to its corners */

static float ring_of(const Lens *lens, TdVec2 at)
{
    float x = at.x - lens->size.x / 2;
    float y = at.y - lens->size.y / 2;
    return 2 * RINGS *
           sqrtf((x * x + y * y) / (lens->size.x * lens->size.x + lens->size.y * lens->size.y));
}

/* The ring at which the budget runs out. It moves smoothly as objects do, so nothing flickers. */
static float last_ring(const Lens *lens, const World *world, float budget)
{
    float areas[RINGS + 1] = {0};
    for (size_t i = 0; i < world->objects.count; i++) {
        const Object *object = &world->objects.items[i];
        Projected seen = td_lens_project(lens, object->to.at);
        float ring = ring_of(lens, seen.at);
        float side = 2 * object->style.halo * seen.scale;
        if (object->alive && ring < RINGS) {
            float outer = ring - floorf(ring);
            areas[(int)ring] += side * side * (1 - outer);
            areas[(int)ring + 1] += side * side * outer;
        }
    }
    for (int ring = 0; ring <= RINGS; ring++) {
        if (areas[ring] > budget)
            return (float)ring + budget / areas[ring];
        budget -= areas[ring];
    }
    return INFINITY;
}

static void stroke_trail(Strokes *strokes, const World *world, const Object *object, TdPose pose)
{
    TdVec3 speed = td_world_velocity(world, object);
    float seconds = object->style.trail;
    TdVec3 tail = {pose.at.x - speed.x * seconds, pose.at.y - speed.y * seconds,
                   pose.at.z - speed.z * seconds};
    td_stroke_streak(strokes, pose.at, tail, TRAIL_RADIUS * pose.scale,
                     light_of(object->style.color, 1, 0.3F));
}

void td_stroke_objects(Strokes *strokes, const World *world, float halo_strength, float cover)
{
    const Lens *lens = strokes->lens;
    float last = last_ring(lens, world, cover * lens->size.x * lens->size.y);
    for (size_t i = 0; i < world->objects.count; i++) {
        const Object *object = &world->objects.items[i];
        const TdStyle *style = &object->style;
        if (!object->alive)
            continue;
        TdPose pose = td_world_pose(world, object);
        float share =
            saturate((last - ring_of(lens, td_lens_project(lens, pose.at).at)) / FADING_RINGS);
        if (style->halo > 0 && share > 0)
            td_stroke_spot(strokes, pose.at, style->halo,
                           light_of(style->color, share * halo_strength * (1 + style->flash), 0));
        if (style->trail > 0)
            stroke_trail(strokes, world, object, pose);
    }
}
