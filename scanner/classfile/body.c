#include "classfile/body.h"

#include "base/text.h"
#include "classfile/constants.h"
#include "classfile/opcodes.h"

enum { MAX_CODE_BYTES = 65535, HANDLER_BYTES = 8, ONE_DIMENSION = 1 << TYPE_DIMENSION_SHIFT };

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

#define HOT __attribute__((always_inline)) static inline

HOT void use(BodyReader *reader, uint32_t pc, Constant *constant, uint32_t flags) {
    if (reader->probe_count | reader->used_reflection) flags |= probe_flag(reader, constant->type);
    pool_use(reader->pool, constant, reader->first_use, flags | flags_at(reader, pc));
}

static TypeRef use_class(BodyReader *reader, uint32_t pc, ReferenceKind kind) {
    Constant *class = pool_refer_to_class(reader->pool, big_endian_u16(reader->code + pc + 1), kind);
    if (!class) return SLOT_OTHER;
    use(reader, pc, class, 0);
    return class->type;
}

HOT void pop_arguments(Frames *frames, const TypeRef *types, uint32_t count) {
    while (count--) {
        frames_require(frames, frames_pop(frames), types[count]);
        frames_drop(frames, frames_width(types[count]) / 2);
    }
}

/* Gives USE_ON_OWNER where that flag can stand for the protected-access check. */
HOT uint32_t pop_receiver(BodyReader *reader, const Constant *member, ReferenceKind kind) {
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

HOT void use_member(BodyReader *reader, uint32_t pc, ReferenceKind kind) {
    Constant *member = pool_member(reader->pool, big_endian_u16(reader->code + pc + 1), kind);
    if (!member) return;
    bool recorded = kind > REF_PUT_FIELD || !member->is_own_field;
    bool stores = kind == REF_PUT_FIELD || kind == REF_PUT_STATIC;
    bool is_static = kind == REF_GET_STATIC || kind == REF_PUT_STATIC || kind == REF_STATIC;
    if (recorded) pool_refer_to_member(reader->pool, member, kind);
    const uint32_t *list = reader->pool->tables->lists.items + member->signature;
    uint32_t count = kind <= REF_PUT_STATIC ? 1 : list[0] & SIGNATURE_COUNT_MASK;
    pop_arguments(&reader->frames, list + 1, count - !stores);
    uint32_t flags = is_static ? 0 : pop_receiver(reader, member, kind);
    if (!stores) frames_push(&reader->frames, list[count], frames_width(list[count]));
    if (recorded) use(reader, pc, member, flags);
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

HOT void store(BodyReader *reader, uint32_t local, uint32_t width) {
    frames_store(&reader->frames, local, width);
    if (reader->handlers.count && frames_local(&reader->frames, local) > TYPE_OBJECT)
        reader->next_boundary = reader->next_stop = 0;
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

static uint32_t run_varying(BodyReader *reader, uint32_t pc) {
    uint32_t length = opcode_length(reader->code, reader->code_length, pc);
    if (length == 0) return MAX_CODE_BYTES + 1;
    if (opcodes[reader->code[pc]].action == DO_WIDE) {
        run_wide(reader, reader->code + pc);
        return length;
    }
    frames_drop(&reader->frames, 1);
    jump_to_each_case(reader, pc, length);
    frames_forget(&reader->frames);
    return length;
}

/* Gives its length, which for an invalid instruction is past any code's end. Operands are read unchecked: the
 * attribute goes on for four bytes after the code. Lengths are constants where they can be, so that the next
 * instruction need not wait for a table. */
HOT uint32_t run_instruction(BodyReader *reader, const uint8_t *at, uint32_t pc) {
    Frames *frames = &reader->frames;
    const Opcode *opcode = &opcodes[at[0]];
    switch ((OpcodeAction)opcode->action) {
    case DO_PLAIN:
        frames_drop(frames, opcode->pops);
        frames_push(frames, SLOT_OTHER, opcode->pushes);
        break;
    case DO_CONSTANT:
        frames_push(frames,
                    constants_load(reader, at[0] == OP_LDC ? at[1] : big_endian_u16(at + 1), flags_at(reader, pc)),
                    opcode->pushes);
        break;
    case DO_LOAD: frames_push(frames, frames_local(frames, opcode_local(at)), 1); break;
    case DO_STORE: store(reader, opcode_local(at), opcode->pops); break;
    case DO_ARRAY_LOAD: load_element(frames); return 1;
    case DO_DUP: frames_duplicate(frames, opcode->pushes, opcode->pops); return 1;
    case DO_SWAP: swap(frames); return 1;
    case DO_GET_FIELD: use_member(reader, pc, REF_GET_FIELD); return 3;
    case DO_PUT_FIELD: use_member(reader, pc, REF_PUT_FIELD); return 3;
    case DO_GET_STATIC: use_member(reader, pc, REF_GET_STATIC); return 3;
    case DO_PUT_STATIC: use_member(reader, pc, REF_PUT_STATIC); return 3;
    case DO_VIRTUAL: use_member(reader, pc, REF_VIRTUAL); return 3;
    case DO_SPECIAL: use_member(reader, pc, REF_SPECIAL); return 3;
    case DO_STATIC: use_member(reader, pc, REF_STATIC); return 3;
    case DO_INTERFACE: use_member(reader, pc, REF_INTERFACE); return 5;
    case DO_INVOKE_DYNAMIC: use_call_site(reader, pc); return 5;
    case DO_NEW: frames_push(frames, use_class(reader, pc, REF_NEW), 1); return 3;
    case DO_NEW_ARRAY:
    case DO_NEW_MULTI_ARRAY:
    case DO_CAST:
        frames_drop(frames, opcode->action == DO_NEW_MULTI_ARRAY ? at[3] : 1);
        frames_push(frames, use_class(reader, pc, REF_CLASS) + (opcode->action == DO_NEW_ARRAY ? ONE_DIMENSION : 0), 1);
        break;
    case DO_INSTANCEOF: test_instance(reader, pc); return 3;
    case DO_BRANCH:
        frames_drop(frames, opcode->pops);
        jump(reader, opcode_target(reader->code, pc));
        return 3;
    case DO_GOTO:
        jump(reader, opcode_target(reader->code, pc));
        frames_forget(frames);
        break;
    case DO_RETURN_OBJECT: frames_require(frames, frames_pop(frames), reader->result); __attribute__((fallthrough));
    case DO_RETURN:
        reader->skippable_until = UINT32_MAX;
        frames_forget(frames);
        return 1;
    case DO_THROW: frames_require(frames, frames_pop(frames), TYPE_THROWABLE); __attribute__((fallthrough));
    case DO_SUBROUTINE: frames_forget(frames); break;
    case DO_WIDE:
    case DO_SWITCH:
    case DO_INVALID: return run_varying(reader, pc);
    }
    return opcode->length;
}

/* Takes on the frame and the handlers that start here. */
static void stop_at(BodyReader *reader, uint32_t pc) {
    Frames *frames = &reader->frames;
    if (frames_next_pc(frames, reader->next_frame) == pc)
        frames_enter(frames, &frames->frames.items[reader->next_frame++]);
    if (pc >= reader->next_boundary) review_handlers(reader, pc);
    uint32_t frame_pc = frames_next_pc(frames, reader->next_frame);
    reader->next_stop = MINIMUM(frame_pc, reader->next_boundary);
}

static void run_instructions(BodyReader *reader) {
    const uint8_t *code = reader->code;
    uint32_t pc = 0, end = reader->code_length, frame_pc = frames_next_pc(&reader->frames, 0);
    reader->next_frame = 0;
    reader->next_stop = MINIMUM(frame_pc, reader->next_boundary);
    while (pc < end) {
        if (pc >= reader->next_stop) stop_at(reader, pc);
        pc += run_instruction(reader, code + pc, pc);
    }
    if (pc != end) pool_fail(reader->pool, "invalid instruction");
}

static void read_handler(BodyReader *reader, const uint8_t *entry) {
    Handler handler = {big_endian_u16(entry), big_endian_u16(entry + 2), big_endian_u16(entry + 4), TYPE_THROWABLE, 0};
    uint32_t caught = big_endian_u16(entry + 6);
    if (caught) {
        handler.exception = pool_class(reader->pool, caught);
        handler.catches = handler_catches(reader->pool->tables, &handler, reader->code, reader->code_length);
        frames_require(&reader->frames, handler.exception, TYPE_THROWABLE);
        Constant *class = pool_refer_to_class(reader->pool, caught, REF_CATCH);
        if (class) pool_use(reader->pool, class, reader->first_use, 0);
    }
    if (reader->handlers.count < MAX_FOLLOWED_HANDLERS) VEC_PUSH(NULL, &reader->handlers, handler);
}

void body_read(BodyReader *reader, const Member *method, Span attribute) {
    const CodeTables *tables = reader->pool->tables;
    Cursor cursor = cursor_over(attribute.at, attribute.size);
    cursor_take(&cursor, 4); /* max_stack and max_locals */
    uint32_t code_length = cursor_u32(&cursor);
    const uint8_t *code = cursor_take(&cursor, code_length);
    if (!code || code_length == 0 || code_length > MAX_CODE_BYTES) {
        pool_fail(reader->pool, "invalid length of code");
        return;
    }
    size_t handler_count = cursor_u16(&cursor);
    const uint8_t *handlers = cursor_take(&cursor, handler_count * HANDLER_BYTES);
    Span stack_map = pool_find_attribute(reader->pool, &cursor, cursor_u16(&cursor), "StackMapTable");
    if (cursor.failed) {
        pool_fail(reader->pool, "truncated Code attribute");
        return;
    }
    uint32_t signature = tables->selectors.items[method->selector].signature;
    reader->code = code;
    reader->code_length = code_length;
    reader->first_use = method->first_use;
    reader->result = tables->lists.items[signature + (tables->lists.items[signature] & SIGNATURE_COUNT_MASK)];
    reader->catches = reader->skippable_until = reader->probe_count = 0;
    reader->used_reflection = false;
    reader->handlers.count = 0;
    reader->next_boundary = handler_count ? 0 : UINT32_MAX;
    for (size_t i = 0; i < handler_count; i++) read_handler(reader, handlers + i * HANDLER_BYTES);
    frames_start_method(&reader->frames, signature, method->flags & ACC_STATIC);
    if (stack_map.size) frames_read_map(&reader->frames, (Span){code, code_length}, stack_map);
    run_instructions(reader);
    constants_note_returned_text(reader);
}

void body_free(BodyReader *reader) {
    VEC_FREE(&reader->bootstraps);
    VEC_FREE(&reader->handlers);
    frames_free(&reader->frames);
}
