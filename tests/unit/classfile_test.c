#include "classfile/builder.h"
#include "sample_class.h"

#include <criterion/criterion.h>
#include <string.h>

static const SampleClass caller = {"p/A", "java/lang/Object", 0, "run", "q/B", "call", NULL};
static const ClassEntry entry = {"p/A", 3, 0};

static JarCode *parse_copies(Arena *arena, const Buffer *bytes, int copies) {
    CodeBuilder *builder = code_builder_new();
    for (int i = 0; i < copies; i++) code_builder_parse(builder, entry, bytes->items, bytes->count);
    JarCode *code = code_builder_finish(arena, builder);
    code_builder_free(builder);
    return code;
}

static JarCode *parse_sample(Arena *arena) {
    Buffer bytes = {0};
    sample_class_write(&caller, &bytes);
    JarCode *code = parse_copies(arena, &bytes, 1);
    buffer_free(&bytes);
    return code;
}

static void assert_is_the_sample(const JarCode *code, const CodeClass *class) {
    Arena arena = {0};
    uint32_t method = code_find_member(code, class, false, code_selector_key("run", "()V"));
    cr_assert_neq(method, NONE);
    cr_assert_eq(code->members[method].use_count, 1);
    Reference call = code_use(code, code->members[method].first_use);
    cr_assert_eq((int)call.kind, REF_STATIC);
    cr_assert_str_eq(code_symbol(&arena, code, call.owner, call.selector), "q.B#call:()V");
    cr_assert_eq(code_find_member(code, class, false, code_selector_key("run", "()I")), NONE);
    arena_free(&arena);
}

Test(classfile, a_class_survives_copying_and_storing) {
    Arena arena = {0};
    JarCode *parsed = parse_sample(&arena);
    assert_is_the_sample(parsed, parsed->classes);
    CodeBuilder *builder = code_builder_new();
    code_builder_add_damaged(builder, (ClassEntry){"other/C", 7, 0}, CLASS_UNREADABLE, "shifts every position");
    code_builder_copy(builder, entry, parsed, 0);
    JarCode *copied = code_builder_finish(&arena, builder);
    JarCode *stored = code_open(&arena, copied->block, copied->block_bytes);
    cr_assert_not_null(stored);
    assert_is_the_sample(stored, &stored->classes[1]);
    cr_assert_eq(stored->classes[1].api_hash, parsed->classes->api_hash);
    code_builder_free(builder);
    arena_free(&arena);
}

Test(classfile, code_can_be_appended_to_other_code) {
    Arena arena = {0};
    Buffer bytes = {0};
    sample_class_write(&(SampleClass){"q/B", "q/Base", 0, "other", "r/C", "go", "(Lr/D;)V"}, &bytes);
    CodeBuilder *builder = code_builder_new();
    code_builder_parse(builder, (ClassEntry){"q/B", 3, 0}, bytes.items, bytes.count);
    cr_assert(code_builder_append(builder, parse_sample(&arena)));
    JarCode *joined = code_builder_finish(&arena, builder);
    cr_assert_not_null(code_open(&arena, joined->block, joined->block_bytes));
    assert_is_the_sample(joined, &joined->classes[1]);
    cr_assert_eq(code_use(joined, joined->classes[1].first_use).owner, joined->classes[0].type);
    code_builder_free(builder);
    buffer_free(&bytes);
    arena_free(&arena);
}

Test(classfile, a_malformed_descriptor_fails_every_class_that_has_it) {
    Arena arena = {0};
    SampleClass odd = caller;
    odd.descriptor = "(Q)V";
    Buffer bytes = {0};
    sample_class_write(&odd, &bytes);
    JarCode *code = parse_copies(&arena, &bytes, 2);
    for (int i = 0; i < 2; i++) cr_assert_str_eq(code->text + code->classes[i].damage_reason, "malformed descriptor");
    cr_assert_not_null(code_open(&arena, code->block, code->block_bytes));
    buffer_free(&bytes);
    arena_free(&arena);
}

Test(classfile, a_descriptor_with_a_nul_in_a_name_can_be_copied) {
    Arena arena = {0};
    SampleClass odd = caller;
    odd.descriptor = "(L?;)V";
    Buffer bytes = {0};
    sample_class_write(&odd, &bytes);
    *(char *)memchr(bytes.items, '?', bytes.count) = '\0';
    JarCode *parsed = parse_copies(&arena, &bytes, 1);
    CodeBuilder *builder = code_builder_new();
    code_builder_copy(builder, entry, parsed, 0);
    JarCode *copied = code_builder_finish(&arena, builder);
    cr_assert_eq(copied->members->selector, 0);
    cr_assert_eq(copied->selectors->key, parsed->selectors->key);
    arena_free(&arena);
    code_builder_free(builder);
    buffer_free(&bytes);
}

Test(classfile, every_truncation_is_a_malformed_class_and_spoils_no_other) {
    Arena arena = {0};
    Buffer bytes = {0};
    sample_class_write(&caller, &bytes);
    CodeBuilder *builder = code_builder_new();
    for (size_t size = 0; size <= bytes.count; size++) code_builder_parse(builder, entry, bytes.items, size);
    JarCode *code = code_builder_finish(&arena, builder);
    for (size_t size = 0; size < bytes.count; size++)
        cr_assert_eq(code->classes[size].damage, CLASS_MALFORMED, "at %zu bytes", size);
    assert_is_the_sample(code, &code->classes[bytes.count]);
    arena_free(&arena);
    code_builder_free(builder);
    buffer_free(&bytes);
}

Test(classfile, a_stored_block_that_points_outside_itself_is_refused) {
    Arena arena = {0};
    JarCode *code = parse_sample(&arena);
    cr_assert_null(code_open(&arena, code->block, code->block_bytes - 8));
    char *block = arena_copy(&arena, code->block, code->block_bytes);
    ((Member *)(block + ((const char *)code->members - (const char *)code->block)))->use_count = 2;
    cr_assert_null(code_open(&arena, block, code->block_bytes));
    arena_free(&arena);
}
