/* The structure of a class file (JVMS 4.1). Any version parses, since newer ones only add attributes. */
#ifndef JARCLASH_CLASSFILE_CLASS_H
#define JARCLASH_CLASSFILE_CLASS_H

#include "classfile/body.h"
#include "classfile/selectors.h"

enum { OWN_FIELD_SLOTS = 1024 };

typedef struct {
    Pool pool;
    Selectors selectors;                  /* of its members, then of the pool's NameAndTypes */
    uint64_t own_fields[OWN_FIELD_SLOTS]; /* the keys of its instance fields, by their low bits; else 0 */
    VEC(Span) method_bodies;              /* each method's Code attribute, empty if it has none */
    VEC(Member) sorting;
    uint32_t bucket_starts[UINT16_MAX + 1];
    BodyReader body;
} ClassReader;

/* Fills in `class` and adds its members to the tables. Gives NULL, or what is wrong with the bytes. */
const char *class_read(ClassReader *reader, CodeTables *tables, Cursor bytes, bool with_bodies, CodeClass *class);
void class_reader_free(ClassReader *reader);

#endif
