#include "app/seed.h"

#include <sys/random.h>
#include <tandem/base.h>
#include <unistd.h>

uint64_t random_seed(void)
{
    uint32_t seed = 0;
    return getentropy(&seed, sizeof seed) == 0 ? seed : (uint32_t)td_now();
}
