/* Tells which of a repository's shared classes differ in API, inflating as few copies as will settle it. */
#ifndef JARCLASH_CHECKS_LATENT_GRADES_H
#define JARCLASH_CHECKS_LATENT_GRADES_H

#include "checks/latent_shared.h"
#include "input/library.h"

/* Sets `api_differs`. `faults` has a place for each jar, and gets the first class that was found broken in it. */
void latent_grade(Arena *arena, Library *library, const Repository *repository, LatentClasses *classes,
                  unsigned threads, const char **faults);

#endif
