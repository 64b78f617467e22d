/* The viewer's keys, which are those of video players, and their help. */
#ifndef REPLAY_KEYS_H
#define REPLAY_KEYS_H

#include "replay/viewer.h"

/* ORDER_NONE for an unbound key, and for a repeat of one that does not repeat. */
Order keys_order(const TdPress *press);

void keys_draw_help(TdCanvas *canvas, bool on_pad);

#endif
