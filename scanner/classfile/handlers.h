/* Which linkage errors a method catches on purpose, read from its exception table (JVMS 4.7.3). */
#ifndef JARCLASH_CLASSFILE_HANDLERS_H
#define JARCLASH_CLASSFILE_HANDLERS_H

#include "classfile/tables.h"

typedef struct {
    uint32_t start, end, handler;
    TypeRef exception; /* TYPE_THROWABLE for a finally block */
    uint32_t catches;  /* USE_CATCHES_ flags */
} Handler;

/* The USE_CATCHES_ flags of a catch block: none unless it takes a linkage error and carries on without throwing. */
uint32_t handler_catches(const CodeTables *tables, const Handler *handler, const uint8_t *code, uint32_t code_length);

#endif
