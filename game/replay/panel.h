/* The strip along the bottom of the viewer: the seek bar and the buttons. Points are canvas units.
 */
#ifndef REPLAY_PANEL_H
#define REPLAY_PANEL_H

#include "replay/viewer.h"

enum { PANEL_HEIGHT = 96 };

bool panel_holds(const Viewer *viewer, TdVec2 point);
bool panel_on_seek_bar(const Viewer *viewer, TdVec2 point);

/* The tick at this point's place along the bar, or of the marker that it is on. */
Tick panel_tick_at(const Viewer *viewer, TdVec2 point);

/* ORDER_NONE if it is on no button. */
Order panel_order_at(const Viewer *viewer, TdVec2 point);

void panel_draw(const Viewer *viewer, TdCanvas *canvas);

#endif
