#include "input/archive.h"

#include <libdeflate.h>
#include <string.h>
#include <time.h>
#include <zip.h>

/* The best that the deflate format can do. */
enum { DEFLATE_MAX_RATIO = 1032 };

struct Archive {
    Source *source;
    Source own_window; /* a share's source, where that is a file */

    Framing framing;

    zip_t *zip;
    Entries entries;
    struct libdeflate_decompressor *inflater;
};

void archive_prepare(void) {
    const char *zone = getenv("TZ");
    if (!zone || !*zone) setenv("TZ", ARCHIVE_TIME_ZONE, 1);
    tzset();
    /* Before version 1.9, libzip fills static variables on its first call, without a lock. */
    zip_source_t *empty = zip_source_buffer_create(NULL, 0, 0, NULL);
    zip_t *zip = empty ? zip_open_from_source(empty, ZIP_RDONLY, NULL) : NULL;
    if (zip)
        zip_discard(zip);
    else
        zip_source_free(empty);
}

static size_t smaller(uint64_t a, uint64_t b) {
    return (size_t)(a < b ? a : b);
}

static bool list_entries(Archive *archive) {
    size_t count = archive->framing.entries.count;
    VEC_RESERVE(NULL, &archive->entries, count);
    for (uint32_t i = 0; i < count; i++) {
        zip_stat_t status;
        if (zip_stat_index(archive->zip, i, ZIP_FL_ENC_RAW, &status) != 0) return false;
        VEC_PUSH(NULL, &archive->entries,
                 (Entry){status.name, (uint32_t)strlen(status.name), i, status.crc,
                         archive->framing.entries.items[i].deflated, status.size, status.comp_size});
    }
    return true;
}

static bool open_view(Archive *archive) {
    if (!archive->framing.entries.count) return true;
    zip_error_t error;
    zip_error_init(&error);
    zip_source_t *view = zip_source_buffer_create(archive->framing.view.items, archive->framing.view.count, 0, &error);
    archive->zip = view ? zip_open_from_source(view, ZIP_RDONLY, &error) : NULL;
    if (!archive->zip) zip_source_free(view);
    if (zip_error_code_zip(&error) == ZIP_ER_MEMORY) memory_exhausted();
    zip_error_fini(&error);
    return archive->zip && list_entries(archive);
}

Archive *archive_open(Source *source, EntryFilter filter, Rejection *rejection) {
    Archive *archive = memory_zeroed(1, sizeof *archive);
    archive->source = source;

    bool framed = framing_read(source, filter, &archive->framing);
    *rejection = archive->framing.rejection;
    if (framed && open_view(archive)) return archive;
    if (framed) *rejection = (Rejection){"libzip cannot read its ZIP directory", 0};
    archive_close(archive);
    return NULL;
}

void archive_close(Archive *archive) {
    if (!archive) return;
    if (archive->zip) zip_discard(archive->zip);
    if (archive->inflater) libdeflate_free_decompressor(archive->inflater);

    framing_free(&archive->framing);
    VEC_FREE(&archive->entries);

    free(archive);
}

Archive *archive_share(const Archive *archive) {
    Archive *share = memory_alloc(sizeof *share);
    *share = (Archive){.source = archive->source,
                       .framing = archive->framing,
                       .own_window = {.file = archive->source->file, .size = archive->source->size}};
    /* Reading from memory changes nothing in the source. */
    if (archive->source->file >= 0) share->source = &share->own_window;
    return share;
}

int archive_unshare(Archive *share) {
    int failure = share->own_window.failure;
    if (share->inflater) libdeflate_free_decompressor(share->inflater);
    buffer_free(&share->own_window.window);
    free(share);
    return failure;
}

const Entries *archive_entries(const Archive *archive) {
    return &archive->entries;
}

bool entry_size_is_possible(const Entry *entry) {
    return (entry->deflated ? entry->size / DEFLATE_MAX_RATIO : entry->size) <= entry->packed_size;
}

/* The JVM stops where the stream ends, whatever size is declared, and no real stream doubles its data. */
static bool find_packed(Archive *archive, const Entry *entry, uint64_t *offset, size_t *size) {
    enum { STREAM_SLACK_BYTES = 1024 };
    if (!entry_size_is_possible(entry) ||
        !framing_find_data(&archive->framing, archive->source, entry->position, offset))
        return false;
    *size = smaller(smaller(entry->packed_size, archive->source->size - *offset),
                    entry->deflated ? 2 * entry->size + STREAM_SLACK_BYTES : entry->size);
    return true;
}

bool archive_peek_packed(Archive *archive, const Entry *entry, Cursor *packed) {
    uint64_t offset;
    size_t size;
    if (!find_packed(archive, entry, &offset, &size)) return false;
    const void *bytes = size ? (const void *)source_peek(archive->source, offset, size) : "";
    *packed = cursor_over(bytes, bytes ? size : 0);
    return bytes != NULL;
}

static EntryStatus status_of_stored(const Entry *entry, const Buffer *contents) {
    if (contents->count < entry->size) return ENTRY_CORRUPT;
    return entry->packed_size > entry->size ? ENTRY_OVERLONG : ENTRY_READ;
}

EntryStatus archive_unpack(Archive *archive, const Entry *entry, Cursor packed, Buffer *contents) {
    contents->count = 0;
    if (!entry->deflated) {
        buffer_add(contents, packed.at, cursor_left(&packed));
        return status_of_stored(entry, contents);
    }
    if (!entry->size && !cursor_left(&packed)) return ENTRY_READ;
    if (!archive->inflater && !(archive->inflater = libdeflate_alloc_decompressor())) memory_exhausted();
    /* libdeflate leaves its fast loop some way before the end of the room that it is given. */
    enum { SPARE_BYTES = 512 };
    size_t size = (size_t)entry->size, got = 0;
    VEC_RESERVE(NULL, contents, size + SPARE_BYTES);
    enum libdeflate_result result = libdeflate_deflate_decompress(archive->inflater, packed.at, cursor_left(&packed),
                                                                  contents->items, size + SPARE_BYTES, &got);
    if (result == LIBDEFLATE_INSUFFICIENT_SPACE || (result == LIBDEFLATE_SUCCESS && got > size)) return ENTRY_OVERLONG;
    if (result != LIBDEFLATE_SUCCESS || got < size) return ENTRY_CORRUPT;
    contents->count = size;
    return ENTRY_READ;
}

/* A stored entry goes straight to its place: it may be a nested jar of a gigabyte. */
EntryStatus archive_read(Archive *archive, const Entry *entry, Buffer *contents) {
    Cursor packed;
    if (entry->deflated)
        return archive_peek_packed(archive, entry, &packed) ? archive_unpack(archive, entry, packed, contents)
                                                            : ENTRY_CORRUPT;
    uint64_t offset;
    size_t size;
    return find_packed(archive, entry, &offset, &size) && source_read_buffer(archive->source, offset, size, contents)
               ? status_of_stored(entry, contents)
               : ENTRY_CORRUPT;
}
