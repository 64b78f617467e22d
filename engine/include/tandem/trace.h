/* Spans and counters. They are always on, and any section may read those of all threads while
 * the pool runs. Every name here is the pointer that was given, so use string literals. */
#ifndef TANDEM_TRACE_H
#define TANDEM_TRACE_H

#include <tandem/section.h>

TD_BEGIN_C

enum {
    TD_TRACE_SPANS = 4096, /* the size of each thread's ring of latest spans */
    TD_MAX_SPAN_DEPTH = 16 /* how deep named and blocking spans may nest */
};

typedef enum TdSpanKind {
    TD_SPAN_BATCH,     /* a hook, or reactions to one sender; named after the first command */
    TD_SPAN_NAMED,     /* td_span_begin(), inside a batch */
    TD_SPAN_BLOCKING,  /* td_blocking_begin(), inside a batch */
    TD_SPAN_RENDEZVOUS /* on thread 0: a resize or move, once all have met; no section */
} TdSpanKind;

/* A stretch of one thread's time. A thread is idle wherever it has none. */
typedef struct TdSpan {
    TdNanos start, end; /* on td_now()'s clock */
    const char *name;
    const char *section_name;
    TdAddress section;
    TdAddress sender; /* of the batch: the other end of a flow arrow */
    uint32_t commands;
    int thread;
    TdSpanKind kind;
} TdSpan;

/* One reader's place in the trace. A zeroed cursor starts at the beginning of the run. */
typedef struct TdTraceCursor {
    uint64_t next[TD_MAX_THREADS];
    uint64_t lost; /* spans that were overwritten before this reader came for them */
} TdTraceCursor;

/* Totals since the section was spawned, up to its last finished batch. */
typedef struct TdSectionStats {
    TdAddress address;
    const char *name;
    int index; /* from its TdSectionDesc */
    int thread;
    TdNanos busy;      /* in reactions and hooks, but not in declared blocking calls */
    TdNanos blocked;   /* in declared blocking calls */
    uint64_t commands; /* handled */
    uint64_t queued;   /* commands that wait for it now */
} TdSectionStats;

/* Totals since the pool was created, closed sections included. */
typedef struct TdPoolStats {
    TdNanos busy, blocked;
    uint64_t commands;
    uint64_t dead_address; /* commands whose receiver had closed */
    uint64_t no_reaction;  /* commands whose receiver had no reaction for them */
    uint64_t rendezvous;
    size_t queue_bytes; /* held for buffers, in use or pooled */
} TdPoolStats;

/* Bracket a part of a reaction. End it before the reaction returns. Ending returns its length. */
void td_span_begin(TdContext *cx, const char *name);
TdNanos td_span_end(TdContext *cx);

/* Copies out up to `capacity` spans that have ended since the cursor, and returns how many. They
 * come thread by thread, in the order of their ends, so an inner span precedes its batch. */
size_t td_trace_read(const TdContext *cx, TdTraceCursor *cursor, TdSpan *spans, size_t capacity);

/* Returns false if the section has closed. */
bool td_section_stats(const TdContext *cx, TdAddress section, TdSectionStats *stats);

/* Writes the addresses of up to `capacity` open sections, and returns how many it wrote. */
size_t td_list_sections(const TdContext *cx, TdAddress *sections, size_t capacity);

TdPoolStats td_pool_stats(const TdContext *cx);

TD_END_C

#endif
