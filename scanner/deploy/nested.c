#include "deploy/nested.h"

#include "base/text.h"

static void add_nested(SearchPath *path, const Slot *outer, const char *entry, const char *folder, JarOrder order) {
    Resolver *resolver = path->resolver;
    Slot slot = {.jar = library_add_nested(resolver->library, outer->jar, entry),
                 .order = order,
                 .origin = arena_printf(resolver->arena, "%s!/%s", outer->jar->name, folder),
                 .is_job = outer->is_job};
    VEC_PUSH(resolver->arena, &path->slots, slot);
}

static void add_nested_jars(SearchPath *path, const Slot *outer, const char *folder, JarOrder order) {
    VEC_EACH (entry, &outer->jar->facts.nested_jars)
        if (text_starts(*entry, folder)) add_nested(path, outer, *entry, folder, order);
}

/* Spring Boot's launcher keeps the archive's order. A servlet container unpacks a war and lists the folder. */
static void add_application(SearchPath *path, const Slot *outer) {
    VEC_EACH (folder, &outer->jar->facts.class_folders) add_nested(path, outer, *folder, *folder, ORDER_GIVEN);
    add_nested_jars(path, outer, "BOOT-INF/lib/", ORDER_GIVEN);
    add_nested_jars(path, outer, "WEB-INF/lib/", outer->jar->facts.main_class ? ORDER_GIVEN : ORDER_DIRECTORY);
    add_nested_jars(path, outer, "WEB-INF/lib-provided/", ORDER_GIVEN);
}

void search_path_add_unpacked(SearchPath *path, const Slots *slots, unsigned kinds) {
    Resolver *resolver = path->resolver;
    slots_describe(resolver, slots);
    VEC_EACH (slot, slots) {
        VEC_PUSH(resolver->arena, &path->slots, *slot);
        if (slot->jar->kind != JAR_FILE || resolver_leaves_out(resolver, slot->jar)) continue;
        if (kinds & NESTED_APPLICATION) add_application(path, slot);
        if (kinds & NESTED_JOB_LIB) add_nested_jars(path, slot, "lib/", ORDER_GIVEN);
    }
}

bool jar_has_job_lib(const Jar *jar) {
    VEC_EACH (entry, &jar->facts.nested_jars)
        if (text_starts(*entry, "lib/")) return true;
    return false;
}
