/* Alone in its file, so that the fuzzer can link another in its place. */
#include "format.h"

#include <xxhash.h>

uint64_t td_checksum(const uint8_t *bytes, size_t size, uint64_t seed)
{
    return XXH3_64bits_withSeed(bytes, size, seed);
}
