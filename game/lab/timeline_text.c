#include "lab/timeline.h"

char activity_letter(Activity activity)
{
    return ".GBad=#"[activity];
}

void timeline_text(const Timeline *timeline, int lane, char *text, int columns)
{
    for (int column = 0; column < columns; column++) {
        int from = column * TIMELINE_CELLS / columns;
        int to = (column + 1) * TIMELINE_CELLS / columns;
        int cells[ACTIVITY_COUNT] = {[ACTIVITY_IDLE] = to - from};
        for (const TimelineBar *bar = timeline->bars; bar < timeline->bars + timeline->bar_count;
             bar++) {
            int shared = (bar->to < to ? bar->to : to) - (bar->from > from ? bar->from : from);
            if (bar->lane == lane && shared > 0) {
                cells[bar->activity] += shared;
                cells[ACTIVITY_IDLE] -= shared;
            }
        }
        Activity most = ACTIVITY_IDLE;
        for (int i = 0; i < ACTIVITY_COUNT; i++)
            most = cells[i] > cells[most] ? (Activity)i : most;
        text[column] = activity_letter(most);
    }
    text[columns] = '\0';
}
