#include "lab/dials.h"

static const uint32_t marks[] = {10, 12, 15, 20, 25, 30, 40, 50, 60, 80};

uint32_t dial_step(uint32_t value, int direction, uint32_t most)
{
    uint64_t below = 0;
    for (uint64_t scale = 1;; scale *= 10) {
        for (size_t i = 0; i < TD_COUNT(marks); i++) {
            uint64_t mark = marks[i] * scale / 10;
            uint64_t next = direction > 0 ? mark : below;
            if (direction > 0 ? mark > value : mark >= value)
                return next < most ? (uint32_t)next : most;
            below = mark;
        }
    }
}
