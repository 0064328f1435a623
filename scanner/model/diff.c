#include "model/diff.h"

DiffCounts diff_count(const Diff *diff) {
    DiffCounts counts = {0};
    VEC_EACH (change, &diff->findings) {
        if (change->worse)
            counts.worse[change->after->severity]++;
        else if (change->change == CHANGE_REMOVED)
            counts.fixed++;
        else
            counts.changed++;
    }
    return counts;
}

bool diff_fails(const Diff *diff, FailOn fail_on) {
    VEC_EACH (change, &diff->findings)
        if (change->worse && severity_fails(change->after->severity, fail_on)) return true;
    return false;
}

const Finding *change_finding(const FindingChange *change) {
    return change->after ? change->after : change->before;
}
