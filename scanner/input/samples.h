/* Parses the API of a few of a jar's classes, for comparing copies without reading whole jars. */
#ifndef JARCLASH_INPUT_SAMPLES_H
#define JARCLASH_INPUT_SAMPLES_H

#include "input/library.h"
#include "input/reader.h"

/* As library_sample. `failed` is set if a system call failed. */
JarCode *samples_parse(Arena *arena, Reader *reader, const Jar *jar, SampleNames names, bool *failed);

#endif
