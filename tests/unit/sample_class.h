/* Writes tiny class files, for tests that need more shapes than a compiler would let through. */
#ifndef JARCLASH_TESTS_SAMPLE_CLASS_H
#define JARCLASH_TESTS_SAMPLE_CLASS_H

#include "base/buffer.h"

/* A public class with one static method that takes and returns nothing, and calls one such method. */
typedef struct {
    const char *name, *super;
    uint16_t flags; /* besides public */
    const char *method;
    const char *callee_owner, *callee;
    const char *descriptor; /* of both, if not "()V" */
} SampleClass;

/* Replaces the buffer's contents. */
void sample_class_write(const SampleClass *sample, Buffer *bytes);

#endif
