/* The index as one run uses it: read by each worker through its own connection, and written in the background.
 * Whatever goes wrong with it, a read only finds nothing. */
#ifndef JARCLASH_DB_INDEX_H
#define JARCLASH_DB_INDEX_H

#include "db/rows.h"
#include "db/writer.h"

typedef struct Index Index;

/* `path` is NULL for the default index, whose troubles are never failures: where it cannot serve, *index is NULL. */
bool index_open(const char *path, unsigned workers, Index **index, Error *error);
bool index_close(Index *index, Error *error);
const char *index_path(const Index *index);
Writer *index_writer(Index *index);

/* A read transaction on this worker's connection, to be ended unless it is NULL. The index may be NULL. */
Connection *index_begin(Index *index, unsigned worker);
void index_end(Index *index, Connection *connection);

#endif
