/* Links one jar's code by itself and words every failure, so that a fuzzer reaches what reads a parsed record. */
#ifndef JARCLASH_TESTS_FUZZ_LINKED_H
#define JARCLASH_TESTS_FUZZ_LINKED_H

#include "link/world.h"

static inline void link_alone(const JarCode *code) {
    Jar jar = {.code = code, .name = "a.jar", .path = "/a.jar"};
    Slot slot = {.jar = &jar};
    Loader loader = {.parent = NONE, .slots = {&slot, 1, 1}};
    Deployment deployment = {.loaders = {&loader, 1, 1}};
    Catalog catalog;
    catalog_init(&catalog, NULL, 1);
    World *world = world_link(&catalog, &deployment, NULL);
    Arena arena = {0};
    VEC_EACH (placement, &world->placements)
        VEC_EACH (failure, &placement->failures)
            if (!failure_error(world, failure) || !failure_symbol(&arena, world, failure)) abort();
    arena_free(&arena);
    world_free(world);
    catalog_free(&catalog);
}

#endif
