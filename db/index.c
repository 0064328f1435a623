#include "db/index.h"

#include "base/files.h"

#include <errno.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

/* The default index only saves time, so it is not worth much waiting. One that the user named is a result. */
enum { DEFAULT_PATIENCE_MS = 500, NAMED_PATIENCE_MS = 15000 };

struct Index {
    Arena arena;
    const char *path;
    bool named;
    int patience_ms;
    pthread_rwlock_t turn;
    Writer *writer;
    atomic_bool unreadable;
    Connection *readers;
    unsigned reader_count;
};

static bool make_room(Arena *arena, const char *path, Error *error) {
    const char *directory = path_parent(arena, path);
    if (!directory_make(directory, error)) return FAIL(error, "%s: cannot create the index: %s", path, error->message);
    if (access(path, W_OK) == 0 || access(directory, W_OK) == 0) return true;
    return FAIL(error, "%s: cannot create the index: %s", path, strerror(errno));
}

static bool can_serve(Index *index, IndexFileKind kind, Error *error) {
    if (kind == FILE_ABSENT) return make_room(&index->arena, index->path, error);
    return kind == FILE_INDEX || (kind == FILE_NOT_SQLITE && !index->named);
}

bool index_open(const char *path, unsigned workers, Index **opened, Error *error) {
    Index *index = memory_zeroed(1, sizeof *index);
    index->named = path != NULL;
    index->path = path ? path : connection_default_path(&index->arena);
    IndexFileKind kind = index->path ? connection_inspect(index->path, error) : FILE_FOREIGN;
    if (!can_serve(index, kind, error)) {
        arena_free(&index->arena);
        free(index);
        *opened = NULL;
        return !path;
    }
    index->patience_ms = path ? NAMED_PATIENCE_MS : DEFAULT_PATIENCE_MS;
    index->unreadable = kind != FILE_INDEX;
    index->readers = ARENA_NEW(&index->arena, Connection, workers);
    index->reader_count = workers;
    pthread_rwlock_init(&index->turn, NULL);
    index->writer = writer_new(index->path, index->patience_ms, &index->turn);
    if (kind == FILE_NOT_SQLITE) writer_note_damage(index->writer);
    *opened = index;
    return true;
}

bool index_close(Index *index, Error *error) {
    for (unsigned i = 0; i < index->reader_count; i++) connection_close(&index->readers[i]);
    bool closed = writer_close(index->writer, error) || !index->named;
    pthread_rwlock_destroy(&index->turn);
    arena_free(&index->arena);
    free(index);
    return closed;
}

bool index_check_reads(const Index *index, Error *error) {
    for (unsigned i = 0; index && i < index->reader_count; i++)
        if (!connection_ok(&index->readers[i]))
            return FAIL(error, "%s: cannot read the index: %s", index->path, connection_failure(&index->readers[i]));
    return true;
}

Writer *index_writer(Index *index) {
    return index->writer;
}

void index_end(Index *index, Connection *connection) {
    if (!connection_end(connection)) index->unreadable = true;
    pthread_rwlock_unlock(&index->turn);
    if (connection_found_damage(connection)) writer_note_damage(index->writer);
}

Connection *index_begin(Index *index, unsigned worker) {
    if (!index || index->unreadable) return NULL;
    Connection *connection = &index->readers[worker];
    pthread_rwlock_rdlock(&index->turn);
    if (!connection->db) connection_open(connection, index->path, false, index->patience_ms);
    if (connection_begin_reading(connection)) return connection;
    index_end(index, connection);
    return NULL;
}
