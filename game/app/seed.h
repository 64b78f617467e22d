#ifndef APP_SEED_H
#define APP_SEED_H

#include <stdint.h>

/* For a match that nobody gave a seed. It has 32 bits, so it is short to type and exact in any
 * JSON reader. */
uint64_t random_seed(void);

#endif
