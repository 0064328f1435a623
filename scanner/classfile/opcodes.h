/* What jarclash needs to know of each instruction (JVMS 6.5). */
#ifndef JARCLASH_CLASSFILE_OPCODES_H
#define JARCLASH_CLASSFILE_OPCODES_H

#include "base/cursor.h"

typedef enum {
    DO_INVALID,
    DO_PLAIN, /* pops and pushes only what can hold no class: numbers, or null */
    DO_CONSTANT,
    DO_LOAD,
    DO_STORE,
    DO_ARRAY_LOAD,
    DO_DUP, /* copies `pushes` slots to below `pops` slots */
    DO_SWAP,
    DO_BRANCH,
    DO_GOTO,
    DO_SUBROUTINE,
    DO_SWITCH,
    DO_RETURN,
    DO_RETURN_OBJECT,
    DO_THROW,
    DO_GET_FIELD,
    DO_PUT_FIELD,
    DO_GET_STATIC,
    DO_PUT_STATIC,
    DO_VIRTUAL,
    DO_SPECIAL,
    DO_STATIC,
    DO_INTERFACE,
    DO_INVOKE_DYNAMIC,
    DO_NEW,
    DO_NEW_ARRAY,
    DO_NEW_MULTI_ARRAY,
    DO_CAST,
    DO_INSTANCEOF,
    DO_WIDE,
} OpcodeAction;

enum { OP_LDC = 18, OP_LDC_W, OP_IINC = 132, OP_TABLESWITCH = 170, OP_ARETURN = 176 };
enum { OP_NEW = 187 };

typedef struct {
    _Alignas(8) uint8_t action;
    uint8_t length; /* 0 where it varies */
    uint8_t pops, pushes;
    uint8_t local; /* that a one-byte load or store implies */
} Opcode;

extern const Opcode opcodes[256];

/* The length of the instruction at `pc`, or 0 if it is invalid or runs past the code. */
uint32_t opcode_varying_length(const uint8_t *code, uint32_t code_length, uint32_t pc);

static inline uint32_t opcode_length(const uint8_t *code, uint32_t code_length, uint32_t pc) {
    uint32_t length = opcodes[code[pc]].length;
    if (length == 0) return opcode_varying_length(code, code_length, pc);
    return pc + length <= code_length ? length : 0;
}

/* Of a load or a store. The byte after a short one is read and ignored. */
static inline uint32_t opcode_local(const uint8_t *instruction) {
    const Opcode *opcode = &opcodes[instruction[0]];
    return opcode->local | (instruction[1] & (1U - opcode->length));
}

/* Where a branch or goto leads. A target outside the code is left for the caller to notice. */
static inline uint32_t opcode_target(const uint8_t *code, uint32_t pc) {
    if (opcodes[code[pc]].length == 3) return pc + (uint32_t)(int16_t)big_endian_u16(code + pc + 1);
    return pc + ((uint32_t)big_endian_u16(code + pc + 1) << 16 | big_endian_u16(code + pc + 3));
}

#endif
