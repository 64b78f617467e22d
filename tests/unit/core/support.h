/* What the core's tests share. Reactions run on other threads, where cmocka cannot fail a test, so
 * they note what they saw and the test looks after the run. */
#ifndef TESTS_CORE_SUPPORT_H
#define TESTS_CORE_SUPPORT_H

#include "check.h"

#include <stdatomic.h>
#include <tandem/core.h>

typedef struct Finding {
    TdFindingKind kind;
    char section[64], command[64], sender[64], message[512];
} Finding;

/* A pool that keeps its findings. */
typedef struct Rig {
    TdPool *pool;
    TdContext *cx;
    Finding findings[16];
    atomic_int finding_count;
    unsigned stop_at;  /* a bit for each kind of finding that ends the run */
    TdPoolStats stats; /* after the run */
} Rig;

void rig_open(Rig *rig, TdPoolDesc desc);

/* Runs the pool, which must succeed with that many findings, and destroys it. */
void rig_finish(Rig *rig, int findings);

void assert_finding(const Finding *finding, TdFindingKind kind, const char *section,
                    const char *command, const char *sender);

/* Runs `action` in a child process, which must abort with `words` on standard error. */
void assert_fatal(void (*action)(void), const char *words);

void sleep_for(TdNanos duration);

/* Blocks until another thread has raised `value` that far. False after a long time. */
bool await_at_least(atomic_int *value, int wanted);

static inline uint32_t next_random(uint64_t *state)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*state >> 33);
}

#endif
