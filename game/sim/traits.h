/* The numbers that set each kind of entity, and each difficulty, apart. */
#ifndef SIM_TRAITS_H
#define SIM_TRAITS_H

#include "sim/input.h"

typedef enum { WEAPON_SHOT = 1 << 0, WEAPON_BEAM = 1 << 1 } Weapon;

typedef struct Traits {
    const char *name;
    float radius;  /* for contacts */
    float speed;   /* on normal difficulty */
    float agility; /* the share of a wanted change in velocity that one tick brings */
    int32_t hit_points;
    int32_t points;
    Weapon immune_to;
} Traits;

extern const Traits TRAITS[KIND_COUNT];

static inline bool kind_is_bot(Kind kind)
{
    return kind >= KIND_SWARMER && kind <= KIND_BOSS;
}

static inline bool kind_is_pickup(Kind kind)
{
    return kind >= KIND_PICKUP_LIFE && kind <= KIND_PICKUP_COOLANT;
}

enum { BOSS_PHASES = 3, BOSS_SHIELD_PHASE = 2 };

static inline bool weapon_hurts(Weapon weapon, Kind kind, uint32_t boss_phase)
{
    bool shielded = kind == KIND_BOSS && boss_phase == BOSS_SHIELD_PHASE;
    return !((shielded ? WEAPON_SHOT : TRAITS[kind].immune_to) & weapon);
}

typedef struct Challenge {
    int32_t lives;
    float speed;   /* of bots and their shots; this and the rest are factors */
    float warning; /* the length of a wind-up */
    float numbers; /* the size of a wave's groups */
    int32_t points;
} Challenge;

extern const Challenge CHALLENGES[DIFFICULTY_COUNT];

#endif
