/* The pool: the threads that sections run on, and the monitor that watches them.
 *
 *     TdPool *pool = td_pool_create(&(TdPoolDesc){.threads = 2}, &error);
 *     TD_SPAWN(td_pool_context(pool), Well, &well, {.thread = 1});
 *     bool ok = td_pool_run(pool, &error);
 *     td_pool_destroy(pool);
 *
 * Pools share nothing, so a process may have any number, one after another or at once. */
#ifndef TANDEM_POOL_H
#define TANDEM_POOL_H

#include <tandem/section.h>

TD_BEGIN_C

typedef struct TdPool TdPool;

typedef enum TdFindingKind {
    TD_SLOW_REACTION,  /* one reaction has run too long, outside a declared blocking call */
    TD_GROWING_QUEUE,  /* a section falls ever further behind */
    TD_SPINNING_CYCLE, /* commands cause commands without end; see td_progress() */
    TD_STALLED_POOL,   /* all wait and nothing can wake them; this one ends the run */
    TD_DEAD_ADDRESS,   /* a command's receiver had closed; reported once a command type */
    TD_NO_REACTION     /* its receiver has no reaction for it; likewise */
} TdFindingKind;

/* The strings last for the call only, and none is NULL. */
typedef struct TdFinding {
    TdFindingKind kind;
    const char *section;
    const char *command;
    const char *sender;
    const char *message; /* all of it, as one line for a person */
} TdFinding;

/* Called on any thread, but never twice at once. It must not call into the pool, except
 * td_pool_stop(). */
typedef void TdReporter(void *user, const TdFinding *finding);

/* Zero means the default, here and in TdPoolDesc. */
typedef struct TdMonitorDesc {
    bool off;           /* look for none of the first four findings */
    TdNanos patience;   /* how long a reaction may run, a queue grow or all wait; 2 s */
    uint32_t max_chain; /* how many commands may cause one another without progress; 250,000 */
    TdReporter *report; /* by default, a line on standard error */
    void *user;
} TdMonitorDesc;

typedef struct TdPoolDesc {
    int threads;            /* 1 to TD_MAX_THREADS; 1 */
    int max_sections;       /* open at once, at most 65,536; 1,024. One more is fatal */
    size_t max_queue_bytes; /* all buffers together; 1 GiB. Passing it is fatal */
    TdMonitorDesc monitor;
} TdPoolDesc;

/* Returns NULL if the description is out of range. No thread starts before the run. */
TdPool *td_pool_create(const TdPoolDesc *desc, TdError *error);

/* A context for the pool's owner: before the run, to spawn sections and send them commands as
 * nobody; after it, to read spans and counters. Not for use during the run. */
TdContext *td_pool_context(TdPool *pool);

/* Runs, with the caller as thread 0, until the last section has closed. Once for each pool.
 * Returns false if a thread could not be started or the pool stalled; either way, every section
 * that started has closed. */
bool td_pool_run(TdPool *pool, TdError *error);

/* td_stop() for any thread, inside the pool or not. Not for a signal handler. */
void td_pool_stop(TdPool *pool);

/* Releases what was never delivered and frees the pool. Accepts NULL. */
void td_pool_destroy(TdPool *pool);

/* How many cores this process may use, given its affinity and its cgroup's quota. At least 1. */
int td_usable_cores(void);

TD_END_C

#endif
