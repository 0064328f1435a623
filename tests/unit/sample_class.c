#include "sample_class.h"

#include "classfile/pool.h"

#include <string.h>

static void add_numbers(Buffer *bytes, const uint16_t *numbers, size_t count) {
    for (size_t i = 0; i < count; i++)
        buffer_add(bytes, (uint8_t[]){(uint8_t)(numbers[i] >> 8), (uint8_t)numbers[i]}, 2);
}

#define ADD_NUMBERS(bytes, ...) add_numbers(bytes, (uint16_t[]){__VA_ARGS__}, COUNT_OF(((uint16_t[]){__VA_ARGS__})))
#define ADD_CONSTANT(bytes, tag, ...) (buffer_add_char(bytes, tag), ADD_NUMBERS(bytes, __VA_ARGS__))

void sample_class_write(const SampleClass *sample, Buffer *bytes) {
    enum {
        NAME = 1,
        SUPER,
        OWNER,
        METHOD,
        CALLEE,
        DESCRIPTOR,
        CODE,
        THIS_CLASS,
        SUPER_CLASS,
        OWNER_CLASS,
        CALLEE_TYPE,
        CALL,
        END
    };
    enum { INVOKESTATIC = 0xb8, RETURN = 0xb1, CODE_BYTES = 4, ATTRIBUTE_BYTES = 16 };
    const char *texts[] = {sample->name,   sample->super,  sample->callee_owner,
                           sample->method, sample->callee, sample->descriptor ? sample->descriptor : "()V",
                           "Code"};
    bytes->count = 0;
    ADD_NUMBERS(bytes, 0xcafe, 0xbabe, 0, 52, END);
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        ADD_CONSTANT(bytes, CONSTANT_UTF8, (uint16_t)strlen(texts[i]));
        buffer_add_text(bytes, texts[i]);
    }
    for (int text = NAME; text <= OWNER; text++) ADD_CONSTANT(bytes, CONSTANT_CLASS, (uint16_t)text);
    ADD_CONSTANT(bytes, CONSTANT_NAME_AND_TYPE, CALLEE, DESCRIPTOR);
    ADD_CONSTANT(bytes, CONSTANT_METHOD, OWNER_CLASS, CALLEE_TYPE);
    ADD_NUMBERS(bytes, ACC_PUBLIC | sample->flags, THIS_CLASS, SUPER_CLASS, 0, 0, 1);
    ADD_NUMBERS(bytes, ACC_PUBLIC | ACC_STATIC, METHOD, DESCRIPTOR, 1, CODE, 0, ATTRIBUTE_BYTES, 0, 0, 0, CODE_BYTES);
    ADD_NUMBERS(bytes, INVOKESTATIC << 8, CALL << 8 | RETURN, 0, 0, 0);
}
