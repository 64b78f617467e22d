/* How each kind of entity looks. */
#ifndef VIEW_LOOKS_H
#define VIEW_LOOKS_H

#include "view/plane.h"

/* A kind's mesh has the kind's number. */
enum { MESH_BOSS_CROWN = KIND_COUNT };

enum {
    COLOR_BEAM = 0x38d6ff,
    COLOR_HOT = 0xff9a2e,
    COLOR_DANGER = 0xff4038,
    COLOR_SHIELD = 0x9fd8ff,
    COLOR_WALL = 0x4f7dff,
    COLOR_TEXT = 0xeaf4ff,
    COLOR_DIM_TEXT = 0x93a7cf,
    COLOR_GOLD = 0xffe066,
};

typedef struct Look {
    const char *mesh;
    uint32_t rgb;
    float size;
    float halo; /* times the size */
    float spin, trail;
    float sight_line; /* how far its wind-up is drawn; 0 for an attack all around */
    const char *label;
} Look;

/* Any number will do: a kind from a later version gets a plain look. */
const Look *look_of(unsigned kind);
int look_mesh(unsigned kind);

void looks_load_meshes(TdScene *scene);

static inline bool is_ship(unsigned kind)
{
    return kind == KIND_PLAYER || kind == KIND_WINGMAN;
}

static inline bool is_shot(unsigned kind)
{
    return kind == KIND_SHOT || kind == KIND_HOSTILE_SHOT;
}

static inline bool is_pickup(unsigned kind)
{
    return look_of(kind)->label != NULL;
}

#endif
