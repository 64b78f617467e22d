/* Sections: private state and a table of reactions.
 *
 *     static void start(TdContext *cx, Well *well) { ... }
 *     static void on_rain(TdContext *cx, Well *well, const Rain *rain) { ... }
 *     TD_SECTION(Well, TD_ON_START(start), TD_ON(Rain, on_rain));
 *
 *     TdAddress address = TD_SPAWN(cx, Well, &well, {.thread = 1});
 *
 * A section lives on one thread at a time and is never entered twice at once, so its code is
 * ordinary single-threaded code. Every function here is for the thread that was given `cx`. */
#ifndef TANDEM_SECTION_H
#define TANDEM_SECTION_H

#include <tandem/command.h>

TD_BEGIN_C

enum { TD_MAX_THREADS = 64 };

/* Says on which thread of a pool of `threads` a section belongs. It must be a pure function. */
typedef int TdPlacement(int threads, int index);

typedef struct TdSectionDesc {
    const char *name;   /* must outlive the pool; by default the name of the state's type */
    int thread;         /* where it runs; the last thread, in a pool that has no such thread */
    TdPlacement *place; /* if set, used instead of `thread`, at the start and at every resize */
    int index;          /* given to `place`, and tells apart sections of one name */
} TdSectionDesc;

TD_END_C

#include <tandem/detail/table.h>

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are type names. */

/* Defines, for this source file, the section whose state is a `State`. It takes 1 to 48 of the
 * TD_ON entries below, in any order. A function of the wrong type does not compile. */
#define TD_SECTION(State, ...)                                                                  \
    TD_EACH_(TD_THUNK_, State, __VA_ARGS__)                                                     \
    static const TdReaction td_reactions_##State[] = {TD_EACH_(TD_ENTRY_, State, __VA_ARGS__)}; \
    static const TdSectionType td_section_##State = {#State, td_reactions_##State,              \
                                                     TD_COUNT(td_reactions_##State)}

/* void reaction(TdContext *, State *, const Type *), for a command, request or reply. */
#define TD_ON(Type, reaction) (TD_REACTION, Type, reaction)

/* Hooks are void hook(TdContext *, State *), and may do all that a reaction may.
 *   START  before the first reaction, on the section's thread
 *   CLOSE  last of all, on its thread; the engine never touches the state again, so it may free it
 *   LEAVE  on the old thread before a move: release a GL context here. Not at close
 *   ENTER  on the new thread, once all that move have left. Not at start
 *   WAIT   on thread 0, each millisecond that it waits at a rendezvous: pump window events here */
#define TD_ON_START(hook) (TD_HOOK, TD_HOOK_START, hook)
#define TD_ON_CLOSE(hook) (TD_HOOK, TD_HOOK_CLOSE, hook)
#define TD_ON_LEAVE(hook) (TD_HOOK, TD_HOOK_LEAVE, hook)
#define TD_ON_ENTER(hook) (TD_HOOK, TD_HOOK_ENTER, hook)
#define TD_ON_WAIT(hook) (TD_HOOK, TD_HOOK_WAIT, hook)

/* Adds a section and returns its address, which can be used at once. It takes a TdSectionDesc.
 * `state` is a State pointer that stays the caller's memory: fill it in first, leave it alone until
 * the section has closed, and read the results after the run. To declare sections up front, pass
 * td_pool_context(); their states may be changed until td_pool_run(), to wire them together.
 * The engine never reads a state, so a section that has none may be given a null pointer. */
#define TD_SPAWN(cx, State, state, ...)                             \
    td_spawn_((cx), &td_section_##State, TD_POINTER_(State, state), \
              TD_VALUE_(TdSectionDesc, __VA_ARGS__))

/* NOLINTEND(bugprone-macro-parentheses) */

TD_BEGIN_C

/* Sent to a section that called td_resize() or td_move(), if it has a reaction for it, when the
 * rendezvous is over. */
typedef struct TdRearranged {
    int threads;    /* the pool's size now; less than asked if the system refused a thread */
    TdNanos waited; /* from the call until every thread had ended its reaction */
    TdNanos took;   /* from then until they went on, leave hooks included */
} TdRearranged;
TD_COMMAND(TdRearranged);

/* This section's own address. */
TdAddress td_self(const TdContext *cx);

/* The thread that is running this reaction, from 0, and the size of the pool. */
int td_thread_index(const TdContext *cx);
int td_thread_count(const TdContext *cx);

/* Closes this section once the reaction returns. What it has sent is still delivered. */
void td_exit(TdContext *cx);

/* Ends the run: once every thread has ended its reaction, all sections close, one at a time and
 * the newest first, each on its own thread. Pending commands are released without a report. */
void td_stop(TdContext *cx);

/* Sets the pool's size, 1 to TD_MAX_THREADS, and places every section anew. It happens in one
 * rendezvous, after this reaction and as soon as every other thread has ended its own. */
void td_resize(TdContext *cx, int threads);

/* Moves a section at such a rendezvous. `thread` replaces its placement from then on. */
void td_move(TdContext *cx, TdAddress section, int thread);

/* Bracket a call that is meant to block, such as the swap. Beginning publishes. The time between
 * is a span of that name, counts as blocked instead of busy, and is no finding of the monitor. */
void td_blocking_begin(TdContext *cx, const char *name);
void td_blocking_end(TdContext *cx);

/* Tells the monitor that the chain of commands which led here has achieved something, such as a
 * tick. An endless loop of commands needs this, a timer or a blocking call somewhere in it. */
void td_progress(TdContext *cx);

TD_END_C

#endif
