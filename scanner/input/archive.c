#include "input/archive.h"

#include <libdeflate.h>
#include <string.h>
#include <time.h>
#include <zip.h>

/* The best that the deflate format can do. */
enum { DEFLATE_MAX_RATIO = 1032 };

struct Archive {
    Source *source;
    Framing framing;
    uint64_t view_offset;
    zip_error_t view_error;
    zip_t *zip;
    Entries entries;
    Buffer packed;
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

/* Reads from one of the view's three parts; libzip asks again for the rest. */
static zip_int64_t read_view(Archive *archive, void *bytes, uint64_t wanted) {
    const Framing *framing = &archive->framing;
    uint64_t offset = archive->view_offset;
    size_t size;
    if (offset < framing->body_bytes) {
        size = smaller(wanted, framing->body_bytes - offset);
        if (!source_read(archive->source, framing->prefix_bytes + offset, bytes, size)) {
            zip_error_set(&archive->view_error, ZIP_ER_READ, archive->source->failure);
            return -1;
        }
    } else if (offset - framing->body_bytes < framing->directory.count) {
        size = smaller(wanted, framing->directory.count - (offset - framing->body_bytes));
        memcpy(bytes, framing->directory.items + (offset - framing->body_bytes), size);
    } else {
        size = smaller(wanted, framing->view_bytes - offset);
        memset(bytes, 0, size);
    }
    archive->view_offset += size;
    return (zip_int64_t)size;
}

static zip_int64_t serve_view(void *context, void *data, zip_uint64_t length, zip_source_cmd_t command) {
    Archive *archive = context;
    switch (command) {
    case ZIP_SOURCE_READ: return read_view(archive, data, length);
    case ZIP_SOURCE_SEEK: {
        zip_int64_t offset = zip_source_seek_compute_offset(archive->view_offset, archive->framing.view_bytes, data,
                                                            length, &archive->view_error);
        if (offset < 0) return -1;
        archive->view_offset = (uint64_t)offset;
        return 0;
    }
    case ZIP_SOURCE_TELL: return (zip_int64_t)archive->view_offset;
    case ZIP_SOURCE_STAT: {
        zip_stat_t *status = data;
        status->size = archive->framing.view_bytes;
        status->valid |= ZIP_STAT_SIZE;
        return sizeof *status;
    }
    case ZIP_SOURCE_ERROR: return zip_error_to_data(&archive->view_error, data, length);
    case ZIP_SOURCE_SUPPORTS: return ZIP_SOURCE_SUPPORTS_SEEKABLE;
    default: return 0;
    }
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
    zip_source_t *view = zip_source_function_create(serve_view, archive, &error);
    archive->zip = view ? zip_open_from_source(view, ZIP_RDONLY, &error) : NULL;
    if (!archive->zip) zip_source_free(view);
    if (zip_error_code_zip(&error) == ZIP_ER_MEMORY) memory_exhausted();
    zip_error_fini(&error);
    return archive->zip && list_entries(archive);
}

Archive *archive_open(Source *source, EntryFilter filter, Rejection *rejection) {
    Archive *archive = memory_zeroed(1, sizeof *archive);
    archive->source = source;
    zip_error_init(&archive->view_error);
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
    zip_error_fini(&archive->view_error);
    framing_free(&archive->framing);
    VEC_FREE(&archive->entries);
    buffer_free(&archive->packed);
    free(archive);
}

const Entries *archive_entries(const Archive *archive) {
    return &archive->entries;
}

bool entry_size_is_possible(const Entry *entry) {
    return (entry->deflated ? entry->size / DEFLATE_MAX_RATIO : entry->size) <= entry->packed_size;
}

const Buffer *archive_read_packed(Archive *archive, const Entry *entry) {
    if (!entry_size_is_possible(entry) ||
        !framing_has_local_header(&archive->framing, archive->source, entry->position))
        return NULL;
    /* The JVM stops where the stream ends, whatever size is declared, and no real stream doubles its data. */
    enum { STREAM_SLACK_BYTES = 1024 };
    size_t wanted = smaller(entry->packed_size, entry->deflated ? 2 * entry->size + STREAM_SLACK_BYTES : entry->size);
    wanted =
        smaller(wanted, archive->framing.body_bytes - archive->framing.entries.items[entry->position].local_offset);
    Buffer *packed = &archive->packed;
    packed->count = 0;
    VEC_RESERVE(NULL, packed, wanted + 1);
    zip_file_t *file = zip_fopen_index(archive->zip, entry->position, ZIP_FL_COMPRESSED);
    if (!file && zip_error_code_zip(zip_get_error(archive->zip)) == ZIP_ER_MEMORY) memory_exhausted();
    if (!file) return NULL;
    zip_int64_t got = zip_fread(file, packed->items, wanted);
    zip_fclose(file);
    if (got < 0) return NULL;
    packed->count = (size_t)got;
    return packed;
}

EntryStatus archive_unpack(Archive *archive, const Entry *entry, Buffer *contents) {
    const Buffer *packed = &archive->packed;
    contents->count = 0;
    if (!entry->deflated) {
        Buffer spare = *contents;
        *contents = archive->packed;
        archive->packed = spare;
        if (contents->count < entry->size) return ENTRY_CORRUPT;
        return entry->packed_size > entry->size ? ENTRY_OVERLONG : ENTRY_READ;
    }
    if (!entry->size && !packed->count) return ENTRY_READ;
    if (!archive->inflater && !(archive->inflater = libdeflate_alloc_decompressor())) memory_exhausted();
    VEC_RESERVE(NULL, contents, (size_t)entry->size + 1);
    switch (libdeflate_deflate_decompress(archive->inflater, packed->items, packed->count, contents->items,
                                          (size_t)entry->size, NULL)) {
    case LIBDEFLATE_SUCCESS: contents->count = (size_t)entry->size; return ENTRY_READ;
    case LIBDEFLATE_INSUFFICIENT_SPACE: return ENTRY_OVERLONG;
    default: return ENTRY_CORRUPT;
    }
}

EntryStatus archive_read(Archive *archive, const Entry *entry, Buffer *contents) {
    return archive_read_packed(archive, entry) ? archive_unpack(archive, entry, contents) : ENTRY_CORRUPT;
}
