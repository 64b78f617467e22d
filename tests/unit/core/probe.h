/* A section whose behaviour a test supplies, so that most tests are one or two short functions. */
#ifndef TESTS_CORE_PROBE_H
#define TESTS_CORE_PROBE_H

#include "support.h"

typedef struct {
    int value;
} Note, Question, Answer;

typedef struct {
    atomic_int *releases;
} Loan;

static inline void release_loan(const Loan *loan)
{
    atomic_fetch_add(loan->releases, 1);
}

TD_COMMAND(Note);
TD_REQUEST(Question, Answer);
TD_COMMAND_WITH_RELEASE(Loan, release_loan);

typedef struct Probe Probe;
typedef void Hook(TdContext *cx, Probe *probe);
typedef void Reaction(TdContext *cx, Probe *probe, int value);

/* Any function may be left out. */
struct Probe {
    Hook *start, *close, *leave, *enter, *wait, *loan;
    Reaction *note, *question, *answer, *rearranged;
    TdAddress address, other;
    Probe *peer;
    Rig *rig;

    /* What it saw. */
    int starts, closes, loans;
    int count, values[64]; /* of notes, or whatever the test adds with probe_log() */
    atomic_int signal;

    /* For the test's own use. */
    TdTimer timer;
    TdTicket ticket;
    TdNanos time;
};

TdAddress probe_spawn(TdContext *cx, Probe *probe, TdSectionDesc desc);

/* Spawns "first" on thread 0 and "second" on thread 1, each the other's peer. */
void probe_pair(Rig *rig, Probe *first, Probe *second);

/* Runs such a pair in a pool of its own, which must have no findings. */
TdPoolStats run_pair(int threads, Probe *first, Probe *second);

void probe_log(Probe *probe, int value);

/* Ready-made behaviour. */
void stop_now(TdContext *cx, Probe *probe);
void exit_now(TdContext *cx, Probe *probe);
void stop_at_negative(TdContext *cx, Probe *probe, int value);

#define ASSERT_LOG(probe, ...)                                      \
    do {                                                            \
        const int wanted[] = {__VA_ARGS__};                         \
        assert_int_equal((probe).count, TD_COUNT(wanted));          \
        assert_memory_equal((probe).values, wanted, sizeof wanted); \
    } while (0)

#endif
