/* One pass over a method's instructions (JVMS 4.7.3), which records what it refers to and under what guards, and
 * what the verifier will require of other classes. */
#ifndef JARCLASH_CLASSFILE_BODY_H
#define JARCLASH_CLASSFILE_BODY_H

#include "classfile/frames.h"
#include "classfile/handlers.h"

enum { REMEMBERED_PROBES = 4 };

typedef struct {
    /* Set for each class. */
    Pool *pool;
    VEC(Cursor) bootstraps; /* each entry of BootstrapMethods */
    bool extends_object;

    /* Of the method in hand. */
    const uint8_t *code;
    uint32_t code_length, first_use;
    TypeRef result;
    VEC(Handler) handlers;
    uint32_t next_boundary; /* the next pc at which a handler's range starts or ends */
    size_t next_frame;
    uint32_t next_stop;       /* that, or the next frame's pc if it is sooner */
    uint32_t catches;         /* the USE_CATCHES_ flags in force */
    uint32_t skippable_until; /* a branch or an early return can pass by everything before this pc */
    bool used_reflection;
    uint32_t probe_count;
    TypeRef probed[REMEMBERED_PROBES]; /* the latest instanceof tests */
    Frames frames;
} BodyReader;

/* Adds the method's uses to the tables. `attribute` is the body of its Code attribute. */
void body_read(BodyReader *reader, const Member *method, Span attribute);
void body_free(BodyReader *reader);

#endif
