/* A village of fibers draws water from a well, which is a section on another thread. */
#include <stdio.h>

#include <tandem/fiber.h>
#include <tandem/pool.h>

typedef struct {
    int wanted;
} DrawWater;
typedef struct {
    int litres;
} Bucket;
TD_REQUEST(DrawWater, Bucket);

typedef struct {
    char unused;
} Hour;
TD_COMMAND(Hour);

typedef struct {
    int litres;
} Well;

static void on_draw_water(TdContext *cx, Well *well, const DrawWater *draw)
{
    int litres = draw->wanted < well->litres ? draw->wanted : well->litres;
    well->litres -= litres;
    TD_REPLY(cx, DrawWater, {.litres = litres});
}
TD_SECTION(Well, TD_ON(DrawWater, on_draw_water));

typedef struct Village Village;

typedef struct {
    const char *name;
    int thirst;
    Village *village;
} Villager;

struct Village {
    TdScheduler *fibers;
    TdAddress well;
    TdEvent dawn;
    Villager villagers[3];
    int drawn;
};

/* Each wait parks this fiber alone. The others, and the thread, carry on. */
static void fetch_water(TdFiber *me, Villager *villager)
{
    Village *village = villager->village;
    while (td_event_wait(me, &village->dawn, TD_FOREVER) == TD_WOKEN) {
        td_sleep(me, td_ticks(2));
        Bucket bucket;
        if (TD_ASK(me, village->well, &bucket, TD_FOREVER, DrawWater,
                   {.wanted = villager->thirst}) != TD_ANSWERED)
            return;
        if (bucket.litres == 0) {
            printf("The %s finds the well dry and leaves.\n", villager->name);
            return;
        }
        printf("The %s draws %d litres.\n", villager->name, bucket.litres);
        village->drawn += bucket.litres;
    }
}
TD_FIBER(fetch_water, Villager);

static void found_village(TdContext *cx, Village *village)
{
    for (size_t i = 0; i < TD_COUNT(village->villagers); i++)
        TD_SPAWN_FIBER(village->fibers, fetch_water, &village->villagers[i], NULL);
    TD_SEND_EVERY(cx, td_self(cx), TD_MILLISECOND, Hour, {0});
}

/* The section decides what a tick is. Here it is an hour. */
static void on_hour(TdContext *cx, Village *village, const Hour *hour)
{
    (void)hour;
    if (td_scheduler_now(village->fibers) % 24 == 6)
        td_event_broadcast(&village->dawn);
    td_scheduler_tick(village->fibers, cx);
    if (td_scheduler_count(village->fibers) == 0)
        td_stop(cx);
}
TD_SECTION(Village, TD_ON_START(found_village), TD_ON(Hour, on_hour));

int main(void)
{
    enum { LITRES = 60 };
    TdError error;
    Well well = {.litres = LITRES};
    Village village = {
        .fibers = td_scheduler_create(&(TdSchedulerDesc){0}, &error),
        .villagers = {{"baker", 12, &village}, {"smith", 8, &village}, {"weaver", 5, &village}}};
    TdPool *pool = td_pool_create(&(TdPoolDesc){.threads = 2}, &error);
    bool ok = village.fibers && pool;
    if (ok) {
        village.well = TD_SPAWN(td_pool_context(pool), Well, &well, {.thread = 1});
        TD_SPAWN(td_pool_context(pool), Village, &village, {.thread = 0});
        ok = td_pool_run(pool, &error);
    }
    if (!ok)
        fprintf(stderr, "%s\n", error.message);
    td_pool_destroy(pool);
    td_scheduler_destroy(village.fibers);
    return ok && village.drawn == LITRES ? 0 : 1;
}
