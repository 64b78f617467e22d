#include "sim/traits.h"

/* clang-format off */
const Traits TRAITS[KIND_COUNT] = {
    /*                        name           radius  speed  agility  hit points, points */
    [KIND_NONE]           = {"none",         0,       0,    0,       0,    0,    0},
    [KIND_PLAYER]         = {"player",       0.30f,  10.5f, 0.25f,   0,    0,    0},
    [KIND_WINGMAN]        = {"wingman",      0.30f,  17,    0.25f,   0,    0,    0},
    [KIND_SHOT]           = {"shot",         0.22f,  34,    0,       0,    0,    0},
    [KIND_HOSTILE_SHOT]   = {"hostile_shot", 0.20f,   8,    0,       0,    0,    0},
    [KIND_PICKUP_LIFE]    = {"life",         0.80f,  14,    0.12f,   0,    0,    0},
    [KIND_PICKUP_SPREAD]  = {"spread",       0.80f,  14,    0.12f,   0,    0,    0},
    [KIND_PICKUP_COOLANT] = {"coolant",      0.80f,  14,    0.12f,   0,    0,    0},
    [KIND_SWARMER]        = {"swarmer",      0.45f,   5.8f, 0.06f,   2,    5,    0},
    [KIND_LANCER]         = {"lancer",       0.55f,   4.6f, 0.10f,   12,   20,   0},
    [KIND_SNIPER]         = {"sniper",       0.55f,   5,    0.10f,   8,    25,   0},
    [KIND_DODGER]         = {"dodger",       0.45f,   6,    0.20f,   4,    25,   0},
    [KIND_SPLITTER]       = {"splitter",     0.85f,   3.6f, 0.05f,   16,   15,   0},
    [KIND_SPLINTER]       = {"splinter",     0.32f,   7.6f, 0.10f,   2,    5,    0},
    [KIND_LEADER]         = {"leader",       0.70f,   4.2f, 0.08f,   28,   60,   0},
    [KIND_TROOPER]        = {"trooper",      0.45f,   5,    0.12f,   6,    10,   0},
    [KIND_BULWARK]        = {"bulwark",      0.90f,   3.6f, 0.05f,   12,   30,   WEAPON_SHOT},
    [KIND_WISP]           = {"wisp",         0.48f,   4.8f, 0.05f,   8,    20,   WEAPON_BEAM},
    [KIND_BOSS]           = {"boss",         2.20f,   3,    0.05f,   7200, 2500, 0},
};

const Challenge CHALLENGES[DIFFICULTY_COUNT] = {
    [DIFFICULTY_EASY]   = {.lives = 6, .speed = 0.82f, .warning = 1.35f, .numbers = 0.75f, .points = 1},
    [DIFFICULTY_NORMAL] = {.lives = 4, .speed = 1,     .warning = 1,     .numbers = 1,     .points = 2},
    [DIFFICULTY_HARD]   = {.lives = 3, .speed = 1.15f, .warning = 0.8f,  .numbers = 1.3f,  .points = 3},
};
/* clang-format on */
