// moodycamel::ConcurrentQueue at its fastest: tokens on both sides, bulk calls, and no allocation.
#include "work.h"

#include <atomic>
#include <concurrentqueue.h>
#include <thread>

// Blocks of one batch make it about 1.6 times as fast as the default of 32 items.
struct Traits : moodycamel::ConcurrentQueueDefaultTraits {
    static const size_t BLOCK_SIZE = BULK;
};

double concurrentqueue_stream(void)
{
    moodycamel::ConcurrentQueue<Message, Traits> queue(2 * WINDOW);
    moodycamel::ProducerToken producer(queue);
    alignas(128) Totals totals = {};
    std::thread consumer([&] {
        Message batch[BULK];
        for (uint64_t handled = 0; handled < LONG_STREAM;) {
            size_t count = queue.try_dequeue_bulk_from_producer(producer, batch, BULK);
            for (size_t i = 0; i < count; i++)
                handlers[batch[i].kind](&totals, &batch[i].body);
            handled += count;
        }
    });
    TdNanos began = td_now();
    Message batch[BULK];
    for (uint64_t first = 0; first < LONG_STREAM; first += BULK) {
        for (uint64_t i = 0; i < BULK; i++)
            batch[i] = {i % 4, body_number(first + i)};
        while (!queue.try_enqueue_bulk(producer, batch, BULK))
            std::this_thread::yield();
    }
    consumer.join();
    return stream_rate(&totals, LONG_STREAM, td_now() - began);
}
