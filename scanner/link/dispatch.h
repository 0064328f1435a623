/* Pairs virtual calls with the methods of instantiated classes, whichever of the two is met first. */
#ifndef JARCLASH_LINK_DISPATCH_H
#define JARCLASH_LINK_DISPATCH_H

#include "link/hierarchy.h"

typedef struct {
    uint32_t owner; /* the class that the call names */
    uint32_t step;  /* the caller's note of where it was made */
    uint32_t next;
} VirtualCall;

typedef struct {
    Found method;
    uint32_t receiver; /* it serves calls on this class and its supertypes */
    uint32_t next;
    uint64_t supertypes; /* a bit for each, to rule most calls out without a walk */
} WaitingMethod;

typedef struct {
    uint32_t first_call, first_method;
} Selection;

/* Starts as {0}. */
typedef struct {
    Map selection_of_key, known_calls;
    VEC(Selection) selections;
    VEC(VirtualCall) calls;
    VEC(WaitingMethod) methods;
} Dispatch;

uint64_t dispatch_supertype_bits(Hierarchy *hierarchy, uint32_t node);
/* The step of the earliest call that can land on an instance of `receiver`, or NONE. */
uint32_t dispatch_find_call(const Dispatch *dispatch, Hierarchy *hierarchy, uint64_t key, uint32_t receiver,
                            uint64_t bits);
/* Keeps a method that no call has landed on yet. */
void dispatch_wait(Dispatch *dispatch, uint64_t key, WaitingMethod method);
/* Records a call, and moves the waiting methods that it lands on to `woken`. */
void dispatch_call(Dispatch *dispatch, Hierarchy *hierarchy, uint64_t key, VirtualCall call, Founds *woken);
void dispatch_free(Dispatch *dispatch);

#endif
