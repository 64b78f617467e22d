#include "harness.h"
#include "race.h"
#include "reading.h"

#include <math.h>

static double appends(double (*contestant)(Race), uint32_t threads)
{
    return RECORDS / contestant((Race){threads, false, RECORDS_PER_TICK}) / 1e6;
}

static double frames(double (*contestant)(Race), uint32_t threads)
{
    return TICKS / contestant((Race){threads, true, RECORDS_PER_TICK});
}

static double expected_collisions(uint32_t epsilon)
{
    return MAX_THREADS - epsilon * (1 - pow(1 - 1.0 / epsilon, MAX_THREADS));
}

/* The harness calls functions without arguments, so each pairing needs one of its own. */
#define DEFINE(name, value)  \
    static double name(void) \
    {                        \
        return value;        \
    }

#define DEFINE_RACES(n)                                     \
    DEFINE(append_tandem_##n, appends(tandem_in_memory, n)) \
    DEFINE(append_mutex_##n, appends(mutex_append, n))      \
    DEFINE(append_staged_##n, appends(staged_mutex, n))     \
    DEFINE(append_random_##n, appends(random_bucket, n))    \
    DEFINE(append_private_##n, appends(private_buffer, n))  \
    DEFINE(append_written_##n, appends(tandem_written, n))  \
    DEFINE(append_one_##n, appends(tandem_one_bucket, n))   \
    DEFINE(frames_one_##n, frames(tandem_one_bucket, n))    \
    DEFINE(frames_tandem_##n, frames(tandem_in_memory, n))  \
    DEFINE(frames_mutex_##n, frames(mutex_append, n))       \
    DEFINE(frames_staged_##n, frames(staged_mutex, n))

#define DEFINE_SWEEP(e)                          \
    DEFINE(shared_##e, shared_buckets(e))        \
    DEFINE(expected_##e, expected_collisions(e)) \
    DEFINE(busy_##e, busy_buckets(e))

DEFINE_RACES(1)
DEFINE_RACES(2)
DEFINE_RACES(4)
DEFINE_SWEEP(1)
DEFINE_SWEEP(2)
DEFINE_SWEEP(4)
DEFINE_SWEEP(8)
DEFINE_SWEEP(16)
DEFINE_SWEEP(32)
DEFINE_SWEEP(100)

// clang-format off
#define APPEND_CASE(n)                                                                        \
    {"append_" #n, "million/s",                                                               \
     {{"tandem", append_tandem_##n}, {"mutex_append", append_mutex_##n},                      \
      {"staged_mutex", append_staged_##n}, {"random_bucket", append_random_##n},              \
      {"private_buffer", append_private_##n}, {"tandem_epsilon_1", append_one_##n},           \
      {"tandem_written", append_written_##n}}}
#define FRAMES_CASE(n)                                                                        \
    {"frames_" #n, "frames/s",                                                                \
     {{"tandem", frames_tandem_##n}, {"mutex_append", frames_mutex_##n},                      \
      {"staged_mutex", frames_staged_##n}, {"tandem_epsilon_1", frames_one_##n}}}
#define SWEEP_CASE(e)                                                                         \
    {"epsilon_" #e, "collisions/tick",                                                        \
     {{"tandem", shared_##e}, {"formula", expected_##e}, {"found_locked", busy_##e}}}

static const BenchCase cases[] = {
    APPEND_CASE(1), APPEND_CASE(2), APPEND_CASE(4),
    FRAMES_CASE(1), FRAMES_CASE(2), FRAMES_CASE(4),
    SWEEP_CASE(1), SWEEP_CASE(2), SWEEP_CASE(4), SWEEP_CASE(8),
    SWEEP_CASE(16), SWEEP_CASE(32), SWEEP_CASE(100),
    {"open_seek_hour", "us",
     {{"tandem", open_and_seek_hour}, {"six_minutes", open_and_seek_six_minutes}}},
};
// clang-format on

int main(int argc, char **argv)
{
    int status = bench_main(argc, argv, cases, TD_COUNT(cases));
    remove_recordings();
    return status;
}
