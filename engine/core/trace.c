/* Spans and counters. Each thread writes its own, and never waits for a reader: a reader copies a
 * span, and then checks that the ring has not come round to it meanwhile. */
#include "internal.h"

/* On one core: time for the caller to get from td_blocking_begin() into the call that blocks. */
#define LAST_STEPS (50 * TD_MICROSECOND)

/* Each store releases the count before it, so a reader that sees a new field sees that count. */
static inline void record(Worker *worker, OpenSpan span, TdNanos end, uint32_t commands)
{
    uint64_t count = PEEK(worker->trace.count);
    StoredSpan *stored = &worker->trace.ring[count % TD_TRACE_SPANS];
    const Section *section = worker->section;
    RELEASE(stored->start, span.start);
    RELEASE(stored->end, end);
    RELEASE(stored->name, span.name);
    RELEASE(stored->section_name, section ? section->desc.name : "pool");
    RELEASE(stored->section, section ? worker->self.bits : 0);
    RELEASE(stored->sender, section ? worker->sender.bits : 0);
    RELEASE(stored->commands, commands);
    RELEASE(stored->kind, span.kind);
    RELEASE(worker->trace.count, count + 1);
}

void td_trace_batch(Worker *worker, const char *name, uint32_t commands)
{
    Trace *trace = &worker->trace;
    Section *section = worker->section;
    if (trace->depth > 0)
        td_fatal("section \"%s\" left its span \"%s\" open", section->desc.name,
                 trace->open[trace->depth - 1].name);
    TdNanos start = worker->batch_start;
    clock_read(&worker->clock);
    record(worker, (OpenSpan){name, start, TD_SPAN_BATCH}, worker->clock.now, commands);

    TdNanos busy = worker->clock.now - start - trace->blocked_in_batch;
    BUMP(section->busy, busy);
    BUMP(section->commands, commands);
    BUMP(trace->busy, busy);
    BUMP(trace->commands, commands);
    if (TD_RARELY_(trace->blocked_in_batch != 0)) {
        BUMP(section->blocked, trace->blocked_in_batch);
        BUMP(trace->blocked, trace->blocked_in_batch);
        trace->blocked_in_batch = 0;
    }
}

void td_trace_rendezvous(Worker *worker, TdNanos start)
{
    record(worker, (OpenSpan){"rendezvous", start, TD_SPAN_RENDEZVOUS},
           td_clock_sync(&worker->clock), 0);
}

TdNanos td_trace_last_end(const Worker *worker)
{
    return PEEK(worker->trace.ring[(PEEK(worker->trace.count) - 1) % TD_TRACE_SPANS].end);
}

static void open_span(Worker *worker, const char *name, TdSpanKind kind)
{
    Trace *trace = &worker->trace;
    const Section *section = td_running_section(worker, "td_span_begin");
    if (trace->depth == TD_MAX_SPAN_DEPTH)
        td_fatal("section \"%s\" nested spans more than %d deep, at \"%s\"", section->desc.name,
                 TD_MAX_SPAN_DEPTH, name);
    trace->open[trace->depth++] = (OpenSpan){name, td_clock_sync(&worker->clock), kind};
}

static TdNanos close_span(Worker *worker, TdSpanKind kind)
{
    Trace *trace = &worker->trace;
    if (trace->depth == 0 || trace->open[trace->depth - 1].kind != kind)
        td_fatal("section \"%s\" ended a span that is not its innermost open one",
                 td_section_name(worker->pool, worker->self));
    OpenSpan span = trace->open[--trace->depth];
    TdNanos end = td_clock_sync(&worker->clock);
    record(worker, span, end, 0);
    return end - span.start;
}

void td_span_begin(TdContext *cx, const char *name)
{
    open_span(worker_of(cx), name, TD_SPAN_NAMED);
}

TdNanos td_span_end(TdContext *cx)
{
    return close_span(worker_of(cx), TD_SPAN_NAMED);
}

void td_blocking_begin(TdContext *cx, const char *name)
{
    Worker *worker = worker_of(cx);
    td_progress(cx);
    td_hold_others_back(worker, LAST_STEPS);
    td_flush(worker);
    open_span(worker, name, TD_SPAN_BLOCKING);
    BUMP(worker->watch.blocking, 1);
}

void td_blocking_end(TdContext *cx)
{
    Worker *worker = worker_of(cx);
    TdNanos length = close_span(worker, TD_SPAN_BLOCKING);
    BUMP(worker->watch.batches, 1);
    BUMP(worker->watch.blocking, -1);
    if (PEEK(worker->watch.blocking) == 0)
        worker->trace.blocked_in_batch += length;
}

/* Returns false if the span was overwritten, or is being so. */
static bool copy_span(const Worker *worker, uint64_t number, TdSpan *span)
{
    const StoredSpan *stored = &worker->trace.ring[number % TD_TRACE_SPANS];
    *span = (TdSpan){.start = ACQUIRE(stored->start),
                     .end = ACQUIRE(stored->end),
                     .name = ACQUIRE(stored->name),
                     .section_name = ACQUIRE(stored->section_name),
                     .section = {ACQUIRE(stored->section)},
                     .sender = {ACQUIRE(stored->sender)},
                     .commands = ACQUIRE(stored->commands),
                     .thread = worker->index,
                     .kind = ACQUIRE(stored->kind)};
    return PEEK(worker->trace.count) - number < TD_TRACE_SPANS;
}

static size_t read_thread(const Worker *worker, TdTraceCursor *cursor, TdSpan *spans,
                          size_t capacity)
{
    uint64_t *next = &cursor->next[worker->index];
    uint64_t count = ACQUIRE(worker->trace.count);
    if (*next + TD_TRACE_SPANS < count) {
        cursor->lost += count - TD_TRACE_SPANS - *next;
        *next = count - TD_TRACE_SPANS;
    }
    size_t copied = 0;
    while (*next < count && copied < capacity) {
        if (copy_span(worker, (*next)++, &spans[copied]))
            copied++;
        else
            cursor->lost++;
    }
    return copied;
}

size_t td_trace_read(const TdContext *cx, TdTraceCursor *cursor, TdSpan *spans, size_t capacity)
{
    const TdPool *pool = const_worker_of(cx)->pool;
    size_t copied = 0;
    for (int i = 0; i < ACQUIRE(pool->worker_count) && copied < capacity; i++)
        copied += read_thread(pool->workers[i], cursor, spans + copied, capacity - copied);
    return copied;
}

uint64_t td_queue_depth(const TdPool *pool, size_t slot)
{
    uint64_t sent = 0;
    uint64_t taken = 0;
    int count = ACQUIRE(pool->worker_count);
    for (int i = 0; i < count; i++)
        sent += PEEK(pool->workers[i]->tallies[slot].sent);
    for (int i = 0; i < count; i++)
        taken += PEEK(pool->workers[i]->tallies[slot].taken);
    return sent > taken ? sent - taken : 0;
}

bool td_section_stats(const TdContext *cx, TdAddress address, TdSectionStats *stats)
{
    const TdPool *pool = const_worker_of(cx)->pool;
    const Section *section = find_section(pool, address);
    if (!section)
        return false;
    *stats = (TdSectionStats){.address = address,
                              .name = ACQUIRE(section->name),
                              .index = ACQUIRE(section->index),
                              .thread = ACQUIRE(section->thread),
                              .busy = ACQUIRE(section->busy),
                              .blocked = ACQUIRE(section->blocked),
                              .commands = ACQUIRE(section->commands),
                              .queued = td_queue_depth(pool, slot_of(pool, address))};
    return PEEK(section->named) == address.bits;
}

size_t td_list_sections(const TdContext *cx, TdAddress *sections, size_t capacity)
{
    const TdPool *pool = const_worker_of(cx)->pool;
    size_t count = 0;
    for (size_t slot = 0; slot < PEEK(pool->slots_used) && count < capacity; slot++) {
        uint64_t address = ACQUIRE(pool->sections[slot].address);
        if (address != CLOSED)
            sections[count++] = (TdAddress){address};
    }
    return count;
}

TdPoolStats td_pool_stats(const TdContext *cx)
{
    const TdPool *pool = const_worker_of(cx)->pool;
    TdPoolStats stats = {.dead_address = PEEK(pool->reports.dead_address),
                         .no_reaction = PEEK(pool->reports.no_reaction),
                         .rendezvous = PEEK(pool->rendezvous.count),
                         .queue_bytes = PEEK(pool->blocks.held)};
    for (int i = 0; i < ACQUIRE(pool->worker_count); i++) {
        const Trace *trace = &pool->workers[i]->trace;
        stats.busy += PEEK(trace->busy);
        stats.blocked += PEEK(trace->blocked);
        stats.commands += PEEK(trace->commands);
    }
    return stats;
}
