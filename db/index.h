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
/* Fails if some read so far has, for a caller to whom the index is the input. The index may be NULL. */
bool index_check_reads(const Index *index, Error *error);
Writer *index_writer(Index *index);

/* A read transaction on this worker's connection, to be ended unless it is NULL. The index may be NULL. */
Connection *index_begin(Index *index, unsigned worker);
void index_end(Index *index, Connection *connection);

#endif
