/* Hands a jar's classes to the class parser, inflating each identical class once however many jars hold it. */
#ifndef JARCLASH_INPUT_PARSING_H
#define JARCLASH_INPUT_PARSING_H

#include "input/classes.h"
#include "input/container.h"

/* The classes of the jars that are finished. Any number of threads may share it. */
typedef struct ParsedClasses ParsedClasses;

ParsedClasses *parsed_classes_new(void);
void parsed_classes_free(ParsedClasses *parsed);

/* The arena must outlive the last call with these parsed classes. */
JarCode *parsing_run(Arena *arena, ParsedClasses *parsed, CodeBuilder *builder, Container *container,
                     const StoredClasses *classes);
/* Adds a damaged class for an entry that gave this status. */
void parsing_add_unread(CodeBuilder *builder, ClassEntry as, EntryStatus status);

#endif
