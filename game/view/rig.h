/* The camera: where it looks, and how much it sees. */
#ifndef VIEW_RIG_H
#define VIEW_RIG_H

#include "view/plane.h"
#include "view/view.h"

/* Follows the ships, a little behind. */
typedef struct Rig {
    TdVec2 from, at; /* at the tick shown before, and now */
} Rig;

/* With 0 ticks it cuts straight there. */
void rig_follow(Rig *rig, const Snapshot *snapshot, int ticks);

TdCamera rig_camera(const Rig *rig, TdVec2 arena, TdSize window, const ViewOptions *options);

/* Holds all of the floor that a camera sees. */
Box rig_sight(TdCamera camera, TdSize window);

#endif
