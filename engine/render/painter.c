#include "painter.h"

#include "flat_pass.h"
#include "glow_pass.h"
#include "mesh_pass.h"
#include "numbers.h"
#include "screen_passes.h"

enum { SMALL_CROWD = 30, LARGE_CROWD = 110 }; /* objects */
enum { STEPS_TO_COVER = 40 };

typedef struct Level {
    bool bloom;
    bool frugal; /* made for a software renderer */
    int samples;
    GlowDetail glow;
    int plain_steps;   /* of the plain backdrop; with none, it is one colour */
    int backdrop_rows; /* at most */
} Level;

/* At low, the backdrop is so small that a software renderer's time can be set step by step. */
static const Level levels[] = {
    [TD_QUALITY_LOW] =
        {.glow = {.grid.bends = 1, .sparks = 600, .halo_strength = 0.46F, .halo_cover = 0.24F},
         .frugal = true,
         .backdrop_rows = 90},
    [TD_QUALITY_MEDIUM] =
        {.bloom = true,
         .glow = {.grid.bends = 3, .sparks = 6000, .halo_strength = 0.2F, .halo_cover = 2},
         .plain_steps = 4,
         .backdrop_rows = 540},
    [TD_QUALITY_HIGH] =
        {.bloom = true,
         .samples = 4,
         .glow = {.grid.bends = 4, .sparks = 24000, .halo_strength = 0.2F, .halo_cover = 8},
         .plain_steps = 8,
         .backdrop_rows = 1080},
};

struct Painter {
    Lens lens;
    GlowPass glow;
    MeshPass meshes;
    FlatPass flat;
    ScreenPasses screen;
    Target scene, resolved;
};

Painter *td_painter_create(TdError *error)
{
    Painter *painter = TD_NEW(Painter, 1);
    if (td_glow_pass_open(&painter->glow, error) && td_mesh_pass_open(&painter->meshes, error) &&
        td_flat_pass_open(&painter->flat, error) && td_screen_passes_open(&painter->screen, error))
        return painter;
    td_painter_destroy(painter);
    return NULL;
}

void td_painter_destroy(Painter *painter)
{
    td_glow_pass_close(&painter->glow);
    td_mesh_pass_close(&painter->meshes);
    td_flat_pass_close(&painter->flat);
    td_screen_passes_close(&painter->screen);
    td_target_free(&painter->scene);
    td_target_free(&painter->resolved);
    free(painter);
}

static TdSize shrink_to_rows(TdSize size, int rows)
{
    if (size.height <= rows)
        return size;
    return (TdSize){(size.width * rows + size.height - 1) / size.height, rows};
}

static Backdrop plan_backdrop(const World *world, const Level *level, int steps, TdSize size)
{
    Backdrop backdrop = {.steps = steps, .spread = FULL_SPREAD};
    int rows = level->backdrop_rows;
    if (!steps && world->floor.haze.a) {
        backdrop.steps = level->plain_steps;
        rows /= 4;
    }
    /* Covering the window costs a software renderer as much as many steps. So that the time can be
     * set finely from zero, the clouds start as a thin band and widen with each step. */
    if (level->frugal)
        backdrop.spread = lesser((float)steps / STEPS_TO_COVER, FULL_SPREAD);
    backdrop.picture = (TargetDesc){.size = shrink_to_rows(size, rows),
                                    .format = level->bloom ? GL_RGBA16F : GL_RGBA8};
    return backdrop;
}

static void paint_backdrop(Painter *painter, const World *world, Backdrop backdrop,
                           const Target *target)
{
    if (backdrop.steps)
        td_march_backdrop(&painter->screen, world, &painter->lens, backdrop);
    if (!backdrop.steps || backdrop.spread < 1) {
        TdColor sky = world->floor.sky;
        td_target_use(target);
        glClearColor((float)sky.r / 255, (float)sky.g / 255, (float)sky.b / 255, 1);
        glClear(GL_COLOR_BUFFER_BIT);
    }
    if (backdrop.steps)
        td_stretch_backdrop(&painter->screen, &painter->lens, backdrop.spread, target);
}

/* Every shader multiplies its alpha in, and glows have none, so one blend function serves all. */
static void blend_over(void)
{
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

static size_t count_objects(const World *world)
{
    size_t count = 0;
    for (size_t i = 0; i < world->objects.count; i++)
        count += world->objects.items[i].alive;
    return count;
}

/* A crowd takes time to draw, and hides the floor anyway, so the glows make way for it. */
static GlowDetail in_crowd(GlowDetail detail, size_t objects)
{
    float crowding = saturate(((float)objects - SMALL_CROWD) / (LARGE_CROWD - SMALL_CROWD));
    detail.halo_cover *= mix(1, 0.08F, crowding);
    detail.sparks = (size_t)((float)detail.sparks * mix(1, 0.35F, crowding));
    detail.grid.hairlines = crowding > 0.5F;
    return detail;
}

static int paint_scene(Painter *painter, const World *world, const Level *level, int calls)
{
    const Lens *lens = &painter->lens;
    int for_meshes = calls > GLOW_CALLS ? calls - GLOW_CALLS : 0;
    int made = td_mesh_pass_prepare(&painter->meshes, world, lens, for_meshes);
    GlowDetail detail = level->frugal ? in_crowd(level->glow, count_objects(world)) : level->glow;
    td_glow_pass_prepare(&painter->glow, world, lens, &detail);
    blend_over();
    made += td_glow_pass_draw(&painter->glow, calls - made);
    td_mesh_pass_draw(&painter->meshes, lens, for_meshes, level->samples > 0);
    return made;
}

static void paint_bloom(Painter *painter, const Target *output)
{
    const Target *scene = &painter->scene;
    if (scene->desc.samples) {
        td_target_ensure(&painter->resolved,
                         (TargetDesc){.size = scene->desc.size, .format = scene->desc.format});
        td_target_resolve(scene, &painter->resolved);
        scene = &painter->resolved;
    }
    td_draw_bloom(&painter->screen, scene, output);
}

int td_paint(Painter *painter, const World *world, const TdRenderSettings *settings,
             const Target *output)
{
    const Level *level = &levels[settings->quality];
    TdSize size = output->desc.size;
    td_lens_focus(&painter->lens, world->camera, size);
    int open_rows = td_flat_pass_prepare(&painter->flat, world, size);
    if (!level->bloom) /* which would show what is left out */
        painter->lens.open_rows = (float)open_rows;
    if (level->bloom)
        td_target_ensure(&painter->scene, (TargetDesc){size, GL_RGBA16F, level->samples});

    paint_backdrop(painter, world, plan_backdrop(world, level, settings->backdrop_steps, size),
                   level->bloom ? &painter->scene : output);
    int calls = paint_scene(painter, world, level, settings->draw_calls);
    if (level->bloom)
        paint_bloom(painter, output);
    blend_over();
    td_flat_pass_draw(&painter->flat);
    return calls;
}
