/* Manifests and signature files, parsed as java.util.jar.Manifest parses them. */
#ifndef JARCLASH_INPUT_MANIFEST_H
#define JARCLASH_INPUT_MANIFEST_H

#include "base/error.h"
#include "base/vec.h"

#define MANIFEST_NAME "META-INF/MANIFEST.MF"

typedef struct {
    const char *name, *value;
} ManifestAttribute;

typedef struct {
    const char *name; /* NULL for the main section */
    const ManifestAttribute *attributes;
    size_t attribute_count;
    size_t offset, size; /* of its bytes, with the blank line that ends it */
} ManifestSection;

/* The main section is first. */
typedef VEC(ManifestSection) Manifest;

/* On failure the manifest holds the sections before the fault, and the error gives the line and the cause. */
bool manifest_parse(Arena *arena, const char *bytes, size_t size, Manifest *manifest, Error *error);
/* The last value under this name in any case, or NULL. */
const char *manifest_value(const ManifestSection *section, const char *name);

#endif
