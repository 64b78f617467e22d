/* The peers that need no library: a locked queue, a batched ring and a spin on one cache line. */
#include "work.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>

typedef struct {
    pthread_mutex_t mutex;
    pthread_cond_t not_empty, not_full;
    uint64_t head, tail;
    Message slots[WINDOW];
    Totals totals;
} MutexQueue;

static void *drain_mutex_queue(void *argument)
{
    MutexQueue *queue = argument;
    for (int i = 0; i < SHORT_STREAM; i++) {
        pthread_mutex_lock(&queue->mutex);
        while (queue->head == queue->tail)
            pthread_cond_wait(&queue->not_empty, &queue->mutex);
        Message message = queue->slots[queue->head++ % WINDOW];
        pthread_mutex_unlock(&queue->mutex);
        pthread_cond_signal(&queue->not_full);
        handlers[message.kind](&queue->totals, &message.body);
    }
    return NULL;
}

double mutex_queue_stream(void)
{
    MutexQueue *queue = TD_NEW(MutexQueue, 1);
    pthread_mutex_init(&queue->mutex, NULL);
    pthread_cond_init(&queue->not_empty, NULL);
    pthread_cond_init(&queue->not_full, NULL);
    pthread_t consumer;
    TD_ASSERT(pthread_create(&consumer, NULL, drain_mutex_queue, queue) == 0);
    TdNanos began = td_now();
    for (uint64_t number = 0; number < SHORT_STREAM; number++) {
        pthread_mutex_lock(&queue->mutex);
        while (queue->tail - queue->head == WINDOW)
            pthread_cond_wait(&queue->not_full, &queue->mutex);
        queue->slots[queue->tail++ % WINDOW] = (Message){number % 4, body_number(number)};
        pthread_mutex_unlock(&queue->mutex);
        pthread_cond_signal(&queue->not_empty);
    }
    pthread_join(consumer, NULL);
    double rate = stream_rate(&queue->totals, SHORT_STREAM, td_now() - began);
    free(queue);
    return rate;
}

/* Spins until the counter has reached a value. The yield is only so that one core finishes too. */
static void await(_Atomic uint64_t *counter, uint64_t wanted)
{
    for (unsigned spins = 1; atomic_load_explicit(counter, memory_order_acquire) < wanted;
         spins++) {
        if (spins % 16384 == 0)
            sched_yield();
    }
}

typedef struct {
    _Alignas(128) _Atomic uint64_t written;
    _Alignas(128) _Atomic uint64_t read;
    _Alignas(128) Totals totals;
    _Alignas(128) Message slots[WINDOW];
} Ring;

static void *drain_ring(void *argument)
{
    Ring *ring = argument;
    for (uint64_t first = 0; first < LONG_STREAM; first += BULK) {
        await(&ring->written, first + BULK);
        const Message *batch = &ring->slots[first % WINDOW];
        for (int i = 0; i < BULK; i++)
            handlers[batch[i].kind](&ring->totals, &batch[i].body);
        atomic_store_explicit(&ring->read, first + BULK, memory_order_release);
    }
    return NULL;
}

double bare_ring_stream(void)
{
    Ring *ring = TD_NEW(Ring, 1);
    pthread_t consumer;
    TD_ASSERT(pthread_create(&consumer, NULL, drain_ring, ring) == 0);
    TdNanos began = td_now();
    for (uint64_t first = 0; first < LONG_STREAM; first += BULK) {
        if (first >= WINDOW)
            await(&ring->read, first + BULK - WINDOW);
        Message *batch = &ring->slots[first % WINDOW];
        for (uint64_t i = 0; i < BULK; i++)
            batch[i] = (Message){i % 4, body_number(first + i)};
        atomic_store_explicit(&ring->written, first + BULK, memory_order_release);
    }
    pthread_join(consumer, NULL);
    double rate = stream_rate(&ring->totals, LONG_STREAM, td_now() - began);
    free(ring);
    return rate;
}

static void *return_spins(void *line)
{
    for (uint64_t trip = 0; trip <= TRIPS; trip++) {
        await(line, 2 * trip + 1);
        atomic_store_explicit((_Atomic uint64_t *)line, 2 * trip + 2, memory_order_release);
    }
    return NULL;
}

double spin_round_trip(void)
{
    struct {
        _Alignas(128) _Atomic uint64_t value;
    } line = {1};
    pthread_t returner;
    TD_ASSERT(pthread_create(&returner, NULL, return_spins, &line.value) == 0);
    await(&line.value, 2);
    TdNanos began = td_now();
    for (uint64_t trip = 1; trip <= TRIPS; trip++) {
        atomic_store_explicit(&line.value, 2 * trip + 1, memory_order_release);
        await(&line.value, 2 * trip + 2);
    }
    TdNanos elapsed = td_now() - began;
    pthread_join(returner, NULL);
    return (double)elapsed / TRIPS;
}
