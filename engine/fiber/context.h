/* Switching stacks, and telling the sanitizers about it. A port touches context.c alone. */
#ifndef TANDEM_FIBER_CONTEXT_H
#define TANDEM_FIBER_CONTEXT_H

#include <tandem/fiber.h>

#ifdef __has_feature
#define TD_HAS_FEATURE(name) __has_feature(name)
#else
#define TD_HAS_FEATURE(name) 0
#endif

#if defined(__SANITIZE_ADDRESS__) || TD_HAS_FEATURE(address_sanitizer)
#define TD_ASAN 1
#else
#define TD_ASAN 0
#endif

#if defined(__SANITIZE_THREAD__) || TD_HAS_FEATURE(thread_sanitizer)
#define TD_TSAN 1
#else
#define TD_TSAN 0
#endif

/* Suspended code. The switch knows where its fields lie. */
typedef struct Context {
    void *saved; /* the stack pointer, at what else was saved */
#ifdef __x86_64__
    /* Were these on the stack, each switch would wait for one more load in a row. */
    uintptr_t rbx, rbp, r12, r13, r14, r15;
#endif
#if TD_ASAN
    const void *stack;
    size_t stack_bytes;
    struct Context *resumed_by;
#endif
#if TD_TSAN
    void *tsan_fiber;
#endif
} Context;

typedef void ContextEntry(TdFiber *fiber);

/* Prepares a call of `entry`, which starts with td_context_entered() and never returns. */
void td_context_init(Context *context, char *stack, size_t bytes, ContextEntry *entry,
                     TdFiber *fiber);
void td_context_entered(Context *context);

/* Lets the caller's own stack be switched away from, and back to. */
void td_context_adopt(Context *context);

/* The last switch away from a context, after which td_context_release() may be called. */
void td_context_exit(Context *from, Context *to);
void td_context_release(Context *context);

/* Suspends the caller into `from` and makes the call that was suspended into `to` return
 * `result`. Carrying the result lets every wait end in a tail call. */
TdWait td_switch_stacks(Context *from, Context *to, TdWait result);

#if TD_ASAN || TD_TSAN
TdWait td_context_switch(Context *from, Context *to, TdWait result);
#else
static inline TdWait td_context_switch(Context *from, Context *to, TdWait result)
{
    return td_switch_stacks(from, to, result);
}
#endif

#endif
