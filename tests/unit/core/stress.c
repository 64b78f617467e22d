/* Millions of commands of random sizes among random sections, while the pool is resized and the
 * sections move, exit and are replaced.
 *
 * Each of SEATS is held by one peer after another. A peer numbers what it sends to each receiver,
 * and the receiver checks that the numbers run without a gap. Gaps cannot hide at the end either:
 * all that was sent must equal all that was received plus what the pool counted as undeliverable,
 * and a peer counts as received only what was addressed to itself. */
#include "support.h"

#include <stdlib.h>

enum {
    SEATS = 24,
    LIVES = 12, /* peers in each seat */
    PEERS = SEATS * LIVES,
    BURSTS_PER_LIFE = 110,
    BURST = 64,
    MAX_LOANS_PER_PEER = BURSTS_PER_LIFE * BURST
};

typedef struct {
    uint16_t from, to;
    uint32_t number;
} Stamp;

typedef struct {
    Stamp stamp;
} Small;
typedef struct {
    Stamp stamp;
    uint8_t bytes[301];
} Large;
typedef struct {
    _Alignas(64) Stamp stamp;
} Aligned;
typedef struct {
    Stamp stamp;
    uint32_t count;
} Tailed;
typedef struct {
    Stamp stamp;
    atomic_uchar *releases;
} Loan;
typedef struct {
    Stamp stamp;
} Question;
typedef struct {
    Stamp stamp;
} Answer;
typedef struct {
    int unused;
} NextBurst;
typedef struct {
    int unused;
} Pulse;
typedef struct {
    int seat;
} Retired;

static void release_loan(const Loan *loan)
{
    atomic_fetch_add_explicit(loan->releases, 1, memory_order_relaxed);
}

TD_COMMAND(Small);
TD_COMMAND(Large);
TD_COMMAND(Aligned);
TD_COMMAND_WITH_TAIL(Tailed, uint8_t);
TD_COMMAND_WITH_RELEASE(Loan, release_loan);
TD_REQUEST(Question, Answer);
TD_COMMAND(NextBurst);
TD_COMMAND(Pulse);
TD_COMMAND(Retired);

typedef struct Peer {
    struct World *world;
    uint16_t id;
    uint64_t random;
    int bursts;
    int thread; /* by its hooks; -1 between leave and enter */
    int moves, closes, faults;
    uint64_t sent, received;
    uint32_t next_to[PEERS], next_from[PEERS];
    size_t loans;
    atomic_uchar releases[MAX_LOANS_PER_PEER];
} Peer;

typedef struct World {
    Peer peers[PEERS];
    TdAddress addresses[PEERS];
    atomic_int seated[SEATS]; /* a peer's id; releases its address */
    TdAddress usher;
    int lives[SEATS];
    int seats_empty, looks;
} World;

static Stamp stamp_for(Peer *peer, int to)
{
    peer->sent++;
    return (Stamp){peer->id, (uint16_t)to, peer->next_to[to]++};
}

static void check_stamp(TdContext *cx, Peer *peer, Stamp stamp)
{
    peer->received++;
    peer->faults += stamp.to != peer->id || stamp.number != peer->next_from[stamp.from]++;
    peer->faults += peer->thread != td_thread_index(cx) || peer->closes > 0;
}

static void send_tailed(TdContext *cx, Peer *peer, TdAddress to, Stamp stamp)
{
    uint32_t most = next_random(&peer->random) % 2048 == 0 ? 200000 : 200;
    uint32_t count = next_random(&peer->random) % most;
    uint8_t *tail = TD_SEND_TAIL(cx, to, Tailed, count + 9, {stamp, count});
    memset(tail, (uint8_t)stamp.number, count);
    td_trim_tail(cx, count);
}

static void send_one(TdContext *cx, Peer *peer, int id)
{
    TdAddress to = peer->world->addresses[id];
    Stamp stamp = stamp_for(peer, id);
    uint32_t kind = next_random(&peer->random) % 16;
    if (kind == 0)
        TD_SEND(cx, to, Large, {stamp, {[300] = (uint8_t)stamp.number}});
    else if (kind == 1)
        TD_SEND(cx, to, Aligned, {stamp});
    else if (kind == 2)
        TD_SEND(cx, to, Loan, {stamp, &peer->releases[peer->loans++]});
    else if (kind == 3)
        TD_SEND_REQUEST(cx, to, stamp.number, Question, {stamp});
    else if (kind < 7)
        send_tailed(cx, peer, to, stamp);
    else
        TD_SEND(cx, to, Small, {stamp});
}

static int anyone(Peer *peer)
{
    return atomic_load(&peer->world->seated[next_random(&peer->random) % SEATS]);
}

static void maybe_rearrange(TdContext *cx, Peer *peer)
{
    uint32_t dice = next_random(&peer->random) % 256;
    int thread = (int)(next_random(&peer->random) % 6);
    if (dice == 0)
        td_resize(cx, thread + 1);
    else if (dice < 3)
        td_move(cx, peer->world->addresses[anyone(peer)], thread);
    else if (dice < 16)
        td_publish(cx);
}

static void on_next_burst(TdContext *cx, Peer *peer, const NextBurst *next)
{
    (void)next;
    int to = anyone(peer);
    for (int i = 0; i < BURST; i++) {
        if (next_random(&peer->random) % 8 == 0)
            to = anyone(peer);
        send_one(cx, peer, to);
        if (i == BURST / 2)
            maybe_rearrange(cx, peer);
    }
    if (++peer->bursts == BURSTS_PER_LIFE)
        td_exit(cx);
    else
        TD_SEND_RECEIPT(cx, peer->world->addresses[to], NextBurst, {0});
}

static void on_small(TdContext *cx, Peer *peer, const Small *small)
{
    check_stamp(cx, peer, small->stamp);
}

static void on_large(TdContext *cx, Peer *peer, const Large *large)
{
    check_stamp(cx, peer, large->stamp);
    peer->faults += large->bytes[300] != (uint8_t)large->stamp.number;
}

static void on_aligned(TdContext *cx, Peer *peer, const Aligned *aligned)
{
    check_stamp(cx, peer, aligned->stamp);
}

static void on_tailed(TdContext *cx, Peer *peer, const Tailed *tailed)
{
    check_stamp(cx, peer, tailed->stamp);
    const uint8_t *tail = TD_TAIL(cx, Tailed);
    size_t count = td_tail_count(cx);
    peer->faults += count != tailed->count;
    if (count > 0)
        peer->faults +=
            tail[0] != (uint8_t)tailed->stamp.number || memcmp(tail, tail + 1, count - 1) != 0;
}

static void on_loan(TdContext *cx, Peer *peer, const Loan *loan)
{
    check_stamp(cx, peer, loan->stamp);
    peer->faults += atomic_load_explicit(loan->releases, memory_order_relaxed) != 0;
}

static void on_question(TdContext *cx, Peer *peer, const Question *question)
{
    check_stamp(cx, peer, question->stamp);
    peer->faults += td_ticket(cx).id != question->stamp.number;
    TD_REPLY(cx, Question, {stamp_for(peer, question->stamp.from)});
}

static void on_answer(TdContext *cx, Peer *peer, const Answer *answer)
{
    check_stamp(cx, peer, answer->stamp);
}

static void on_pulse(TdContext *cx, Peer *peer, const Pulse *pulse)
{
    (void)pulse;
    send_tailed(cx, peer, td_self(cx), stamp_for(peer, peer->id));
}

static void on_rearranged(TdContext *cx, Peer *peer, const TdRearranged *news)
{
    peer->faults += news->threads < 1 || td_thread_index(cx) >= td_thread_count(cx);
}

static void start(TdContext *cx, Peer *peer)
{
    peer->thread = td_thread_index(cx);
    TD_SEND_EVERY(cx, td_self(cx), TD_MILLISECOND, Pulse, {0});
    TD_SEND(cx, td_self(cx), NextBurst, {0});
}

static void leave(TdContext *cx, Peer *peer)
{
    peer->faults += peer->thread != td_thread_index(cx);
    peer->thread = -1;
    int to = anyone(peer);
    TD_SEND(cx, peer->world->addresses[to], Small, {stamp_for(peer, to)});
}

static void enter(TdContext *cx, Peer *peer)
{
    peer->faults += peer->thread != -1;
    peer->thread = td_thread_index(cx);
    peer->moves++;
}

static void close_peer(TdContext *cx, Peer *peer)
{
    peer->faults += peer->thread != td_thread_index(cx);
    peer->closes++;
    TD_SEND(cx, peer->world->usher, Retired, {peer->id % SEATS});
}

TD_SECTION(Peer, TD_ON_START(start), TD_ON_LEAVE(leave), TD_ON_ENTER(enter),
           TD_ON_CLOSE(close_peer), TD_ON(NextBurst, on_next_burst), TD_ON(Small, on_small),
           TD_ON(Large, on_large), TD_ON(Aligned, on_aligned), TD_ON(Tailed, on_tailed),
           TD_ON(Loan, on_loan), TD_ON(Question, on_question), TD_ON(Answer, on_answer),
           TD_ON(Pulse, on_pulse), TD_ON(TdRearranged, on_rearranged));

static int spread(int threads, int index)
{
    return index % threads;
}

static void seat_next(TdContext *cx, World *world, int seat)
{
    int id = world->lives[seat]++ * SEATS + seat;
    world->addresses[id] = TD_SPAWN(cx, Peer, &world->peers[id], {.place = spread, .index = id});
    atomic_store(&world->seated[seat], id);
}

/* Stopping would release the last commands uncounted, so the usher waits for them to drop. */
static void on_drained(TdContext *cx, World *world, const NextBurst *receipt)
{
    (void)receipt;
    uint64_t sent = 0;
    uint64_t received = td_pool_stats(cx).dead_address;
    for (int id = 0; id < PEERS; id++) {
        sent += world->peers[id].sent;
        received += world->peers[id].received;
    }
    if (received >= sent || ++world->looks == 10000)
        td_exit(cx);
    else
        TD_SEND_AFTER(cx, td_self(cx), TD_MILLISECOND, NextBurst, {0});
}

static void on_retired(TdContext *cx, World *world, const Retired *retired)
{
    if (world->lives[retired->seat] < LIVES)
        seat_next(cx, world, retired->seat);
    else if (++world->seats_empty == SEATS)
        TD_SEND(cx, td_self(cx), NextBurst, {0});
}

TD_SECTION(World, TD_ON(Retired, on_retired), TD_ON(NextBurst, on_drained));

static void check_outcome(const World *world, const Rig *rig)
{
    uint64_t sent = 0;
    uint64_t received = 0;
    int moves = 0;
    for (const Peer *peer = world->peers; peer < world->peers + PEERS; peer++) {
        assert_int_equal(peer->faults, 0);
        assert_int_equal(peer->closes, 1);
        for (size_t loan = 0; loan < peer->loans; loan++)
            assert_int_equal(peer->releases[loan], 1);
        sent += peer->sent;
        received += peer->received;
        moves += peer->moves;
    }
    print_message("%llu sent, %llu received, %llu rendezvous, %d moves\n", (unsigned long long)sent,
                  (unsigned long long)received, (unsigned long long)rig->stats.rendezvous, moves);
    assert_int_equal(sent, received + rig->stats.dead_address);
    assert_int_equal(rig->stats.no_reaction, 0);
    assert_true(sent > 2000000 && received > 1000000 && moves > 500);
    for (size_t i = 0; i < (size_t)rig->finding_count && i < TD_COUNT(rig->findings); i++)
        assert_int_equal(rig->findings[i].kind, TD_DEAD_ADDRESS);
}

TEST(nothing_is_lost_doubled_or_reordered_while_sections_move_and_exit)
{
    const char *chosen = getenv("STRESS_SEED");
    uint64_t seed = chosen ? strtoull(chosen, NULL, 10) : 1;
    World *world = TD_NEW(World, 1);
    for (int id = 0; id < PEERS; id++) {
        world->peers[id].world = world;
        world->peers[id].id = (uint16_t)id;
        world->peers[id].random = (uint64_t)next_random(&seed) << 16;
    }
    Rig rig;
    rig_open(&rig, (TdPoolDesc){.threads = 3, .max_sections = SEATS + 8});
    world->usher = TD_SPAWN(rig.cx, World, world, {.thread = 1});
    for (int seat = 0; seat < SEATS; seat++)
        seat_next(rig.cx, world, seat);
    rig_finish(&rig, -1);
    check_outcome(world, &rig);
    free(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_is_lost_doubled_or_reordered_while_sections_move_and_exit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
