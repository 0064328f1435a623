/* Hands a jar's classes to the class parser. A thread with no jar left takes over part of another's, since one or two
 * fat jars are most of a Flink install. */
#ifndef JARCLASH_INPUT_PARSING_H
#define JARCLASH_INPUT_PARSING_H

#include "input/classes.h"
#include "input/container.h"

/* Any number of threads may share it. */
typedef struct Parsing Parsing;

Parsing *parsing_new(void);
void parsing_free(Parsing *parsing);

/* The arena must outlive the last call with this parsing. */
JarCode *parsing_run(Arena *arena, Parsing *parsing, CodeBuilder *builder, Container *container,
                     const StoredClasses *classes);

/* Before threads start: how many calls of parsing_tick_off will come, one for each jar, whether or not it is parsed. */
void parsing_await(Parsing *parsing, size_t jar_count);
void parsing_tick_off(Parsing *parsing);
/* Parses parts of other threads' jars until all are ticked off. */
void parsing_help(Parsing *parsing, CodeBuilder *builder);

/* Adds a damaged class for an entry that gave this status. */
void parsing_add_unread(CodeBuilder *builder, ClassEntry as, EntryStatus status);

#endif
