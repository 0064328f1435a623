#include "input/library.h"

#include "base/files.h"
#include "base/hash.h"
#include "base/text.h"
#include "base/workers.h"
#include "input/bounds.h"
#include "input/reader.h"

#include <stdatomic.h>

enum { HAVE_FACTS = 4 };

typedef struct {
    Jar jar; /* first, so that a Jar leads to its Held */
    JarStatus status;
    unsigned loaded; /* HAVE_FACTS and LoadParts */
    bool queued;
} Held;

struct Library {
    const ScanOptions *options;
    bool will_link;
    Arena arena;
    VEC(Held *) jars;
    Map positions; /* by path */
    ParsedClasses *parsed;
    Reader *readers; /* one for each worker */
    unsigned threads;
};

typedef struct {
    Library *library;
    VEC(Held *) jars;
    unsigned parts;
    atomic_size_t done;
} Load;

Library *library_open(const ScanOptions *options, bool will_link, Error *error) {
    (void)error;
    archive_prepare();
    Library *library = memory_alloc(sizeof *library);
    *library =
        (Library){.options = options, .will_link = will_link, .threads = options->threads ? options->threads : 1};
    library->parsed = parsed_classes_new();
    library->readers = memory_zeroed(library->threads, sizeof *library->readers);
    return library;
}

bool library_close(Library *library, Error *error) {
    (void)error;
    for (unsigned i = 0; i < library->threads; i++) reader_free(&library->readers[i]);
    free(library->readers);
    parsed_classes_free(library->parsed);
    map_free(&library->positions);
    arena_free(&library->arena);
    free(library);
    return true;
}

static bool intern(Library *library, const char *path, Held **held) {
    uint32_t id = map_intern(&library->positions, hash_text(path), (uint32_t)library->jars.count);
    bool is_new = id == library->jars.count;
    if (is_new) VEC_PUSH(&library->arena, &library->jars, ARENA_NEW(&library->arena, Held, 1));
    *held = library->jars.items[id];
    if (is_new) (*held)->jar = (Jar){.id = id, .path = arena_string(&library->arena, path)};
    return is_new;
}

Jar *library_add(Library *library, const char *path) {
    Held *held;
    if (!intern(library, path, &held)) return &held->jar;
    Jar *jar = &held->jar;
    held->status = reader_look(&library->arena, path);
    jar->name = path_name(jar->path);
    jar->kind = held->status.kind;
    jar->file_id = held->status.file_id;
    jar->stamp = held->status.stamp.value;
    jar->size_bytes = held->status.size_bytes;
    return jar;
}

Jar *library_add_nested(Library *library, Jar *outer, const char *entry) {
    bool is_folder = text_ends(entry, "/");
    Held *held;
    int length = (int)strlen(entry) - is_folder;
    if (!intern(library, arena_printf(&library->arena, "%s!/%.*s", outer->path, length, entry), &held))
        return &held->jar;
    Jar *jar = &held->jar;
    held->status = ((const Held *)outer)->status;
    jar->name = path_name(jar->path);
    jar->kind = is_folder ? JAR_NESTED_FOLDER : JAR_NESTED;
    jar->outer = outer;
    jar->entry = arena_string(&library->arena, entry);
    jar->file_id = hash_mix(outer->file_id, hash_text(entry));
    jar->stamp = hash_mix(outer->stamp, hash_text(entry));
    return jar;
}

static void load_one(void *context, size_t index, unsigned worker) {
    Load *load = context;
    Library *library = load->library;
    Held *held = load->jars.items[index];
    JarReading reading = reader_read(&library->readers[worker], &held->jar, &held->status,
                                     load->parts & LOAD_CODE ? library->parsed : NULL);
    held->jar.facts = reading.facts;
    held->jar.listing = reading.listing;
    held->jar.size_bytes = reading.size_bytes;
    if (reading.code) held->jar.code = reading.code;
    held->loaded |= HAVE_FACTS | LOAD_LISTING | load->parts;
    held->queued = false;
    const ScanOptions *options = library->options;
    if (options->progress) options->progress(options->progress_context, "reading jars", ++load->done, load->jars.count);
}

static int biggest_first(const void *first, const void *second) {
    const Held *a = *(Held *const *)first, *b = *(Held *const *)second;
    int order = COMPARE(b->status.size_bytes, a->status.size_bytes);
    return order ? order : COMPARE(a->jar.id, b->jar.id);
}

void library_load(Library *library, const Jars *jars, unsigned parts) {
    Load load = {.library = library, .parts = parts | HAVE_FACTS};
    VEC_EACH (jar, jars) {
        Held *held = (Held *)*jar;
        if (held->queued || !(load.parts & ~held->loaded)) continue;
        held->queued = true;
        VEC_PUSH(NULL, &load.jars, held);
    }
    VEC_SORT(&load.jars, biggest_first);
    workers_run(library->threads, load.jars.count, load_one, &load);
    for (unsigned i = 0; i < library->threads; i++) reader_rest(&library->readers[i]);
    VEC_FREE(&load.jars);
}

void library_describe(Library *library, const Jars *jars) {
    library_load(library, jars, library->will_link ? LOAD_CODE : LOAD_FACTS);
}

bool library_read_entry(Library *library, const Jar *jar, const char *entry, Buffer *contents, Error *error) {
    (void)library;
    Container container;
    bool read = container_open(&container, jar, NULL, entries_ending_in(entry), error);
    const Entry *found = read ? container_find(&container, entry) : NULL;
    if (read && !found) read = FAIL(error, "it has no entry %s", entry);
    read = read && container_read_whole(&container, found, CLASS_MAX_BYTES, contents, error);
    container_close(&container);
    return read || FAIL(error, "%s: %s", jar->path, error->message);
}

bool library_recall(Library *library, uint64_t key, Buffer *result) {
    (void)library, (void)key, (void)result;
    return false;
}

void library_remember(Library *library, uint64_t key, const void *result, size_t size) {
    (void)library, (void)key, (void)result, (void)size;
}
