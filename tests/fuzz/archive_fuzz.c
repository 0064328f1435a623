/* Any bytes as a jar: libzip opens every view that framing accepts, and facts and classes are read without a fault. */
#include "input/facts.h"
#include "input/parsing.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void read_jar(Container *container) {
    Arena arena = {0};
    JarFacts facts;
    JarListing listing;
    StoredClasses classes = {0};
    Error error;
    if (facts_read(&arena, container, &facts, &listing, &classes, &error)) {
        Parsing *parsing = parsing_new();
        CodeBuilder *builder = code_builder_new();
        JarCode *code = parsing_run(&arena, parsing, builder, container, &classes);
        if (code->counts[SECTION_CLASSES] != classes.count || facts.class_count > classes.count) abort();

        code_builder_free(builder);
        parsing_free(parsing);
    }
    VEC_FREE(&classes);
    arena_free(&arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Buffer bytes = {0};
    buffer_add(&bytes, data, size);
    Container container = {.jar = &(Jar){.kind = JAR_FILE}, .source = source_of_buffer(&bytes), .disk_bytes = size};
    container.archive = archive_open(&container.source, (EntryFilter){0}, &container.rejection);
    if (container.archive) {
        container.entries = *archive_entries(container.archive);
        read_jar(&container);
    } else if (!container.rejection.reason || strstr(container.rejection.reason, "libzip")) {
        abort();
    }
    container_close(&container);
    return 0;
}
