/* How a jar's facts and listing are laid out in the index. Decoding checks every length, since the file may be
 * damaged. */
#ifndef JARCLASH_DB_RECORDS_H
#define JARCLASH_DB_RECORDS_H

#include "base/cursor.h"
#include "model/jar.h"

void records_encode_facts(const JarFacts *facts, Buffer *out);
bool records_decode_facts(Arena *arena, Cursor record, JarFacts *facts);

/* Adds the names as JSON with a NUL after it, grouped by what stands before their first "$"; and the CRCs and sizes. */
void records_encode_package(const ListedPackage *package, Buffer *names, Buffer *contents);
/* Leaves the package's own name alone. */
bool records_decode_package(Arena *arena, Cursor names, Cursor contents, ListedPackage *package);

#endif
