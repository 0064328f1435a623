/* The changes that might cure an error, from its cause and from the jars at hand. None has been tried. */
#ifndef JARCLASH_ADVICE_CANDIDATES_H
#define JARCLASH_ADVICE_CANDIDATES_H

#include "advice/trial.h"

typedef struct {
    Changes changes;
    bool obvious; /* people try it, so the report says so when it does not help */
} Candidate;

typedef VEC(Candidate) Candidates;

/* The simplest first. The ailment is one of the trial's. */
Candidates candidates_for(Arena *arena, const Trial *trial, const Ailment *ailment);
/* Cures that cannot be tried here: a jar that is not at hand, or a rebuild. The likeliest first. */
Candidates candidates_out_of_reach(Arena *arena, const Trial *trial, const Ailment *ailment);
bool candidate_only_removes(const Changes *changes);

#endif
