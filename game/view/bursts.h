/* What each event looks like: sparks, flashes, rings, ripples and shake. */
#ifndef VIEW_BURSTS_H
#define VIEW_BURSTS_H

#include "view/history.h"

/* Sends the effects of a moment's events, but for those that are over by the tick `earliest`. */
void bursts_send(TdScene *scene, const Moment *moment, double earliest, bool flashes);

/* How far the camera is knocked aside at a time, in units. */
TdVec2 bursts_shake(const History *history, double now);

#endif
