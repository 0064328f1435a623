/* A ZIP archive as the JVM sees it. libzip lists the entries, and libdeflate inflates each from where it lies in the
 * source's window. An archive belongs to one thread. */
#ifndef JARCLASH_INPUT_ARCHIVE_H
#define JARCLASH_INPUT_ARCHIVE_H

#include "base/cursor.h"
#include "input/framing.h"

typedef struct Archive Archive;

typedef struct {
    const char *name; /* raw bytes, which live as long as the archive */
    uint32_t name_length;
    uint32_t position; /* in the archive */
    uint32_t crc;
    bool deflated;
    uint64_t size, packed_size; /* as declared */
} Entry;

/* In directory order. A name may stand more than once, and then the last counts. */
typedef VEC(Entry) Entries;

typedef enum {
    ENTRY_READ,
    ENTRY_CORRUPT,  /* reading it throws */
    ENTRY_OVERLONG, /* it holds more than it declares, so the JVM gets only the start */
} EntryStatus;

/* UTC0, spelled so that it can be told from a user's own setting and kept from a child process. */
#define ARCHIVE_TIME_ZONE "UTC00"

/* Call before any thread starts. It sets TZ if that is unset, since libzip then makes a system call for every entry. */
void archive_prepare(void);

/* The source must outlive the archive. NULL if no Java release opens it; the rejection may be set either way. */
Archive *archive_open(Source *source, EntryFilter filter, Rejection *rejection);
void archive_close(Archive *archive);
/* A way for another thread to read the same entries, for as long as the archive is open. */
Archive *archive_share(const Archive *archive);
/* Closes a share, and gives the errno of a read that failed; else 0. */
int archive_unshare(Archive *share);
const Entries *archive_entries(const Archive *archive);

/* False where the declared size is more than the packed bytes could ever inflate to. */
bool entry_size_is_possible(const Entry *entry);
/* The bytes as stored, valid until the next read. Check the entry's size against a limit first. */
bool archive_peek_packed(Archive *archive, const Entry *entry, Cursor *packed);
/* Replaces the buffer's contents with what those bytes stand for. Like the JVM, it ignores the CRC. */
EntryStatus archive_unpack(Archive *archive, const Entry *entry, Cursor packed, Buffer *contents);
/* Both steps. */
EntryStatus archive_read(Archive *archive, const Entry *entry, Buffer *contents);

#endif
