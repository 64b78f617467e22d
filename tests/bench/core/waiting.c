/* What waiting costs: a crowded pool, an idle one, the rendezvous, and a timer. */
#include "work.h"

#include <pthread.h>
#include <stdlib.h>
#include <tandem/core.h>
#include <time.h>

typedef struct {
    int number;
} Token;
TD_COMMAND(Token);

static TdPool *pool_of(int threads)
{
    return td_pool_create(&(TdPoolDesc){.threads = threads}, NULL);
}

static void run_and_destroy(TdPool *pool)
{
    TD_ASSERT(td_pool_run(pool, NULL));
    td_pool_destroy(pool);
}

static int crowd_size(void)
{
    int threads = 2 * td_usable_cores();
    return threads < TD_MAX_THREADS ? threads : TD_MAX_THREADS;
}

typedef struct {
    TdAddress next;
} Runner;

static void pass_on(TdContext *cx, Runner *runner, const Token *token)
{
    if (token->number < CROWDED_HOPS)
        TD_SEND(cx, runner->next, Token, {token->number + 1});
    else
        td_stop(cx);
}
TD_SECTION(Runner, TD_ON(Token, pass_on));

double tandem_crowded_hop(void)
{
    int count = crowd_size();
    TdPool *pool = pool_of(count);
    TdContext *cx = td_pool_context(pool);
    Runner runners[TD_MAX_THREADS] = {0};
    for (int i = 0; i < count; i++)
        runners[(i + 1) % count].next = TD_SPAWN(cx, Runner, &runners[i], {.thread = i});
    TD_SEND(cx, runners[0].next, Token, {0});
    TdNanos began = td_now();
    TD_ASSERT(td_pool_run(pool, NULL));
    TdNanos elapsed = td_now() - began;
    td_pool_destroy(pool);
    return (double)elapsed / CROWDED_HOPS;
}

typedef struct Sleeper {
    pthread_t thread;
    pthread_mutex_t mutex;
    pthread_cond_t handed;
    int tokens, laps;
    struct Sleeper *next;
} Sleeper;

static void hand_to(Sleeper *sleeper)
{
    pthread_mutex_lock(&sleeper->mutex);
    sleeper->tokens++;
    pthread_mutex_unlock(&sleeper->mutex);
    pthread_cond_signal(&sleeper->handed);
}

static void *sleep_and_pass_on(void *argument)
{
    Sleeper *sleeper = argument;
    for (int lap = 0; lap < sleeper->laps; lap++) {
        pthread_mutex_lock(&sleeper->mutex);
        while (sleeper->tokens == lap)
            pthread_cond_wait(&sleeper->handed, &sleeper->mutex);
        pthread_mutex_unlock(&sleeper->mutex);
        hand_to(sleeper->next);
    }
    return NULL;
}

double condvar_crowded_hop(void)
{
    int count = crowd_size();
    int laps = CROWDED_HOPS / count;
    Sleeper sleepers[TD_MAX_THREADS];
    for (int i = 0; i < count; i++) {
        sleepers[i] = (Sleeper){.tokens = i == 0, .laps = laps, .next = &sleepers[(i + 1) % count]};
        pthread_mutex_init(&sleepers[i].mutex, NULL);
        pthread_cond_init(&sleepers[i].handed, NULL);
    }
    TdNanos began = td_now();
    for (int i = 0; i < count; i++)
        TD_ASSERT(pthread_create(&sleepers[i].thread, NULL, sleep_and_pass_on, &sleepers[i]) == 0);
    for (int i = 0; i < count; i++)
        pthread_join(sleepers[i].thread, NULL);
    return (double)(td_now() - began) / (laps * count);
}

/* Both threads wait for a timer that is half a second off, with the monitor sampling them. */
typedef struct {
    TdNanos processor, wall;
} Idler;

static TdNanos processor_time(void)
{
    struct timespec time;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return time.tv_sec * TD_SECOND + time.tv_nsec;
}

static void go_idle(TdContext *cx, Idler *idler)
{
    *idler = (Idler){processor_time(), td_now()};
    TD_SEND_AFTER(cx, td_self(cx), TD_SECOND / 2, Token, {0});
}

static void end_idle(TdContext *cx, Idler *idler, const Token *token)
{
    (void)token;
    *idler = (Idler){processor_time() - idler->processor, td_now() - idler->wall};
    td_stop(cx);
}
TD_SECTION(Idler, TD_ON_START(go_idle), TD_ON(Token, end_idle));

double tandem_idle(void)
{
    TdPool *pool = pool_of(2);
    Idler idler;
    TD_SPAWN(td_pool_context(pool), Idler, &idler, {.thread = 1});
    run_and_destroy(pool);
    return 100 * (double)idler.processor / (double)idler.wall;
}

enum { SAMPLES = 101 };

typedef struct {
    TdNanos since;
    int count;
    TdNanos samples[SAMPLES];
} Stopwatch;

/* Returns whether more samples are wanted. */
static bool lap(TdContext *cx, Stopwatch *watch)
{
    watch->samples[watch->count++] = td_now() - watch->since;
    if (watch->count == SAMPLES)
        td_stop(cx);
    return watch->count < SAMPLES;
}

static int compare_times(const void *a, const void *b)
{
    TdNanos difference = *(const TdNanos *)a - *(const TdNanos *)b;
    return (difference > 0) - (difference < 0);
}

static double median_microseconds(Stopwatch *watch)
{
    qsort(watch->samples, SAMPLES, sizeof(TdNanos), compare_times);
    TdNanos median = watch->samples[SAMPLES / 2];
    return (double)median / TD_MICROSECOND;
}

/* A lap is to one thread and back to two. It changes thread both ways, with a leave hook. */
typedef Stopwatch Toggler;

static void toggle(TdContext *cx, Toggler *toggler)
{
    toggler->since = td_now();
    td_resize(cx, 1);
}

static void let_go(TdContext *cx, Toggler *toggler)
{
    (void)cx;
    (void)toggler;
}

static void on_toggled(TdContext *cx, Toggler *toggler, const TdRearranged *news)
{
    if (news->threads == 1)
        td_resize(cx, 2);
    else if (lap(cx, toggler))
        toggle(cx, toggler);
}
TD_SECTION(Toggler, TD_ON_START(toggle), TD_ON_LEAVE(let_go), TD_ON(TdRearranged, on_toggled));

double tandem_toggle(void)
{
    TdPool *pool = pool_of(2);
    Toggler toggler = {0};
    TD_SPAWN(td_pool_context(pool), Toggler, &toggler, {.thread = 1});
    run_and_destroy(pool);
    return median_microseconds(&toggler) / 2;
}

typedef Stopwatch Alarm;

static void set_alarm(TdContext *cx, Alarm *alarm)
{
    alarm->since = td_now() + 2 * TD_MILLISECOND;
    TD_SEND_AFTER(cx, td_self(cx), 2 * TD_MILLISECOND, Token, {0});
}

static void on_alarm(TdContext *cx, Alarm *alarm, const Token *token)
{
    (void)token;
    if (lap(cx, alarm))
        set_alarm(cx, alarm);
}
TD_SECTION(Alarm, TD_ON_START(set_alarm), TD_ON(Token, on_alarm));

double tandem_timer_lateness(void)
{
    TdPool *pool = pool_of(2);
    Alarm alarm = {0};
    TD_SPAWN(td_pool_context(pool), Alarm, &alarm, {.thread = 0});
    run_and_destroy(pool);
    return median_microseconds(&alarm);
}
