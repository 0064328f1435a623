#include "classfile/copy.h"

#include <string.h>

static HashedText text_at(const JarCode *source, uint32_t position) {
    return tables_hashed(source->text + position, strlen(source->text + position));
}

static TypeRef copy_type(CodeTables *tables, const JarCode *source, TypeRef type) {
    if (type == NONE || type_index(type) < TYPE_BUILT_IN_COUNT) return type;
    const CodeType *named = &source->types[type_index(type)];
    return (type - type_index(type)) |
           tables_class_type(tables, (HashedText){source->text + named->name, named->length, named->hash});
}

/* By its types and under its old key: a name may hold bytes that would not survive being written as a descriptor. */
static uint32_t copy_selector(const JarCode *source, CodeTables *tables, uint32_t selector) {
    const Selector *from = &source->selectors[selector];
    uint32_t position = memo_intern(&tables->selector_memo, memo_slot(&tables->selector_memo, from->key), from->key,
                                    (uint32_t)tables->selectors.count);
    if (position < tables->selectors.count) return position;
    Selector to = {from->key, tables_text(tables, text_at(source, from->name)), (uint32_t)tables->lists.count};
    VEC_PUSH(NULL, &tables->selectors, to);
    VEC_PUSH(NULL, &tables->lists, source->lists[from->signature]);
    uint32_t count;
    const TypeRef *types = code_signature(source, selector, &count);
    for (uint32_t i = 0; i < count; i++) {
        TypeRef type = copy_type(tables, source, types[i]);
        VEC_PUSH(NULL, &tables->lists, type);
    }
    return position;
}

static uint32_t copy_reference(const JarCode *source, CodeTables *tables, uint32_t position) {
    Reference reference = source->references[position];
    TypeRef owner = reference.kind == REF_RETURNED_TEXT ? tables_text(tables, text_at(source, reference.owner))
                                                        : copy_type(tables, source, reference.owner);
    uint32_t selector = reference_is_member(reference) ? copy_selector(source, tables, reference.selector) : 0;
    return tables_reference(tables, reference.kind, owner, selector);
}

static void copy_members(const JarCode *source, CodeTables *tables, const CodeClass *from, const CodeClass *to) {
    for (uint32_t i = 0; i < (uint32_t)from->field_count + from->method_count; i++) {
        Member member = source->members[from->first_member + i];
        member.selector = copy_selector(source, tables, member.selector);
        member.first_use = to->first_use + (member.use_count ? member.first_use - from->first_use : 0);
        VEC_PUSH(NULL, &tables->members, member);
    }
    for (uint32_t i = 0; i < from->use_count; i++) {
        Use use = source->uses[from->first_use + i];
        uint32_t reference = copy_reference(source, tables, use & USE_INDEX_MASK);
        VEC_PUSH(NULL, &tables->uses, (use & ~(Use)USE_INDEX_MASK) | reference);
    }
}

static void copy_checks(const JarCode *source, CodeTables *tables, const CodeClass *from) {
    for (uint32_t i = 0; i < from->check_count; i++) {
        VerifierCheck check = source->checks[from->first_check + i];
        check.from = copy_type(tables, source, check.from);
        check.to = check.to & CHECK_PROTECTED
                       ? CHECK_PROTECTED | copy_reference(source, tables, check.to & ~CHECK_PROTECTED)
                       : copy_type(tables, source, check.to);
        VEC_PUSH(NULL, &tables->checks, check);
    }
}

CodeClass copy_class(CodeTables *tables, const JarCode *source, uint32_t class_index) {
    const CodeClass *from = &source->classes[class_index];
    CodeClass to = *from;
    to.type = copy_type(tables, source, from->type);
    to.super = copy_type(tables, source, from->super);
    to.nest_host = copy_type(tables, source, from->nest_host);
    to.damage_reason = tables_text(tables, text_at(source, from->damage_reason));
    to.first_listed = (uint32_t)tables->lists.count;
    to.first_member = (uint32_t)tables->members.count;
    to.first_use = (uint32_t)tables->uses.count;
    to.first_check = (uint32_t)tables->checks.count;
    for (uint32_t i = 0; i < code_listed_count(from); i++) {
        TypeRef listed = copy_type(tables, source, source->lists[from->first_listed + i]);
        VEC_PUSH(NULL, &tables->lists, listed);
    }
    copy_members(source, tables, from, &to);
    copy_checks(source, tables, from);
    return to;
}
