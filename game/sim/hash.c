#include "sim/hash.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size)
{
    return bytes && size ? XXH3_64bits_withSeed(bytes, size, hash) : hash;
}
