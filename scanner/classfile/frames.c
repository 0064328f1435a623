#include "classfile/frames.h"

#include "classfile/opcodes.h"

#include <string.h>

/* JVMS 4.7.4. */
enum { ITEM_DOUBLE = 3, ITEM_LONG, ITEM_UNINITIALIZED_THIS = 6, ITEM_OBJECT, ITEM_UNINITIALIZED };
enum { FRAME_ONE_ITEM = 64, FRAME_RESERVED = 128, FRAME_ONE_ITEM_FAR = 247, FRAME_SAME_FAR = 251, FRAME_FULL = 255 };

/* Frames can be many and wide at once, so the work is tied to the size of the class. Real classes use a few slots
 * for each byte; one that passes this has its remaining jumps unchecked. */
enum { WORK_PER_CLASS_BYTE = 64 };

static bool spend(Frames *frames, size_t slots) {
    frames->work_left -= slots < frames->work_left ? slots : frames->work_left;
    return frames->work_left > 0;
}

void frames_start_class(Frames *frames, Pool *pool, const CodeClass *class, size_t class_bytes) {
    frames->pool = pool;
    frames->class = class;
    frames->this_class = class->type;
    frames->first_check = (uint32_t)pool->tables->checks.count;
    frames->work_left = class_bytes * WORK_PER_CLASS_BYTE;
}

void frames_free(Frames *frames) {
    VEC_FREE(&frames->frames);
    VEC_FREE(&frames->slots);
}

static TypeRef type_made_at(Frames *frames, Span code, uint16_t pc) {
    return pc + 3U <= code.size && code.at[pc] == OP_NEW ? pool_type(frames->pool, big_endian_u16(code.at + pc + 1))
                                                         : SLOT_OTHER;
}

/* A wide item is kept as TYPE_LONG twice, so that a chop frame can tell it from two narrow ones. */
static uint32_t read_items(Frames *frames, Span code, Cursor *map, uint32_t count) {
    size_t before = frames->slots.count;
    for (; count && !map->failed; count--) {
        TypeRef type = SLOT_OTHER;
        switch (cursor_u8(map)) {
        case ITEM_DOUBLE:
        case ITEM_LONG:
            type = TYPE_LONG;
            VEC_PUSH(NULL, &frames->slots, type);
            break;
        case ITEM_UNINITIALIZED_THIS: type = frames->this_class; break;
        case ITEM_OBJECT: type = pool_type(frames->pool, cursor_u16(map)); break;
        case ITEM_UNINITIALIZED: type = type_made_at(frames, code, cursor_u16(map)); break;
        default: break;
        }
        VEC_PUSH(NULL, &frames->slots, type);
    }
    return (uint32_t)(frames->slots.count - before);
}

static void append_locals(Frames *frames, Frame *frame, Span code, Cursor *map, uint32_t count) {
    if (frame->first_local + frame->local_count != frames->slots.count) {
        spend(frames, frame->local_count);
        VEC_RESERVE(NULL, &frames->slots, frame->local_count);
        TypeRef *slots = frames->slots.items;
        memcpy(slots + frames->slots.count, slots + frame->first_local, frame->local_count * sizeof *slots);
        frame->first_local = (uint32_t)frames->slots.count;
        frames->slots.count += frame->local_count;
    }
    frame->local_count += read_items(frames, code, map, count);
}

static void chop_locals(const Frames *frames, Frame *frame, uint32_t count) {
    for (; count && frame->local_count; count--) {
        bool wide = frames->slots.items[frame->first_local + --frame->local_count] == TYPE_LONG;
        if (wide && frame->local_count) frame->local_count--;
    }
}

/* Each entry is a change to the one before. */
static void read_frame(Frames *frames, Frame *frame, Span code, Cursor *map) {
    uint8_t kind = cursor_u8(map);
    frame->pc += 1 + (kind < FRAME_RESERVED ? kind % FRAME_ONE_ITEM : (uint32_t)cursor_u16(map));
    uint32_t stacked = (kind >= FRAME_ONE_ITEM && kind < FRAME_RESERVED) || kind == FRAME_ONE_ITEM_FAR;
    if (kind == FRAME_FULL) {
        frame->first_local = (uint32_t)frames->slots.count;
        frame->local_count = read_items(frames, code, map, cursor_u16(map));
        stacked = cursor_u16(map);
    } else if (kind > FRAME_SAME_FAR) {
        append_locals(frames, frame, code, map, kind - FRAME_SAME_FAR);
    } else if (kind > FRAME_ONE_ITEM_FAR) {
        chop_locals(frames, frame, FRAME_SAME_FAR - kind);
    }
    frame->first_stacked = (uint32_t)frames->slots.count;
    frame->stack_count = read_items(frames, code, map, stacked);
}

void frames_start_method(Frames *frames, uint32_t signature, bool is_static) {
    const uint32_t *list = frames->pool->tables->lists.items + signature;
    uint32_t count = 0;
    if (!is_static) frames->locals[count++] = frames->this_class;
    for (uint32_t i = 1; i < (list[0] & SIGNATURE_COUNT_MASK); i++) {
        bool wide = frames_width(list[i]) == 2;
        frames->locals[count] = frames->locals[count + 1] = wide ? TYPE_LONG : list[i];
        count += 1 + wide;
    }
    frames->local_count = count;
    frames->depth = 0;
    frames->frames.count = frames->slots.count = 0;
}

void frames_read_map(Frames *frames, Span code, Span stack_map) {
    Cursor map = cursor_over(stack_map.at, stack_map.size);
    uint32_t frame_count = cursor_u16(&map), count = frames->local_count;

    VEC_RESERVE(NULL, &frames->slots, (size_t)count + 1);
    memcpy(frames->slots.items, frames->locals, count * sizeof(TypeRef));
    frames->slots.count = count;
    Frame frame = {.pc = UINT32_MAX, .local_count = count};
    for (; frame_count && frames->work_left; frame_count--) {
        read_frame(frames, &frame, code, &map);
        if (map.failed || frame.local_count >= MAX_SLOTS || frame.stack_count >= MAX_SLOTS) break;
        frames->frame_at[(uint16_t)frame.pc] = (uint16_t)frames->frames.count;
        VEC_PUSH(NULL, &frames->frames, frame);
    }
}

static bool is_direct_supertype(const Frames *frames, TypeRef type) {
    enum { MOST_INTERFACES_SEARCHED = 16 };
    const uint32_t *interfaces = frames->pool->tables->lists.items + frames->class->first_listed;
    bool found = type == frames->class->super;
    for (uint32_t i = 0; i < frames->class->interface_count && i < MOST_INTERFACES_SEARCHED; i++)
        found |= interfaces[i] == type;
    return found;
}

/* A class that loads at all is assignable to its own supertypes. */
void frames_require_differing(Frames *frames, TypeRef from, TypeRef to) {
    if (type_dimensions(from) != type_dimensions(to)) return;
    VerifierCheck check = {type_index(from), type_index(to)};
    if (check.from == frames->this_class && is_direct_supertype(frames, check.to)) return;
    if (check.from > TYPE_OBJECT && check.to > TYPE_OBJECT)
        tables_check(frames->pool->tables, frames->first_check, check);
}

static void require_each(Frames *frames, const TypeRef *from, uint32_t from_count, uint32_t first, uint32_t count) {
    if (from_count < count) count = from_count;
    if (!spend(frames, count)) return;
    const TypeRef *to = frames->slots.items + first;
    for (uint32_t i = 0; i < count; i++)
        if (from[i] != to[i]) frames_require(frames, from[i], to[i]);
}

static void require_frame(Frames *frames, const Frame *frame, const TypeRef *stack, uint32_t depth) {
    require_each(frames, frames->locals, frames->local_count, frame->first_local, frame->local_count);
    if (depth && depth == frame->stack_count) require_each(frames, stack, depth, frame->first_stacked, depth);
}

static const Frame *frame_at(const Frames *frames, uint32_t pc) {
    size_t position = frames->frame_at[(uint16_t)pc];
    return position < frames->frames.count && frames->frames.items[position].pc == pc ? &frames->frames.items[position]
                                                                                      : NULL;
}

void frames_jump(Frames *frames, uint32_t target) {
    const Frame *frame = frame_at(frames, target);
    if (frame) require_frame(frames, frame, frames->stack, frames->depth);
}

void frames_catch(Frames *frames, uint32_t handler, TypeRef exception) {
    const Frame *frame = frame_at(frames, handler);
    if (frame) require_frame(frames, frame, &exception, 1);
}

void frames_enter(Frames *frames, const Frame *frame) {
    require_frame(frames, frame, frames->stack, frames->depth);
    frames_forget(frames);
    if (!spend(frames, frame->local_count)) return;
    frames->local_count = frame->local_count;
    frames->depth = frame->stack_count;
    memcpy(frames->locals, frames->slots.items + frame->first_local, frame->local_count * sizeof(TypeRef));
    for (uint32_t i = 0; i < frame->stack_count; i++) frames->stack[i] = frames->slots.items[frame->first_stacked + i];
}

void frames_store(Frames *frames, uint32_t local, uint32_t width) {
    TypeRef type = frames_pop(frames);
    frames_drop(frames, width - 1);
    if (local > frames->local_count) {
        if (!spend(frames, local - frames->local_count)) return;
        while (frames->local_count < local) frames->locals[frames->local_count++] = SLOT_OTHER;
    }
    frames->locals[local] = frames->locals[local + width - 1] = type;
    if (frames->local_count < local + width) frames->local_count = local + width;
}

void frames_duplicate(Frames *frames, uint32_t copied, uint32_t passed) {
    if (frames->depth < passed) {
        frames->depth = 0;
        return;
    }
    TypeRef *top = frames->stack + frames->depth, *bottom = top - passed;
    for (uint32_t i = passed; i-- > 0;) bottom[i + copied] = bottom[i];
    for (uint32_t i = 0; i < copied; i++) bottom[i] = top[i];
    frames->depth = (frames->depth + copied) % MAX_SLOTS;
}
