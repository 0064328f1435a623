/* Signed jars, as java.util.jar.JarVerifier sees them: who signed one, and whether its digests still hold. The
 * signature itself is not verified, since the faults that builds cause are stale digests and never forged ones. */
#ifndef JARCLASH_INPUT_SIGNATURE_H
#define JARCLASH_INPUT_SIGNATURE_H

#include "input/container.h"
#include "input/manifest.h"

typedef struct {
    const Buffer *text; /* of the manifest */
    const Manifest *manifest;
    uint64_t signer;   /* 0 if unsigned */
    const char *stale; /* a signature file that does not match the manifest, or NULL; it lives with the container */
    Map sections;      /* by the hash of a signed entry's name, the position of its section in the manifest */
} Signature;

/* Fills in all after `manifest`. The caller frees the map. */
void signature_read(Container *container, Signature *signature);
/* False if the section gives a digest that the bytes do not have. */
bool signature_digests_hold(const ManifestSection *section, const void *bytes, size_t size);

#endif
