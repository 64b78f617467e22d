/* Simulates a recording's inputs again, and compares every tick with what was recorded. */
#ifndef APP_VERIFY_H
#define APP_VERIFY_H

#include "record/recording.h"

typedef struct Verification {
    Tick ticks; /* the last that was found to agree */
    bool mismatch;
    Tick first_mismatch;
} Verification;

/* Fails on the first difference, on damage, on a cut file and under other rules. */
bool verify_recording(const char *path, int threads, Verification *result, TdError *error);

#endif
