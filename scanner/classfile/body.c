#include "classfile/body.h"

#include "base/text.h"
#include "classfile/constants.h"
#include "classfile/opcodes.h"

enum { MAX_CODE_BYTES = 65535, ONE_DIMENSION = 1 << TYPE_DIMENSION_SHIFT };

/* Past this many, a method's handlers are recorded as references but not followed: each is visited at every other's
 * boundary. Generated parsers reach a few hundred. */
enum { MAX_FOLLOWED_HANDLERS = 512 };

static uint32_t flags_at(const BodyReader *reader, uint32_t pc) {
    return reader->catches | (pc < reader->skippable_until ? USE_CONDITIONAL : 0);
}

static uint32_t probe_flag(const BodyReader *reader, TypeRef owner) {
    if (reader->used_reflection) return USE_REFLECTED | USE_PROBED;
    bool probed = false;
    for (uint32_t i = 0; i < reader->probe_count && i < REMEMBERED_PROBES; i++) probed |= reader->probed[i] == owner;
    return probed ? USE_PROBED : 0;
}

static inline void use(BodyReader *reader, uint32_t pc, uint32_t index, uint32_t flags) {
    const Constant *constant = &reader->pool->constants.items[index];
    if (reader->probe_count | reader->used_reflection) flags |= probe_flag(reader, constant->type);
    pool_use(reader->pool, index, reader->first_use, constant->reference | flags | flags_at(reader, pc));
}

static TypeRef use_class(BodyReader *reader, uint32_t pc, ReferenceKind kind) {
    uint32_t index = big_endian_u16(reader->code + pc + 1);
    if (pool_reference(reader->pool, index, kind) == NONE) return SLOT_OTHER;
    use(reader, pc, index, 0);
    return pool_type(reader->pool, index);
}

static inline void pop_arguments(Frames *frames, const TypeRef *types, uint32_t count) {
    while (count--) {
        frames_require(frames, frames_pop(frames), types[count]);
        frames_drop(frames, frames_width(types[count]) / 2);
    }
}

/* Gives USE_ON_OWNER where that flag can stand for the protected-access check. */
static uint32_t pop_receiver(BodyReader *reader, const Constant *member, ReferenceKind kind) {
    Frames *frames = &reader->frames;
    TypeRef receiver = frames_pop(frames), owner = member->type;
    if (receiver == owner) return receiver == frames->this_class ? 0 : USE_ON_OWNER;
    frames_require(frames, receiver, owner);
    bool may_be_protected = !reader->extends_object && kind != REF_INTERFACE && owner > TYPE_OBJECT &&
                            owner != frames->this_class && receiver != frames->this_class;
    if (may_be_protected && receiver > TYPE_OBJECT && type_dimensions(receiver) == 0)
        tables_check(reader->pool->tables, frames->first_check,
                     (VerifierCheck){receiver, CHECK_PROTECTED | member->reference});
    return 0;
}

/* Where the lookup is in a try block, its exception passes by the rest of that block. */
static void note_reflection(BodyReader *reader, uint32_t pc, uint32_t selector) {
    const CodeTables *tables = reader->pool->tables;
    const char *name = tables->text.items + tables->selectors.items[selector].name;
    if (!text_equal(name, "forName") && !strstr(name, "Method") && !strstr(name, "Field") &&
        !strstr(name, "Constructor"))
        return;
    reader->used_reflection = true;
    VEC_EACH (handler, &reader->handlers)
        if (pc >= handler->start && pc < handler->end && handler->exception != TYPE_THROWABLE &&
            handler->handler > reader->skippable_until)
            reader->skippable_until = handler->handler;
}

static void use_member(BodyReader *reader, uint32_t pc, ReferenceKind kind) {
    enum {
        STORING = 1 << REF_PUT_FIELD | 1 << REF_PUT_STATIC,
        STATIC = 1 << REF_GET_STATIC | 1 << REF_PUT_STATIC | 1 << REF_STATIC
    };
    uint32_t index = big_endian_u16(reader->code + pc + 1);
    bool recorded = kind > REF_PUT_FIELD || index >= reader->pool->constants.count ||
                    !reader->pool->constants.items[index].is_own_field;
    if (recorded && pool_reference(reader->pool, index, kind) == NONE) return;
    const CodeTables *tables = reader->pool->tables;
    const Constant *member = &reader->pool->constants.items[index];
    const uint32_t *list = tables->lists.items + member->signature;
    uint32_t count = list[0] & SIGNATURE_COUNT_MASK;
    bool stores = STORING >> kind & 1;
    pop_arguments(&reader->frames, list + 1, count - !stores);
    uint32_t flags = STATIC >> kind & 1 ? 0 : pop_receiver(reader, member, kind);
    frames_push(&reader->frames, list[count], stores ? 0 : frames_width(list[count]));
    if (recorded) use(reader, pc, index, flags);
    if (member->type == TYPE_CLASS) note_reflection(reader, pc, member->selector);
}

static void use_call_site(BodyReader *reader, uint32_t pc) {
    uint32_t signature = constants_link_call_site(reader, big_endian_u16(reader->code + pc + 1), flags_at(reader, pc));
    if (signature == NONE) return;
    const uint32_t *list = reader->pool->tables->lists.items + signature;
    uint32_t count = list[0] & SIGNATURE_COUNT_MASK;
    pop_arguments(&reader->frames, list + 1, count - 1);
    frames_push(&reader->frames, list[count], frames_width(list[count]));
}

static void jump(BodyReader *reader, uint32_t target) {
    if (target > reader->skippable_until) reader->skippable_until = target;
    frames_jump(&reader->frames, target);
}

static void jump_to_each_case(BodyReader *reader, uint32_t pc, uint32_t length) {
    Cursor cases = cursor_over(reader->code + pc, length);
    cursor_take(&cases, 4 - pc % 4);
    jump(reader, pc + cursor_u32(&cases));
    bool table = reader->code[pc] == OP_TABLESWITCH;
    cursor_take(&cases, table ? 8 : 4);
    while (cursor_left(&cases)) {
        if (!table) cursor_u32(&cases);
        jump(reader, pc + cursor_u32(&cases));
    }
}

/* Called wherever the handlers in force or the locals that they would see have changed. */
static void review_handlers(BodyReader *reader, uint32_t pc) {
    reader->catches = 0;
    reader->next_boundary = UINT32_MAX;
    VEC_EACH (handler, &reader->handlers) {
        uint32_t boundary = pc < handler->start ? handler->start : handler->end;
        if (boundary > pc && boundary < reader->next_boundary) reader->next_boundary = boundary;
        if (pc < handler->start || pc >= handler->end) continue;
        reader->catches |= handler->catches;
        frames_catch(&reader->frames, handler->handler, handler->exception);
    }
}

static void store(BodyReader *reader, uint32_t local, uint32_t width) {
    frames_store(&reader->frames, local, width);
    if (reader->handlers.count && frames_local(&reader->frames, local) > TYPE_OBJECT) reader->next_boundary = 0;
}

static void run_wide(BodyReader *reader, const uint8_t *instruction) {
    Opcode widened = opcodes[instruction[1]];
    uint32_t local = big_endian_u16(instruction + 2);
    if (widened.action == DO_STORE)
        store(reader, local, widened.pops);
    else
        frames_push(&reader->frames, widened.action == DO_LOAD ? frames_local(&reader->frames, local) : SLOT_OTHER,
                    widened.pushes);
}

static void swap(Frames *frames) {
    TypeRef top = frames_pop(frames), below = frames_pop(frames);
    frames_push(frames, top, 1);
    frames_push(frames, below, 1);
}

static void load_element(Frames *frames) {
    frames_drop(frames, 1);
    TypeRef array = frames_pop(frames);
    frames_push(frames, type_dimensions(array) ? array - ONE_DIMENSION : SLOT_OTHER, 1);
}

static void test_instance(BodyReader *reader, uint32_t pc) {
    TypeRef tested = use_class(reader, pc, REF_INSTANCEOF);
    reader->probed[reader->probe_count++ % REMEMBERED_PROBES] = tested;
    frames_drop(&reader->frames, 1);
    frames_push(&reader->frames, SLOT_OTHER, 1);
}

/* Gives whether control can go on to the next instruction. */
static inline bool run_instruction(BodyReader *reader, uint32_t pc, uint32_t length) {
    Frames *frames = &reader->frames;
    const uint8_t *at = reader->code + pc;
    Opcode opcode = opcodes[at[0]];
    switch ((OpcodeAction)opcode.action) {
    case DO_PLAIN:
        frames_drop(frames, opcode.pops);
        frames_push(frames, SLOT_OTHER, opcode.pushes);
        break;
    case DO_CONSTANT:
        frames_push(frames, constants_load(reader, length == 2 ? at[1] : big_endian_u16(at + 1), flags_at(reader, pc)),
                    opcode.pushes);
        break;
    case DO_LOAD: frames_push(frames, frames_local(frames, length == 2 ? at[1] : opcode.detail), 1); break;
    case DO_STORE: store(reader, length == 2 ? at[1] : opcode.detail, opcode.pops); break;
    case DO_WIDE: run_wide(reader, at); break;
    case DO_ARRAY_LOAD: load_element(frames); break;
    case DO_DUP: frames_duplicate(frames, opcode.pushes, opcode.pops); break;
    case DO_SWAP: swap(frames); break;
    case DO_MEMBER: use_member(reader, pc, opcode.detail); break;
    case DO_INVOKE_DYNAMIC: use_call_site(reader, pc); break;
    case DO_NEW: frames_push(frames, use_class(reader, pc, REF_NEW), 1); break;
    case DO_NEW_ARRAY:
    case DO_NEW_MULTI_ARRAY:
    case DO_CAST:
        frames_drop(frames, opcode.action == DO_NEW_MULTI_ARRAY ? at[3] : 1);
        frames_push(frames, use_class(reader, pc, REF_CLASS) + (opcode.action == DO_NEW_ARRAY ? ONE_DIMENSION : 0), 1);
        break;
    case DO_INSTANCEOF: test_instance(reader, pc); break;
    case DO_BRANCH:
    case DO_GOTO:
        frames_drop(frames, opcode.pops);
        jump(reader, opcode_target(reader->code, pc));
        return opcode.action == DO_BRANCH;
    case DO_SWITCH:
        frames_drop(frames, 1);
        jump_to_each_case(reader, pc, length);
        return false;
    case DO_RETURN_OBJECT:
    case DO_RETURN:
        if (opcode.action == DO_RETURN_OBJECT) frames_require(frames, frames_pop(frames), reader->result);
        reader->skippable_until = UINT32_MAX;
        return false;
    case DO_THROW: frames_require(frames, frames_pop(frames), TYPE_THROWABLE); return false;
    case DO_SUBROUTINE:
    case DO_INVALID: return false;
    }
    return true;
}

static void run_instructions(BodyReader *reader) {
    Frames *frames = &reader->frames;
    size_t next_frame = 0;
    uint32_t next_frame_pc = frames->frames.count ? frames->frames.items[0].pc : UINT32_MAX;
    bool falls_in = true;
    for (uint32_t pc = 0, length; pc < reader->code_length; pc += length) {
        length = opcode_length(reader->code, reader->code_length, pc);
        if (length == 0) {
            pool_fail(reader->pool, "invalid instruction");
            return;
        }
        if (pc == next_frame_pc) {
            frames_enter(frames, &frames->frames.items[next_frame++], falls_in);
            next_frame_pc = next_frame < frames->frames.count ? frames->frames.items[next_frame].pc : UINT32_MAX;
        }
        if (pc >= reader->next_boundary) review_handlers(reader, pc);
        falls_in = run_instruction(reader, pc, length);
        if (!falls_in) frames_forget(frames);
    }
}

static void read_handlers(BodyReader *reader, Cursor *attribute) {
    CodeTables *tables = reader->pool->tables;
    reader->handlers.count = 0;
    for (uint32_t count = cursor_u16(attribute); count && !attribute->failed; count--) {
        Handler handler = {.exception = TYPE_THROWABLE};
        handler.start = cursor_u16(attribute);
        handler.end = cursor_u16(attribute);
        handler.handler = cursor_u16(attribute);
        uint32_t caught = cursor_u16(attribute);
        if (caught) {
            handler.exception = pool_class(reader->pool, caught);
            handler.catches = handler_catches(tables, &handler, reader->code, reader->code_length);
            frames_require(&reader->frames, handler.exception, TYPE_THROWABLE);
            uint32_t reference = pool_reference(reader->pool, caught, REF_CATCH);
            if (reference != NONE) pool_use(reader->pool, caught, reader->first_use, reference);
        }
        if (reader->handlers.count < MAX_FOLLOWED_HANDLERS) VEC_PUSH(NULL, &reader->handlers, handler);
    }
    reader->next_boundary = reader->handlers.count ? 0 : UINT32_MAX;
}

static Cursor find_stack_map(Pool *pool, Cursor *attribute) {
    Cursor stack_map = cursor_over("", 0);
    for (uint32_t count = cursor_u16(attribute); count && !attribute->failed; count--) {
        bool wanted = pool_text_is(pool, cursor_u16(attribute), "StackMapTable");
        Cursor body = cursor_slice(attribute, cursor_u32(attribute));
        if (wanted) stack_map = body;
    }
    return stack_map;
}

void body_read(BodyReader *reader, const Member *method, Cursor attribute) {
    const CodeTables *tables = reader->pool->tables;
    cursor_take(&attribute, 4); /* max_stack and max_locals */
    Cursor code = cursor_slice(&attribute, cursor_u32(&attribute));
    if (cursor_left(&code) == 0 || cursor_left(&code) > MAX_CODE_BYTES) {
        pool_fail(reader->pool, "invalid length of code");
        return;
    }
    uint32_t signature = tables->selectors.items[method->selector].signature;
    reader->code = code.at;
    reader->code_length = (uint32_t)cursor_left(&code);
    reader->first_use = method->first_use;
    reader->result = tables->lists.items[signature + (tables->lists.items[signature] & SIGNATURE_COUNT_MASK)];
    reader->catches = reader->skippable_until = reader->probe_count = 0;
    reader->used_reflection = false;
    read_handlers(reader, &attribute);
    frames_start_method(&reader->frames, signature, method->flags & ACC_STATIC, code,
                        find_stack_map(reader->pool, &attribute));
    if (attribute.failed) pool_fail(reader->pool, "truncated Code attribute");
    run_instructions(reader);
    constants_note_returned_text(reader);
}

void body_free(BodyReader *reader) {
    VEC_FREE(&reader->bootstraps);
    VEC_FREE(&reader->handlers);
    frames_free(&reader->frames);
}
