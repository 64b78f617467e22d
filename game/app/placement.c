#include "app/placement.h"

#include <tandem/pool.h>
#include <tandem/render.h>

enum { LEAST_DEFAULT_THREADS = 2, MOST_DEFAULT_THREADS = 8 };

int placement_threads(int chosen)
{
    if (chosen)
        return chosen;
    int cores = td_usable_cores();
    if (cores < LEAST_DEFAULT_THREADS)
        return LEAST_DEFAULT_THREADS;
    return cores < MOST_DEFAULT_THREADS ? cores : MOST_DEFAULT_THREADS;
}

static int on_main_thread(int threads, int index)
{
    (void)threads;
    (void)index;
    return 0;
}

static int beside_platform(int threads, int index)
{
    (void)index;
    return threads > 2 ? 1 : 0;
}

static int on_all_but_last(int threads, int index)
{
    return threads > 1 ? index % (threads - 1) : 0;
}

static int on_all(int threads, int index)
{
    return (index + 1) % threads;
}

Placement placement_for(bool presents)
{
    if (presents)
        return (Placement){td_render_placement, beside_platform, on_all_but_last};
    return (Placement){on_main_thread, on_main_thread, on_all};
}
