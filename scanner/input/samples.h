/* Parses the API of a few of a jar's classes, for comparing copies without reading whole jars. */
#ifndef JARCLASH_INPUT_SAMPLES_H
#define JARCLASH_INPUT_SAMPLES_H

#include "classfile/builder.h"
#include "model/jar.h"

/* `names` has the hashes of the slashed names as its keys, and the jar has its facts. The result holds each of those
 * classes that can be found, in all its releases. `failed` is set if a system call failed. */
JarCode *samples_parse(Arena *arena, CodeBuilder *builder, const Jar *jar, const Map *names, bool *failed);

#endif
