#include "drive.h"

#include <tandem/pool.h>

static void play_and_exit(TdFiber *me, Drive *drive)
{
    drive->play(me, drive);
    if (!td_cancelled(me))
        td_exit(td_fiber_context(me));
}
TD_FIBER(play_and_exit, Drive);

static void start(TdContext *cx, Drive *drive)
{
    TdError error;
    TdSchedulerDesc desc = {.max_fibers = 1, .stack_bytes = 1 << 20};
    drive->scheduler = td_scheduler_create(&desc, &error);
    if (!drive->scheduler || !TD_SPAWN_FIBER(drive->scheduler, play_and_exit, drive, &error).bits)
        td_fatal("%s", error.message);
    td_scheduler_run(drive->scheduler, cx);
}

static void finish(TdContext *cx, Drive *drive)
{
    td_scheduler_destroy(drive->scheduler);
    match_destroy(cx, drive->match);
}

TD_SECTION(Drive, TD_ON_START(start), TD_ON_CLOSE(finish));

void drive_end_match(TdFiber *me, Drive *drive)
{
    if (td_cancelled(me))
        return;
    match_destroy(td_fiber_context(me), drive->match);
    drive->match = NULL;
}

bool drive_run(Drive *drive, TdError *error)
{
    TdPoolDesc desc = {.threads = drive->threads, .monitor.patience = 60 * TD_SECOND};
    TdPool *pool = td_pool_create(&desc, error);
    if (!pool)
        return false;
    TD_SPAWN(td_pool_context(pool), Drive, drive, {.name = "game"});
    bool ok = td_pool_run(pool, error);
    td_pool_destroy(pool);
    return ok;
}
