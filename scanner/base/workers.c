#include "base/workers.h"

#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

/* Stated, because macOS and musl give a thread far less than glibc does. */
enum { STACK_BYTES = 8 << 20 };

typedef struct {
    atomic_size_t next;
    size_t count;
    WorkerTask *task;
    void *context;
} Loop;

typedef struct {
    Loop *loop;
    unsigned number;
    pthread_t thread;
} Worker;

static void *work(void *argument) {
    const Worker *worker = argument;
    Loop *loop = worker->loop;
    for (size_t index; (index = atomic_fetch_add(&loop->next, 1)) < loop->count;)
        loop->task(loop->context, index, worker->number);
    return NULL;
}

void workers_run(unsigned threads, size_t count, WorkerTask *task, void *context) {
    Loop loop = {0, count, task, context};
    Worker workers[WORKERS_MAX];
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    unsigned started = 1;
    for (; started < threads && started < count && started < WORKERS_MAX; started++) {
        workers[started] = (Worker){.loop = &loop, .number = started};
        if (pthread_create(&workers[started].thread, &attributes, work, &workers[started]) != 0) break;
    }
    pthread_attr_destroy(&attributes);
    work(&(Worker){.loop = &loop});
    for (unsigned i = 1; i < started; i++) pthread_join(workers[i].thread, NULL);
}

unsigned workers_core_count(void) {
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    if (cores > WORKERS_MAX) return WORKERS_MAX;
    return cores < 1 ? 1 : (unsigned)cores;
}
