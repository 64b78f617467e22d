#include "glow_pass.h"

#include "numbers.h"

#include <string.h>

#define HALO_STRENGTH 0.36F

bool td_glow_pass_open(GlowPass *pass, TdError *error)
{
    glGenVertexArrays(1, &pass->layout);
    glGenBuffers(1, &pass->vertex_buffer);
    glGenBuffers(1, &pass->index_buffer);
    glBindVertexArray(pass->layout);
    glBindBuffer(GL_ARRAY_BUFFER, pass->vertex_buffer);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, pass->index_buffer);
    td_gl_attribute(0, 2, GL_FLOAT, sizeof(StrokeVertex), offsetof(StrokeVertex, at));
    td_gl_attribute(1, 3, GL_FLOAT, sizeof(StrokeVertex), offsetof(StrokeVertex, shape));
    td_gl_attribute(2, 4, GL_UNSIGNED_BYTE, sizeof(StrokeVertex), offsetof(StrokeVertex, light));
    pass->program = td_gl_program("glow.vert", "glow.frag", error);
    return pass->program != 0;
}

void td_glow_pass_close(GlowPass *pass)
{
    glDeleteProgram(pass->program);
    glDeleteVertexArrays(1, &pass->layout);
    glDeleteBuffers(1, &pass->vertex_buffer);
    glDeleteBuffers(1, &pass->index_buffer);
    free(pass->strokes.vertices.items);
    free(pass->nodes.items);
}

static void stroke_halo_and_trail(Strokes *strokes, const World *world, const Object *object)
{
    const TdStyle *style = &object->style;
    TdPose pose = td_world_pose(world, object);
    if (style->halo > 0)
        td_stroke_spot(strokes, pose.at, style->halo,
                       light_of(style->color, HALO_STRENGTH * (1 + style->flash), 0));
    if (style->trail > 0) {
        TdVec3 speed = td_world_velocity(world, object);
        TdVec3 tail = {pose.at.x - speed.x * style->trail, pose.at.y - speed.y * style->trail,
                       pose.at.z - speed.z * style->trail};
        td_stroke_streak(strokes, pose.at, tail, 0.55F * pose.scale,
                         light_of(style->color, 1, 0.3F));
    }
}

static void upload(GlowPass *pass)
{
    size_t count = pass->strokes.vertices.count / 4;
    glBindVertexArray(pass->layout);
    glBindBuffer(GL_ARRAY_BUFFER, pass->vertex_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)LIST_BYTES(pass->strokes.vertices),
                 pass->strokes.vertices.items, GL_STREAM_DRAW);
    if (count > pass->indexed_strokes) {
        pass->indexed_strokes = 2 * count;
        td_gl_quad_indices(pass->indexed_strokes);
    }
}

void td_glow_pass_prepare(GlowPass *pass, const World *world, const Lens *lens, int grid_bends,
                          size_t spark_budget)
{
    Strokes *strokes = &pass->strokes;
    strokes->lens = lens;
    /* The first stroke covers no pixel. It gives a draw call something to draw when there are
     * more calls than strokes. */
    strokes->vertices.count = 0;
    memset(LIST_EXTEND(strokes->vertices, 4), 0, 4 * sizeof(StrokeVertex));

    if (world->floor.haze.a)
        td_stroke_stars(strokes);
    td_stroke_grid(strokes, world, &pass->nodes, grid_bends);
    for (size_t i = 0; i < world->objects.count; i++)
        if (world->objects.items[i].alive)
            stroke_halo_and_trail(strokes, world, &world->objects.items[i]);

    for (size_t i = 0; i < world->lines.count; i++)
        td_stroke_line(strokes, &world->lines.items[i]);
    for (size_t i = 0; i < world->arcs.count; i++)
        td_stroke_arc(strokes, &world->arcs.items[i]);
    pass->floor_strokes = strokes->vertices.count / 4;
    td_stroke_effects(strokes, world, spark_budget);
    upload(pass);
}

static int draw(const GlowPass *pass, size_t first, size_t count, size_t calls)
{
    const Lens *lens = pass->strokes.lens;
    glUseProgram(pass->program);
    glBindVertexArray(pass->layout);
    GLint pixel = glGetUniformLocation(pass->program, "pixel");
    glUniform2f(pixel, 2 / lens->size.x, 2 / lens->size.y);
    for (size_t call = 0; call < calls; call++) {
        size_t begin = count * call / calls;
        size_t end = count * (call + 1) / calls;
        if (end > begin)
            td_gl_draw_quads(first + begin, end - begin);
        else
            td_gl_draw_quads(0, 1);
    }
    return (int)calls;
}

int td_glow_pass_draw_floor(const GlowPass *pass, int calls)
{
    return draw(pass, 0, pass->floor_strokes, calls > 1 ? (size_t)calls : 1);
}

int td_glow_pass_draw_air(const GlowPass *pass)
{
    return draw(pass, pass->floor_strokes, pass->strokes.vertices.count / 4 - pass->floor_strokes,
                1);
}
