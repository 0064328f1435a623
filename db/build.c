#include "db/build.h"

#include "base/hash.h"

/* Made by build.mk; absent only where a linter reads this file before anything is built. */
#if __has_include("build_id.h")
#include "build_id.h"
#elif defined(__clang_analyzer__)
#define JARCLASH_BUILD_ID ""
#endif

uint64_t build_id(void) {
    /* Records are in the machine's byte order, so that is part of the build. */
    const uint32_t byte_order = 1;
    return hash_mix(hash_text(JARCLASH_BUILD_ID), hash_bytes(&byte_order, sizeof byte_order));
}
