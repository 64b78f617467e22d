/* Builds the input of a frame. */
#ifndef TESTS_HANDS_H
#define TESTS_HANDS_H

#include <tandem/input.h>

/* Down and up again within the frame. */
static inline void tap_on(TdInput *input, TdKey key, uint8_t pad)
{
    input->presses[input->press_count++] = (TdPress){.key = key, .pad = pad, .mouse = input->mouse};
}

static inline void tap(TdInput *input, TdKey key)
{
    tap_on(input, key, 0);
}

static inline void hold(TdInput *input, TdKey key)
{
    input->keys[key / 64] |= (uint64_t)1 << key % 64;
}

static inline void release(TdInput *input, TdKey key)
{
    input->keys[key / 64] &= ~((uint64_t)1 << key % 64);
}

static inline void next_frame(TdInput *input)
{
    input->time += TD_SECOND / 60;
    input->press_count = 0;
    input->mouse_moved = false;
    input->wheel = 0;
}

#endif
