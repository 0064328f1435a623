/* One SQLite connection to the index, and the schema (docs/index.md). It belongs to one thread at a time.
 *
 * The first failure is kept in `status`, and every later call does nothing, so a caller checks once after a run of
 * calls. The index uses a rollback journal and never syncs: new pages are written once, a killed process is rolled
 * back, and what a power cut garbles fails its checksum. */
#ifndef JARCLASH_DB_CONNECTION_H
#define JARCLASH_DB_CONNECTION_H

#include "base/error.h"
#include "base/vec.h"

#include <sqlite3.h>

typedef struct {
    const char *sql;
    sqlite3_stmt *statement;
} Prepared;

/* Starts as {0}. */
typedef struct {
    sqlite3 *db;
    int status;
    VEC(Prepared) prepared;
} Connection;

typedef enum { FILE_ABSENT, FILE_INDEX, FILE_NOT_SQLITE, FILE_FOREIGN } IndexFileKind;

/* $XDG_CACHE_HOME/jarclash/index.db, or NULL if there is no home. */
const char *connection_default_path(Arena *arena);
/* From the header alone, so that a file which is not ours is never touched. The error says what is wrong with one that
 * cannot serve. Call it before any connection is open: closing a file drops the process's locks on it. */
IndexFileKind connection_inspect(const char *path, Error *error);

/* `patience_ms` is how long one call may wait for another process's lock. */
void connection_open(Connection *connection, const char *path, bool create, int patience_ms);
void connection_close(Connection *connection);
bool connection_ok(const Connection *connection);
bool connection_found_damage(const Connection *connection);
const char *connection_failure(const Connection *connection);

void connection_run(Connection *connection, const char *sql);
/* Binds an argument for each letter of `types`: i a uint64_t, t a text or NULL, b a pointer and a size_t. They must
 * outlive the query. `sql` must be a constant, since its address finds the prepared statement. */
sqlite3_stmt *connection_query(Connection *connection, const char *sql, const char *types, ...);
/* False after the last row, and on failure. */
bool connection_next(Connection *connection, sqlite3_stmt *query);
/* The first column of the first row, or 0. It finishes the query, so it also serves to run one that has no rows. */
uint64_t connection_finish(Connection *connection, sqlite3_stmt *query);

/* Both give false where there is nothing to read, or on failure. End the transaction either way. */
bool connection_begin_reading(Connection *connection);
/* Creates the schema in a new file. */
bool connection_begin_writing(Connection *connection);
/* Commits, or rolls back after a failure. */
bool connection_end(Connection *connection);
/* Empties the file, however damaged it is, and forgets any failure. */
void connection_reset(Connection *connection);

static inline uint64_t column_number(sqlite3_stmt *query, int column) {
    return (uint64_t)sqlite3_column_int64(query, column);
}

static inline const char *column_text(sqlite3_stmt *query, int column) {
    const char *text = (const char *)sqlite3_column_text(query, column);
    return text ? text : "";
}

#endif
