/* The writing end of channels. The common case, one more plain command in the open run, is inline
 * in tandem/detail/send.h. */
#include "internal.h"

/* A pool has a channel for each pair of threads, so a wide one gets smaller blocks. */
enum { BLOCK_BYTES = 64 * 1024, WIDE_POOL = 8, WIDE_POOL_BLOCK_BYTES = 8 * 1024 };

/* The longest that a publisher keeps a single core to itself on its way to a blocking call. */
#define HEAD_START (8 * TD_MILLISECOND)

/* The first header since the last publication is withheld: the reader is polling that word. */
static void put_header(Writer *writer, uint64_t header)
{
    if (writer->withheld_at) {
        memcpy(writer->at, &header, sizeof header);
    } else {
        writer->withheld_at = writer->at;
        writer->withheld = header;
    }
}

static inline void publish_to(Worker *worker, int thread)
{
    Writer *writer = &worker->writers[thread];
    _Atomic uint64_t *polled = (_Atomic uint64_t *)writer->withheld_at;
    writer->withheld_at = NULL;
    worker->unpublished &= ~((uint64_t)1 << thread);
    POKE(*(_Atomic uint64_t *)writer->at, RECORD_END);
    if (thread == worker->index) {
        POKE(*polled, writer->withheld);
        return;
    }
    /* Releases the records. It is sequentially consistent, as is the reader's "rest, then look
     * again", so either the reader sees this or the wake-up sees it resting. An exchange
     * costs no more than such a store, and qemu-user does not order the store for AArch64. */
    atomic_exchange(polled, writer->withheld);
    td_worker_wake(worker->pool->workers[thread]);
}

void td_close_run(Worker *worker)
{
    if (!worker->writer)
        return;
    TdContext *cx = &worker->cx;
    worker->writer->at = cx->at_;
    BUMP(worker->tallies[slot_of(worker->pool, (TdAddress){cx->to_})].sent, cx->count_);
    cx->end_ = cx->at_;
    cx->count_ = 0;
    worker->writer = NULL;
    worker->last_tail = NULL;
}

void td_flush(Worker *worker)
{
    td_close_run(worker);
    worker->tail_open = false;
    while (worker->unpublished)
        publish_to(worker, __builtin_ctzll(worker->unpublished));
}

void td_publish(TdContext *cx)
{
    td_hold_others_back(worker_of(cx), HEAD_START);
    td_flush(worker_of(cx));
}

TD_NORETURN static void overflow(const Worker *worker, TdAddress to)
{
    const TdPool *pool = worker->pool;
    td_fatal("section \"%s\", sending to \"%s\", passed the cap of %zu bytes on queued commands",
             td_section_name(pool, worker->self), td_section_name(pool, to), pool->blocks.cap);
}

/* Publishing each full block lets the reader work while a long reaction is still sending. */
COLD static void next_block(Worker *worker, int thread, TdAddress to, size_t bytes)
{
    TdPool *pool = worker->pool;
    Writer *writer = &worker->writers[thread];
    if (writer->withheld_at && !worker->tail_open)
        publish_to(worker, thread);
    size_t usual = PEEK(pool->size) > WIDE_POOL ? WIDE_POOL_BLOCK_BYTES : BLOCK_BYTES;
    size_t needed = sizeof(Block) + bytes + sizeof(Jump);
    Block *block = td_block_take(&pool->blocks, needed > usual ? needed : usual);
    if (!block)
        overflow(worker, to);
    if (!writer->at)
        writer->at = (unsigned char *)&pool->workers[thread]->doorsteps[worker->index];
    put_header(writer, RECORD_JUMP);
    ((Jump *)writer->at)->block = block;
    writer->at = block->bytes;
    writer->end = (unsigned char *)block + block->size - sizeof(Jump);
}

static inline void open_route(Worker *worker, TdAddress to, size_t bytes)
{
    td_close_run(worker);
    int thread = PEEK(worker->pool->sections[slot_of(worker->pool, to)].thread);
    Writer *writer = &worker->writers[thread];
    if ((size_t)(writer->end - writer->at) < sizeof(Route) + bytes)
        next_block(worker, thread, to, sizeof(Route) + bytes);
    put_header(writer, RECORD_ROUTE | (uint64_t)worker->chain << 8);
    Route *route = (Route *)writer->at;
    route->to = to;
    route->from = worker->self;

    worker->cx.to_ = to.bits;
    worker->cx.at_ = writer->at + sizeof(Route);
    worker->cx.end_ = writer->end;
    worker->writer = writer;
    worker->unpublished |= (uint64_t)1 << thread;
    if (thread != worker->index)
        POKE(worker->attention, true);
}

void td_open_route(Worker *worker, TdAddress to)
{
    open_route(worker, to, 0);
}

void td_open_run_(TdContext *cx, TdAddress to, const TdCommandType *type, size_t bytes)
{
    Worker *worker = worker_of(cx);
    open_route(worker, to, bytes);
    Tally *tally = &worker->tallies[slot_of(worker->pool, to)];
    POKE(tally->last_sender, worker->self.bits);
    POKE(tally->last_type, type);
}

unsigned char *td_post(Worker *worker, TdAddress to, const Label *label, const void *command)
{
    TdContext *cx = &worker->cx;
    const TdCommandType *type = label->type;
    if (label->tail_count && label->tail_count > worker->pool->blocks.cap / type->item_size)
        overflow(worker, to);
    size_t padding = type->alignment + item_alignment(type) + 8;
    size_t most = sizeof(Parcel) + type->size + tail_bytes(label) + padding;
    if (cx->to_ != to.bits || (size_t)(cx->end_ - cx->at_) < most)
        td_open_run_(cx, to, type, most);
    Parcel *parcel = (Parcel *)cx->at_;
    *parcel = (Parcel){RECORD_PARCEL, *label};
    memcpy(parcel_command(parcel), command, type->size);
    cx->at_ = parcel_end(parcel);
    cx->count_++;
    worker->last_tail = parcel;
    return parcel_tail(parcel);
}

void *td_send_tail_(TdContext *cx, TdAddress to, const TdCommandType *type, const void *command,
                    size_t count)
{
    void *tail = td_post(worker_of(cx), to, &(Label){.type = type, .tail_count = count}, command);
    worker_of(cx)->tail_open = true;
    return tail;
}

void td_trim_tail(TdContext *cx, size_t count)
{
    Worker *worker = worker_of(cx);
    Parcel *parcel = worker->last_tail;
    if (!parcel || parcel_end(parcel) != cx->at_ || count > parcel->label.tail_count)
        td_fatal("section \"%s\": td_trim_tail() can only shorten the last command sent",
                 td_section_name(worker->pool, worker->self));
    parcel->label.tail_count = count;
    cx->at_ = parcel_end(parcel);
}

void td_send_request_(TdContext *cx, TdAddress to, uint64_t id, const TdCommandType *type,
                      const void *command)
{
    td_post(worker_of(cx), to, &(Label){.type = type, .id = id}, command);
}

void td_send_reply_(TdContext *cx, TdTicket ticket, const TdCommandType *type, const void *command)
{
    Label label = {.type = type, .kind = PARCEL_REPLY, .id = ticket.id};
    td_post(worker_of(cx), ticket.asker, &label, command);
}

void td_send_receipt_(TdContext *cx, TdAddress to, const TdCommandType *type, const void *command)
{
    td_post(worker_of(cx), to, &(Label){.type = type, .kind = PARCEL_RECEIPT}, command);
}
