/* Tandem's side, through the public interface, with the monitor and the trace on. */
#include "work.h"

#include <tandem/core.h>

typedef Body Create, Move, Restyle, Destroy;
typedef struct {
    int unused;
} Credit;
TD_COMMAND(Create);
TD_COMMAND(Move);
TD_COMMAND(Restyle);
TD_COMMAND(Destroy);
TD_COMMAND(Credit);

typedef struct {
    _Alignas(128) Totals totals;
} Consumer;

static void on_create(TdContext *cx, Consumer *consumer, const Create *body)
{
    (void)cx;
    handle(&consumer->totals, body, 0);
}

static void on_move(TdContext *cx, Consumer *consumer, const Move *body)
{
    (void)cx;
    handle(&consumer->totals, body, 1);
}

static void on_restyle(TdContext *cx, Consumer *consumer, const Restyle *body)
{
    (void)cx;
    handle(&consumer->totals, body, 2);
}

static void on_destroy(TdContext *cx, Consumer *consumer, const Destroy *body)
{
    (void)cx;
    handle(&consumer->totals, body, 3);
}

TD_SECTION(Consumer, TD_ON(Create, on_create), TD_ON(Move, on_move), TD_ON(Restyle, on_restyle),
           TD_ON(Destroy, on_destroy));

enum { CREDITS = 4, LOT = WINDOW / CREDITS };

typedef struct {
    _Alignas(128) TdAddress consumer;
    uint64_t sent, confirmed;
    TdNanos began, ended;
} Producer;

static void send_lot(TdContext *cx, Producer *producer)
{
    TdAddress to = producer->consumer;
    for (uint64_t number = producer->sent, end = number + LOT; number < end; number += 4) {
        TD_SEND(cx, to, Create, body_number(number));
        TD_SEND(cx, to, Move, body_number(number + 1));
        TD_SEND(cx, to, Restyle, body_number(number + 2));
        TD_SEND(cx, to, Destroy, body_number(number + 3));
    }
    producer->sent += LOT;
    TD_SEND_RECEIPT(cx, to, Credit, {0});
}

static void start_stream(TdContext *cx, Producer *producer)
{
    producer->began = td_now();
    for (int i = 0; i < CREDITS; i++)
        send_lot(cx, producer);
}

static void on_credit(TdContext *cx, Producer *producer, const Credit *credit)
{
    (void)credit;
    producer->confirmed += LOT;
    if (producer->sent < LONG_STREAM) {
        send_lot(cx, producer);
    } else if (producer->confirmed == LONG_STREAM) {
        producer->ended = td_now();
        td_stop(cx);
    }
}

TD_SECTION(Producer, TD_ON_START(start_stream), TD_ON(Credit, on_credit));

static void run_and_destroy(TdPool *pool)
{
    TD_ASSERT(td_pool_run(pool, NULL));
    td_pool_destroy(pool);
}

double tandem_stream(void)
{
    TdPool *pool = td_pool_create(&(TdPoolDesc){.threads = 2}, NULL);
    TdContext *cx = td_pool_context(pool);
    Consumer consumer = {0};
    Producer producer = {.consumer = TD_SPAWN(cx, Consumer, &consumer, {.thread = 1})};
    TD_SPAWN(cx, Producer, &producer, {.thread = 0});
    run_and_destroy(pool);
    return stream_rate(&consumer.totals, LONG_STREAM, producer.ended - producer.began);
}

typedef struct {
    uint64_t number;
} Ping, Pong;
TD_COMMAND(Ping);
TD_COMMAND(Pong);

typedef struct {
    _Alignas(128) TdAddress other;
    uint64_t trips;
    TdNanos began, ended;
} Player;

static void on_ping(TdContext *cx, Player *player, const Ping *ping)
{
    TD_SEND(cx, player->other, Pong, {ping->number});
}

static void on_pong(TdContext *cx, Player *player, const Pong *pong)
{
    if (pong->number == 0)
        player->began = td_now();
    if (pong->number < player->trips) {
        td_progress(cx);
        TD_SEND(cx, player->other, Ping, {pong->number + 1});
    } else {
        player->ended = td_now();
        td_stop(cx);
    }
}

TD_SECTION(Player, TD_ON(Ping, on_ping), TD_ON(Pong, on_pong));

static double round_trip(int threads, uint64_t trips)
{
    TdPool *pool = td_pool_create(&(TdPoolDesc){.threads = threads}, NULL);
    TdContext *cx = td_pool_context(pool);
    Player server = {.trips = trips};
    Player returner = {.other = TD_SPAWN(cx, Player, &server, {.thread = 0})};
    server.other = TD_SPAWN(cx, Player, &returner, {.thread = 1});
    TD_SEND(cx, server.other, Ping, {0});
    run_and_destroy(pool);
    return (double)(server.ended - server.began) / (double)trips;
}

double tandem_round_trip(void)
{
    return round_trip(2, TRIPS);
}

double tandem_local_round_trip(void)
{
    return round_trip(1, LOCAL_TRIPS);
}
