#include "input/stamp.h"

#include "base/hash.h"

#include <errno.h>
#include <time.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

/* A kernel's clock ticks at least every 10 ms. A file system that keeps whole seconds may keep only every other. */
enum { SECOND_NS = 1000000000, FINE_TICK_NS = 12000000, COARSE_TICK_NS = 2 * SECOND_NS + FINE_TICK_NS };

static int64_t nanoseconds(struct timespec time) {
    return (int64_t)((uint64_t)time.tv_sec * SECOND_NS + (uint64_t)time.tv_nsec);
}

void stamp_add(Stamp *stamp, const struct stat *status) {
    int64_t changed_ns = nanoseconds(status->st_ctim);
    uint64_t fields[] = {(uint64_t)status->st_dev, status->st_ino, (uint64_t)status->st_size,
                         (uint64_t)nanoseconds(status->st_mtim), (uint64_t)changed_ns};
    stamp->value = hash_mix(stamp->value, hash_bytes(fields, sizeof fields));
    if (changed_ns > stamp->changed_ns) stamp->changed_ns = changed_ns;
}

bool stamp_settle(Stamp stamp) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    int64_t age_ns = nanoseconds(now) - stamp.changed_ns;
    if (stamp.changed_ns % SECOND_NS == 0) return age_ns > COARSE_TICK_NS || age_ns < -COARSE_TICK_NS;
    if (age_ns > FINE_TICK_NS || age_ns < -FINE_TICK_NS) return true;
    struct timespec pause = {0, (long)(FINE_TICK_NS - age_ns)};
    while (nanosleep(&pause, &pause) != 0 && errno == EINTR) continue;
    return true;
}
