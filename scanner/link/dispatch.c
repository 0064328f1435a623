#include "link/dispatch.h"

#include "base/hash.h"

static uint64_t node_bit(uint32_t node) {
    return UINT64_C(1) << (node * UINT32_C(0x9e3779b1) >> 26);
}

uint64_t dispatch_supertype_bits(Hierarchy *hierarchy, uint32_t node) {
    uint64_t bits = 0;
    const Ids *supertypes = hierarchy_supertypes(hierarchy, node);
    VEC_EACH (each, supertypes) bits |= node_bit(*each);
    return bits;
}

static Selection *selection_of(Dispatch *dispatch, uint64_t key) {
    uint32_t position = map_intern(&dispatch->selection_of_key, key, (uint32_t)dispatch->selections.count);
    if (position == dispatch->selections.count) VEC_PUSH(NULL, &dispatch->selections, (Selection){NONE, NONE});
    return &dispatch->selections.items[position];
}

uint32_t dispatch_find_call(const Dispatch *dispatch, Hierarchy *hierarchy, uint64_t key, uint32_t receiver,
                            uint64_t bits) {
    uint32_t position = map_get(&dispatch->selection_of_key, key), earliest = NONE;
    if (position == NONE) return NONE;
    for (uint32_t at = dispatch->selections.items[position].first_call; at != NONE;
         at = dispatch->calls.items[at].next) {
        const VirtualCall *call = &dispatch->calls.items[at];
        if (bits & node_bit(call->owner) && hierarchy_is_subtype(hierarchy, receiver, call->owner))
            earliest = call->step;
    }
    return earliest;
}

void dispatch_wait(Dispatch *dispatch, uint64_t key, WaitingMethod method) {
    Selection *selection = selection_of(dispatch, key);
    method.next = selection->first_method;
    selection->first_method = (uint32_t)dispatch->methods.count;
    VEC_PUSH(NULL, &dispatch->methods, method);
}

void dispatch_call(Dispatch *dispatch, Hierarchy *hierarchy, uint64_t key, VirtualCall call, Founds *woken) {
    if (!map_add(&dispatch->known_calls, hash_mix(key, call.owner))) return;
    Selection *selection = selection_of(dispatch, key);
    call.next = selection->first_call;
    selection->first_call = (uint32_t)dispatch->calls.count;
    VEC_PUSH(NULL, &dispatch->calls, call);
    for (uint32_t *link = &selection->first_method; *link != NONE;) {
        WaitingMethod *waiting = &dispatch->methods.items[*link];
        if (waiting->supertypes & node_bit(call.owner) &&
            hierarchy_is_subtype(hierarchy, waiting->receiver, call.owner)) {
            VEC_PUSH(NULL, woken, waiting->method);
            *link = waiting->next;
        } else {
            link = &waiting->next;
        }
    }
}

void dispatch_free(Dispatch *dispatch) {
    map_free(&dispatch->selection_of_key);
    map_free(&dispatch->known_calls);
    VEC_FREE(&dispatch->selections);
    VEC_FREE(&dispatch->calls);
    VEC_FREE(&dispatch->methods);
}
