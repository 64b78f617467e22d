/* Flat marks that follow things in the arena. */
#include "view/frame.h"

enum { LABEL_TICKS = 50, MOST_LABELS = 14, MOST_IN_A_CROWD = 5 };

static TdVec2 on_canvas(const Frame *frame, TdVec2 pixel)
{
    float scale = td_canvas_scale(frame->window);
    return (TdVec2){pixel.x / scale, pixel.y / scale};
}

static TdVec2 over(const Frame *frame, TdVec2 point)
{
    return on_canvas(frame, td_camera_project(frame->camera, frame->window, raised(point, 0)));
}

/* Returns whether the event has a label. */
static bool draw_label(const Frame *frame, const Event *event, float age)
{
    bool kill = event->type == EVENT_SHOT_KILL || event->type == EVENT_BEAM_KILL;
    const char *name = event->type == EVENT_PICKUP ? look_of(event->kind)->label : NULL;
    if (!name && !(kill && event->value > 0))
        return false;
    TdVec2 at = over(frame, point_of(event->x, event->y));
    at.y -= 16 + 26 * age * (2 - age);
    uint32_t rgb = name                             ? look_of(event->kind)->rgb
                   : event->type == EVENT_BEAM_KILL ? COLOR_GOLD
                                                    : COLOR_DIM_TEXT;
    TdTextStyle style = {.size = event->type == EVENT_SHOT_KILL ? 14 : 17,
                         .color = td_rgba(rgb, 2.5F * (1 - age)),
                         .font = TD_FONT_BOLD,
                         .align = TD_ALIGN_CENTER};
    TdCanvas *canvas = td_scene_layer(frame->scene, LAYER_LABELS);
    if (name)
        td_canvas_text(canvas, at, style, name);
    else
        td_canvas_printf(canvas, at, style, "%d", (int)event->value);
    return true;
}

void labels_draw(const Frame *frame)
{
    int most = is_crowded(frame) ? MOST_IN_A_CROWD : MOST_LABELS;
    int labels = 0;
    for (int back = 0; back < LABEL_TICKS; back++) {
        const Moment *moment = history_at(frame->history, (int64_t)ceil(frame->now) - back);
        for (uint32_t i = 0; moment && i < moment->event_count && labels < most; i++)
            labels += draw_label(frame, &moment->events[i],
                                 ticks_since(moment->tick, frame->now) / LABEL_TICKS);
    }
}

/* Four strokes that point at a place. */
static void draw_cross(TdCanvas *canvas, TdVec2 at, float inner, float outer, float width,
                       TdColor color)
{
    for (int i = 0; i < 4; i++) {
        float angle = FULL_TURN * (float)i / 4;
        td_canvas_line(canvas, ahead_of(at, angle, inner), ahead_of(at, angle, outer), width,
                       color);
    }
}

static void draw_reticle(TdCanvas *canvas, TdVec2 at)
{
    draw_cross(canvas, at, 5, 15, 4.5F, td_rgba(0x000010, 0.6F));
    draw_cross(canvas, at, 6, 14, 2, td_rgb(COLOR_TEXT));
    td_canvas_disc(canvas, at, 1.8F, td_rgb(COLOR_BEAM));
}

static void draw_brackets(TdCanvas *canvas, TdVec2 at, float half)
{
    for (int corner = 0; corner < 4; corner++) {
        TdVec2 way = {corner & 1 ? 1 : -1, corner & 2 ? 1 : -1};
        TdVec2 tip = {at.x + way.x * half, at.y + way.y * half};
        td_canvas_line(canvas, tip, (TdVec2){tip.x - way.x * 9, tip.y}, 2, td_rgb(COLOR_TEXT));
        td_canvas_line(canvas, tip, (TdVec2){tip.x, tip.y - way.y * 9}, 2, td_rgb(COLOR_TEXT));
    }
}

void pointers_draw(const Frame *frame)
{
    const ViewOptions *options = frame->options;
    TdCanvas *canvas = td_scene_layer(frame->scene, LAYER_LABELS);
    for (size_t i = 0; options->show_highlight && i < frame->cast->count; i++) {
        const Actor *actor = &frame->cast->actors[i];
        if (actor->id != options->highlight)
            continue;
        TdVec2 at = actor_at(actor, options->fraction);
        TdVec2 middle = over(frame, at);
        TdVec2 side = over(frame, ahead_of(at, 0, 1.3F * look_of(actor->kind)->size));
        draw_brackets(canvas, middle, side.x - middle.x + 7);
    }
    if (options->show_reticle)
        draw_reticle(canvas, on_canvas(frame, options->reticle));
}
