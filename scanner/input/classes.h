/* Which of a jar's entries a class loader can find as classes, and under what names. */
#ifndef JARCLASH_INPUT_CLASSES_H
#define JARCLASH_INPUT_CLASSES_H

#include "classfile/builder.h"
#include "input/archive.h"
#include "input/manifest.h"
#include "model/jar.h"

typedef struct {
    ClassEntry as;
    const Entry *entry;
    const ManifestSection *digests; /* NULL unless it is signed */
} StoredClass;

typedef VEC(StoredClass) StoredClasses;

/* False if the entry is no class. Entries under META-INF/versions/ are classes only in a multi-release jar. */
bool classes_name_entry(const char *name, size_t length, bool multi_release, ClassEntry *as);
/* The folder of a war or a Spring Boot jar that this entry lies in, or NULL. */
const char *classes_folder_of(const char *name);

/* One for each name and release, in directory order, on the heap. The listing goes into the arena, and describes a
 * multi-release class by its oldest copy. */
StoredClasses classes_list(Arena *arena, const Entries *entries, bool multi_release, JarListing *listing);

#endif
