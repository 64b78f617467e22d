#include "painter.h"

#include "flat_pass.h"
#include "glow_pass.h"
#include "mesh_pass.h"
#include "screen_passes.h"

typedef struct Level {
    bool bloom;
    int samples;
    int grid_bends;
    size_t sparks;
    int plain_steps;   /* of the plain backdrop; with none, it is one colour */
    int backdrop_rows; /* at most */
} Level;

/* At low, the backdrop is so small that a software renderer's time can be set step by step. */
static const Level levels[] = {
    [TD_QUALITY_LOW] = {.grid_bends = 1, .sparks = 1200, .backdrop_rows = 90},
    [TD_QUALITY_MEDIUM] = {true, 0, 2, 6000, 4, 360},
    [TD_QUALITY_HIGH] = {true, 4, 3, 24000, 8, 1080},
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
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        return;
    }
    int rows = steps ? level->backdrop_rows : level->backdrop_rows / 4;
    TargetDesc desc = {.size = shrink_to_rows(target->desc.size, rows),
                       .format = level->bloom ? GL_RGBA16F : GL_RGBA8};
    td_draw_backdrop(&painter->screen, world, &painter->lens, desc,
                     steps ? steps : level->plain_steps, target);
    glClear(GL_DEPTH_BUFFER_BIT);
}

/* Every shader multiplies its alpha in, and glows have none, so one blend function serves all. */
static void blend_over(void)
{
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

static int paint_scene(Painter *painter, const World *world, const Level *level, int calls)
{
    const Lens *lens = &painter->lens;
    int for_meshes = calls > 2 ? calls - 2 : 0;
    int made = td_mesh_pass_prepare(&painter->meshes, world, lens, for_meshes);
    td_glow_pass_prepare(&painter->glow, world, lens, level->grid_bends, level->sparks);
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
        td_target_ensure(&painter->scene, (TargetDesc){size, GL_RGBA16F, true, level->samples});

    paint_backdrop(painter, world, level, settings->backdrop_steps,
                   level->bloom ? &painter->scene : output);
    int calls = paint_scene(painter, world, level, settings->draw_calls);
    if (level->bloom)
        paint_bloom(painter, output);
    blend_over();
    td_flat_pass_draw(&painter->flat);
    return calls;
}
