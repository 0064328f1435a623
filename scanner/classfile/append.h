/* Puts the whole of one JarCode after what the tables hold, section by section. Only types are matched up, which makes
 * it many times cheaper than copying each class. */
#ifndef JARCLASH_CLASSFILE_APPEND_H
#define JARCLASH_CLASSFILE_APPEND_H

#include "classfile/tables.h"

void append_code(CodeTables *tables, const JarCode *code);

#endif
