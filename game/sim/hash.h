/* xxHash, compiled in so that the rules link against nothing. */
#ifndef SIM_HASH_H
#define SIM_HASH_H

#include <stddef.h>
#include <stdint.h>

/* Continues a hash over more bytes, which must hold no padding and no pointers. */
uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size);

#endif
