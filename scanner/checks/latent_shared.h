/* The classes that several artifacts of a repository hold, found from the listings alone. */
#ifndef JARCLASH_CHECKS_LATENT_SHARED_H
#define JARCLASH_CHECKS_LATENT_SHARED_H

#include "model/deployment.h"

typedef struct {
    uint32_t size, crc;
    uint32_t jar; /* a position in the repository */
} SharedCopy;

typedef struct {
    const char *package, *simple_name;
    uint64_t holders;   /* stands for the set of artifacts */
    SharedCopy *copies; /* by size, CRC and jar */
    uint32_t copy_count;
    bool api_differs; /* set by latent_grade */
} SharedClass;

typedef VEC(SharedClass) SharedClasses;

/* `artifacts` numbers the artifact of each jar. The classes are on the heap, by package and name, and their copies in
 * the arena. */
SharedClasses latent_find_shared(Arena *arena, const Repository *repository, const uint32_t *artifacts,
                                 unsigned threads);

static inline bool shared_copies_equal(const SharedCopy *a, const SharedCopy *b) {
    return a->size == b->size && a->crc == b->crc;
}

static inline bool shared_class_is_identical(const SharedClass *class) {
    return shared_copies_equal(class->copies, &class->copies[class->copy_count - 1]);
}

#endif
