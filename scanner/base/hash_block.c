/* Apart from hash.c, since one file cannot both inline xxHash and call the library's own build of it. */
#include "base/hash.h"

#include <xxhash.h>
/* Where xxHash ships this, it makes XXH3_64bits use the widest vectors that the processor has. */
#if defined(__x86_64__) && __has_include(<xxh_x86dispatch.h>)
#include <xxh_x86dispatch.h>
#endif

uint64_t hash_block(const void *bytes, size_t size) {
    return XXH3_64bits(bytes, size);
}
