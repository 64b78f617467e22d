#include "flat_pass.h"

static void open_layer(FlatLayer *layer, GLuint index_buffer)
{
    glGenVertexArrays(1, &layer->layout);
    glGenBuffers(1, &layer->vertex_buffer);
    glBindVertexArray(layer->layout);
    glBindBuffer(GL_ARRAY_BUFFER, layer->vertex_buffer);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, index_buffer);
    td_gl_attribute(0, 2, GL_FLOAT, sizeof(FlatVertex), offsetof(FlatVertex, at));
    td_gl_attribute(1, 2, GL_FLOAT, sizeof(FlatVertex), offsetof(FlatVertex, uv));
    td_gl_attribute(2, 4, GL_UNSIGNED_BYTE, sizeof(FlatVertex), offsetof(FlatVertex, color));
}

bool td_flat_pass_open(FlatPass *pass, TdError *error)
{
    pass->atlas = td_atlas_create();
    glGenTextures(1, &pass->texture);
    glBindTexture(GL_TEXTURE_2D, pass->texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, ATLAS_SIZE, ATLAS_SIZE, 0, GL_RED, GL_UNSIGNED_BYTE,
                 NULL);
    glGenBuffers(1, &pass->index_buffer);
    for (int i = 0; i < TD_MAX_LAYERS; i++)
        open_layer(&pass->layers[i], pass->index_buffer);
    pass->program = td_gl_program("flat.vert", "flat.frag", error);
    pass->panel_program = td_gl_program("flat.vert", "panel.frag", error);
    return pass->program && pass->panel_program;
}

void td_flat_pass_close(FlatPass *pass)
{
    for (FlatLayer *layer = pass->layers; layer < pass->layers + TD_MAX_LAYERS; layer++) {
        glDeleteVertexArrays(1, &layer->layout);
        glDeleteBuffers(1, &layer->vertex_buffer);
        free(layer->flat.vertices.items);
        free(layer->flat.panels.items);
    }
    glDeleteProgram(pass->program);
    glDeleteProgram(pass->panel_program);
    glDeleteTextures(1, &pass->texture);
    glDeleteBuffers(1, &pass->index_buffer);
    free(pass->atlas);
}

static void rebuild(FlatPass *pass, FlatLayer *layer, const Bytes *marks)
{
    td_flatten(&layer->flat, marks, pass->window, pass->atlas);
    glBindVertexArray(layer->layout);
    glBindBuffer(GL_ARRAY_BUFFER, layer->vertex_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)LIST_BYTES(layer->flat.vertices),
                 layer->flat.vertices.items, GL_DYNAMIC_DRAW);
    size_t quads = layer->flat.vertices.count / 4;
    if (quads > pass->indexed_quads) {
        pass->indexed_quads = 2 * quads;
        td_gl_quad_indices(pass->indexed_quads);
    }
}

static void rebuild_layers(FlatPass *pass, const World *world, bool all)
{
    for (int i = 0; i < TD_MAX_LAYERS; i++) {
        if (all || pass->layers[i].version != world->layer_versions[i])
            rebuild(pass, &pass->layers[i], &world->layers[i]);
        pass->layers[i].version = world->layer_versions[i];
    }
}

static void upload_new_glyphs(FlatPass *pass)
{
    Atlas *atlas = pass->atlas;
    if (atlas->dirty_top >= atlas->dirty_bottom)
        return;
    glBindTexture(GL_TEXTURE_2D, pass->texture);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, atlas->dirty_top, ATLAS_SIZE,
                    atlas->dirty_bottom - atlas->dirty_top, GL_RED, GL_UNSIGNED_BYTE,
                    atlas->pixels[atlas->dirty_top]);
    atlas->dirty_top = ATLAS_SIZE;
    atlas->dirty_bottom = 0;
}

int td_flat_pass_prepare(FlatPass *pass, const World *world, TdSize window)
{
    bool resized = window.width != pass->window.width || window.height != pass->window.height;
    pass->window = window;
    pass->atlas->full = false;
    rebuild_layers(pass, world, resized);
    if (pass->atlas->full) {
        td_atlas_reset(pass->atlas);
        rebuild_layers(pass, world, true);
    }
    upload_new_glyphs(pass);
    int rows = window.height;
    for (int i = 0; i < TD_MAX_LAYERS; i++)
        if (rows > pass->layers[i].flat.open_rows)
            rows = pass->layers[i].flat.open_rows;
    return rows;
}

static void draw_run(GLuint program, size_t first, size_t end)
{
    if (first == end)
        return;
    glUseProgram(program);
    td_gl_draw_quads(first, end - first);
}

/* Filtering is a large part of what text costs a software renderer, and few glyphs need it. */
static void bind_atlas(const FlatPass *pass)
{
    GLint filter = GL_NEAREST;
    for (const FlatLayer *layer = pass->layers; layer < pass->layers + TD_MAX_LAYERS; layer++)
        filter = layer->flat.stretches ? GL_LINEAR : filter;
    glBindTexture(GL_TEXTURE_2D, pass->texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
}

void td_flat_pass_draw(const FlatPass *pass)
{
    const GLuint programs[] = {pass->program, pass->panel_program};
    for (size_t i = 0; i < TD_COUNT(programs); i++) {
        glUseProgram(programs[i]);
        glUniform2f(glGetUniformLocation(programs[i], "pixel"), 2 / (float)pass->window.width,
                    2 / (float)pass->window.height);
    }
    bind_atlas(pass);
    for (const FlatLayer *layer = pass->layers; layer < pass->layers + TD_MAX_LAYERS; layer++) {
        size_t next = 0;
        glBindVertexArray(layer->layout);
        for (size_t i = 0; i < layer->flat.panels.count; i++) {
            Panel panel = layer->flat.panels.items[i];
            draw_run(pass->program, next, panel.quad);
            next = panel.quad + 1;
            if (panel.opaque)
                glDisable(GL_BLEND);
            draw_run(pass->panel_program, panel.quad, next);
            glEnable(GL_BLEND);
        }
        draw_run(pass->program, next, layer->flat.vertices.count / 4);
    }
}
