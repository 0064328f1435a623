/* The types in a method's locals and on its stack, followed as the verifier follows them (JVMS 4.10.1), to learn
 * which class it will need to be assignable to which.
 *
 * Only classes matter here, and the compiler is trusted to have written valid code: a slot that holds a number, null
 * or something unknown is SLOT_OTHER, which fits anywhere, and popping an empty stack gives that too. Classes older
 * than Java 6 have no stack map, so after a jump nothing is known of them until it is stored again. */
#ifndef JARCLASH_CLASSFILE_FRAMES_H
#define JARCLASH_CLASSFILE_FRAMES_H

#include "classfile/pool.h"

enum { SLOT_OTHER = TYPE_VOID, MAX_SLOTS = 1 << 16 };

/* An entry of the StackMapTable. */
typedef struct {
    uint32_t pc;
    uint32_t first_local, local_count; /* in `slots` */
    uint32_t first_stacked, stack_count;
} Frame;

typedef struct {
    Pool *pool;
    const CodeClass *class;
    TypeRef this_class;
    uint32_t first_check; /* of the class */
    VEC(Frame) frames;
    VEC(TypeRef) slots;
    size_t work_left; /* slots that may still be copied or compared in this class */
    uint32_t local_count, depth;
    TypeRef locals[MAX_SLOTS + 2];
    TypeRef stack[MAX_SLOTS + 4];
    uint16_t frame_at[UINT16_MAX + 1]; /* by pc: a position in `frames`, or what an earlier method left */
} Frames;

void frames_start_class(Frames *frames, Pool *pool, const CodeClass *class, size_t class_bytes);
/* `signature` is a position in `lists`. */
void frames_start_method(Frames *frames, uint32_t signature, bool is_static);
/* Then, with the body of the method's StackMapTable if it has one. */
void frames_read_map(Frames *frames, Span code, Span stack_map);
void frames_free(Frames *frames);

/* Requires what is in the slots now to fit the frame at `target`, if there is one. */
void frames_jump(Frames *frames, uint32_t target);
/* The same for an exception handler, which gets the exception as its whole stack. */
void frames_catch(Frames *frames, uint32_t handler, TypeRef exception);
/* Takes on a frame's types, first requiring the present ones to fit. */
void frames_enter(Frames *frames, const Frame *frame);

/* Where control does not go on to the next instruction. */
static inline void frames_forget(Frames *frames) {
    frames->local_count = frames->depth = 0;
}

/* UINT32_MAX past the last frame. */
static inline uint32_t frames_next_pc(const Frames *frames, size_t position) {
    return position < frames->frames.count ? frames->frames.items[position].pc : UINT32_MAX;
}

void frames_require_differing(Frames *frames, TypeRef from, TypeRef to);

static inline void frames_require(Frames *frames, TypeRef from, TypeRef to) {
    if ((from != to) & (from > TYPE_OBJECT) & (to > TYPE_OBJECT)) frames_require_differing(frames, from, to);
}

static inline uint32_t frames_width(TypeRef type) {
    return (type != TYPE_VOID) + (type == TYPE_LONG || type == TYPE_DOUBLE);
}

static inline void frames_drop(Frames *frames, uint32_t count) {
    frames->depth -= count < frames->depth ? count : frames->depth;
}

static inline TypeRef frames_pop(Frames *frames) {
    return frames->depth ? frames->stack[--frames->depth] : SLOT_OTHER;
}

/* Pushes up to two slots of one type. */
static inline void frames_push(Frames *frames, TypeRef type, uint32_t count) {
    frames->stack[frames->depth] = frames->stack[frames->depth + 1] = type;
    frames->depth = (frames->depth + count) % MAX_SLOTS;
}

static inline TypeRef frames_local(const Frames *frames, uint32_t local) {
    return local < frames->local_count ? frames->locals[local] : SLOT_OTHER;
}

void frames_store(Frames *frames, uint32_t local, uint32_t width);
/* Copies the top `copied` slots to below the top `passed` ones. */
void frames_duplicate(Frames *frames, uint32_t copied, uint32_t passed);

#endif
