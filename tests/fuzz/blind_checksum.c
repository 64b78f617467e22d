/* Linked in place of the archive's checksum. Every checksum in the seeds is then zero and stays
 * right whatever the fuzzer does to the bytes around it, while changing one still makes it wrong.
 */
#include "archive/format.h"

uint64_t td_checksum(const uint8_t *bytes, size_t size, uint64_t seed)
{
    (void)bytes, (void)size, (void)seed;
    return 0;
}
