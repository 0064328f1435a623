/* Carries a parsed class from one jar's code into another's tables, which spares inflating it again. */
#ifndef JARCLASH_CLASSFILE_COPY_H
#define JARCLASH_CLASSFILE_COPY_H

#include "classfile/tables.h"

/* Gives the class's record, with its members added to the tables. */
CodeClass copy_class(CodeTables *tables, const JarCode *source, uint32_t class_index);

#endif
