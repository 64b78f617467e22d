/* What passes from a TdScene to the render section: a batch of changes, end to end in bytes. */
#ifndef TANDEM_RENDER_CHANGES_H
#define TANDEM_RENDER_CHANGES_H

#include "list.h"

#include <tandem/scene.h>

typedef LIST(uint8_t) Bytes;

typedef enum {
    CHANGE_CLEAR,
    CHANGE_MESH, /* followed by its MeshVertex triangles */
    CHANGE_STEP,
    CHANGE_BLEND,
    CHANGE_CAMERA,
    CHANGE_FLOOR,
    CHANGE_ADD,
    CHANGE_MOVE,
    CHANGE_RESTYLE,
    CHANGE_REMOVE,
    CHANGE_EFFECT,
    CHANGE_CLEAR_EFFECTS,
    CHANGE_LINES, /* these three are followed by the whole list */
    CHANGE_ARCS,
    CHANGE_LAMPS,
    CHANGE_LAYER, /* followed by its marks */
} ChangeKind;

/* Stands before each change's `size` bytes. Nothing in a batch is aligned. */
typedef struct Change {
    ChangeKind kind;
    uint32_t subject; /* the object, mesh or layer */
    uint32_t size;
} Change;

typedef struct Newcomer {
    TdPose pose;
    TdStyle style;
} Newcomer;

typedef enum { MARK_RECT, MARK_OUTLINE, MARK_LINE, MARK_TRIANGLE, MARK_DISC, MARK_TEXT } MarkKind;

/* One thing drawn on a canvas, followed by `text_size` bytes. It has no padding, since layers are
 * compared byte for byte. */
typedef struct Mark {
    MarkKind kind;
    uint32_t text_size;
    TdVec2 points[3];
    TdColor color, end_color;
    TdAxis axis;
    TdFont font;
    float size; /* a line's thickness, a disc's radius or the text's em */
    float tracking;
} Mark;

/* Something that is described anew each frame and sent only when it differs. */
typedef struct Draft {
    Bytes now, sent;
} Draft;

struct TdCanvas {
    Draft draft;
    TdVec2 size;
};

void td_bytes_append(Bytes *bytes, const void *data, size_t size);

/* Closes the frame and returns its batch, which lasts until the scene is next changed. */
const uint8_t *td_scene_finish(TdScene *scene, size_t *size);

#endif
