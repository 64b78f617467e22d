#include "app/placement.h"

#include <tandem/render.h>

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
