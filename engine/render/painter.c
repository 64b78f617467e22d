#include "painter.h"

#include "flat_pass.h"
#include "glow_pass.h"
#include "mesh_pass.h"
#include "numbers.h"
#include "screen_passes.h"

enum { SMALL_CROWD = 80, LARGE_CROWD = 200 }; /* objects in sight */

typedef struct Level {
    bool bloom;
    bool spares_crowds;
    int samples;
    GlowDetail glow;
    int plain_steps;   /* of the plain backdrop; with none, it is one colour */
    int backdrop_rows; /* at most */
} Level;

/* At low, the backdrop is so small that a software renderer's time can be set step by step. */
static const Level levels[] = {
    [TD_QUALITY_LOW] =
        {.glow = {.grid.bends = 2, .sparks = 1100, .halo_strength = 0.46F, .halo_cover = 0.4F},
         .spares_crowds = true,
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

static void paint_backdrop(Painter *painter, const World *world, const Level *level, int steps,
                           const Target *target)
{
    TdColor sky = world->floor.sky;
    if (!steps && (!level->plain_steps || !world->floor.haze.a)) {
        td_target_use(target);
        glClearColor((float)sky.r / 255, (float)sky.g / 255, (float)sky.b / 255, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        return;
    }
    int rows = steps ? level->backdrop_rows : level->backdrop_rows / 4;
    TargetDesc desc = {.size = shrink_to_rows(target->desc.size, rows),
                       .format = level->bloom ? GL_RGBA16F : GL_RGBA8};
    td_draw_backdrop(&painter->screen, world, &painter->lens, desc,
                     steps ? steps : level->plain_steps, target);
}

/* Every shader multiplies its alpha in, and glows have none, so one blend function serves all. */
static void blend_over(void)
{
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

/* A crowd takes time to draw, and hides the floor anyway, so the glows make way for it. */
static GlowDetail in_crowd(GlowDetail detail, size_t objects)
{
    float crowding = saturate(((float)objects - SMALL_CROWD) / (LARGE_CROWD - SMALL_CROWD));
    detail.halo_cover *= mix(1, 0.1F, crowding);
    detail.sparks = (size_t)((float)detail.sparks * mix(1, 0.4F, crowding));
    if (crowding > 0.5F)
        detail.grid = (GridDetail){.bends = 1, .hairlines = true};
    return detail;
}

static int paint_scene(Painter *painter, const World *world, const Level *level, int calls)
{
    const Lens *lens = &painter->lens;
    int for_meshes = calls > GLOW_CALLS ? calls - GLOW_CALLS : 0;
    int made = td_mesh_pass_prepare(&painter->meshes, world, lens, for_meshes);
    GlowDetail detail =
        level->spares_crowds ? in_crowd(level->glow, painter->meshes.instance_count) : level->glow;
    td_glow_pass_prepare(&painter->glow, world, lens, &detail);
    blend_over();
    made += td_glow_pass_draw_floor(&painter->glow, calls - made - 1);
    td_mesh_pass_draw(&painter->meshes, lens, for_meshes, level->samples > 0);
    return made + td_glow_pass_draw_air(&painter->glow);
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
    td_flat_pass_prepare(&painter->flat, world, size);
    if (level->bloom)
        td_target_ensure(&painter->scene, (TargetDesc){size, GL_RGBA16F, level->samples});

    paint_backdrop(painter, world, level, settings->backdrop_steps,
                   level->bloom ? &painter->scene : output);
    int calls = paint_scene(painter, world, level, settings->draw_calls);
    if (level->bloom)
        paint_bloom(painter, output);
    blend_over();
    td_flat_pass_draw(&painter->flat);
    return calls;
}
