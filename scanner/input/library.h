/* Every jar that one run meets. It reads each at most once, from the index where that is current and from the file
 * otherwise, and owns the result. Only library_sample may be called from several threads. */
#ifndef JARCLASH_INPUT_LIBRARY_H
#define JARCLASH_INPUT_LIBRARY_H

#include "base/buffer.h"
#include "base/cursor.h"
#include "base/error.h"
#include "model/jar.h"
#include "model/options.h"

typedef struct Library Library;

/* Facts come with any load. */
typedef enum { LOAD_FACTS = 0, LOAD_LISTING = 1, LOAD_CODE = 2 } LoadParts;

/* Fails only where --db names something that cannot serve; trouble with the default index just means no index.
 * `will_link` says that jars on a classpath will need their code, so library_describe parses them while it has them
 * open. The options must outlive the library. */
Library *library_open(const ScanOptions *options, bool will_link, Error *error);
/* Finishes writing the index, and frees every jar. Fails only where a --db index could not be written. */
bool library_close(Library *library, Error *error);

/* A jar or class directory by its absolute path; the same path gives the same Jar. Looks only at its status. What is
 * absent, unreadable or no regular file becomes a damaged jar. */
Jar *library_add(Library *library, const char *path);
/* An entry of another jar: an archive, or a folder of classes if `entry` ends in "/". */
Jar *library_add_nested(Library *library, Jar *outer, const char *entry);

/* Fills in the facts of jars that are joining a classpath, in parallel. */
void library_describe(Library *library, const Jars *jars);
/* Fills in the facts and these parts, in parallel. `parts` is a union of LoadParts. */
void library_load(Library *library, const Jars *jars, unsigned parts);

/* A few classes, by their slashed names. */
typedef struct {
    const Map *hashes; /* as its keys */
    uint64_t lengths;  /* the union of sample_length_bit over the names, or all ones. It spares hashing the others */
} SampleNames;

static inline uint64_t sample_length_bit(size_t name_length) {
    return UINT64_C(1) << name_length % 64;
}

/* The key by which a sampled class was asked for. */
uint64_t sample_name_hash(const JarCode *code, const CodeClass *class);

/* The API of those of the classes that can be found, in all their releases. The jar must have its facts. `worker` is
 * as in a WorkerTask. */
JarCode *library_sample(Arena *arena, Library *library, const Jar *jar, SampleNames names, unsigned worker);

/* For queries of its own; NULL where there is none. */
struct Index *library_index(Library *library);

/* Whole results kept in the index. The key must stand for every input; the build of jarclash is added to it here. */
bool library_recall(Arena *arena, Library *library, uint64_t key, Cursor *result);
void library_remember(Library *library, uint64_t key, const void *result, size_t size);

#endif
