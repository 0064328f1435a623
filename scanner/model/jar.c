#include "model/jar.h"

#include "base/text.h"

#include <ctype.h>

Coordinates coordinates_from_file_name(Arena *arena, const char *name) {
    const char *extension = strrchr(name, '.');
    bool has_extension = extension && extension != name && isalpha((unsigned char)extension[1]);
    char *stem = arena_substring(arena, name, has_extension ? (size_t)(extension - name) : strlen(name));
    for (char *dash = stem; (dash = strchr(dash, '-')); dash++) {
        if (dash == stem || !isdigit((unsigned char)dash[1])) continue;
        /* The 1.2 of log4j-1.2-api-2.17.1 belongs to the artifact. */
        const char *word = strchr(dash + 1, '-');
        const char *after = word && isalpha((unsigned char)word[1]) ? strchr(word + 1, '-') : NULL;
        bool short_number = word && strspn(dash + 1, "0123456789.") <= 3;
        if (short_number && after && isdigit((unsigned char)after[1]) && strchr(after, '.')) continue;
        *dash = '\0';
        return (Coordinates){.artifact = stem, .version = dash + 1};
    }
    return (Coordinates){.artifact = stem};
}

/* The pom whose artifact the text names, the longest if several do. */
static const Coordinates *pom_named_in(const Jar *jar, const char *text) {
    const Coordinates *best = NULL;
    VEC_EACH (pom, &jar->facts.poms)
        if (pom->artifact && text_ends(text, pom->artifact) &&
            (!best || strlen(pom->artifact) > strlen(best->artifact)))
            best = pom;
    return best;
}

/* A shaded jar lists what it embeds too, so a pom counts only if something else in the jar agrees with it. */
static const Coordinates *pom_by_contents(const Jar *jar, const Coordinates *named) {
    const JarFacts *facts = &jar->facts;
    if (facts->poms.count == 1 && (!named->version || text_equal(named->version, facts->poms.items[0].version)))
        return facts->poms.items;
    const Coordinates *match = NULL;
    VEC_EACH (pom, &facts->poms) {
        if (facts->title && text_equal(pom->artifact, facts->title)) return pom;
        if (!facts->version || !text_equal(pom->version, facts->version)) continue;
        if (!match || (pom->artifact && text_ends(pom->artifact, "bundle"))) match = pom;
    }
    return named->version ? NULL : match;
}

Coordinates jar_identity(Arena *arena, const Jar *jar) {
    if (jar->coordinates.artifact) return jar->coordinates;
    Coordinates named = coordinates_from_file_name(arena, jar->name);
    const Coordinates *pom = pom_named_in(jar, named.artifact);
    if (!pom) pom = pom_by_contents(jar, &named);
    if (pom && pom->artifact) {
        Coordinates identity = *pom;
        size_t length = pom->version ? strlen(pom->version) : 0;
        if (length && named.version && text_starts(named.version, pom->version) && named.version[length] == '-')
            identity.classifier = named.version + length + 1;
        return identity;
    }
    if (!named.version) named.version = jar->facts.version;
    return named;
}

bool jar_is_dropped(const Jar *jar, unsigned java_release) {
    /* With no JDK at hand, judge as the widely used releases do. */
    enum { ASSUMED_RELEASE = 17 };
    return jar->facts.damage && (java_release ? java_release : ASSUMED_RELEASE) >= jar->facts.damaged_from;
}

const ServiceFile *jar_service(const Jar *jar, const char *interface) {
    VEC_EACH (service, &jar->facts.services)
        if (text_equal(service->interface, interface)) return service;
    return NULL;
}

typedef struct {
    const char *package, *simple_name;
    size_t package_length;
} SplitName;

static int compare_with_package(const void *key, const void *package) {
    const SplitName *name = key;
    const char *listed = ((const ListedPackage *)package)->name;
    int order = strncmp(name->package, listed, name->package_length);
    return order ? order : -(listed[name->package_length] != '\0');
}

static int compare_with_class(const void *key, const void *class) {
    return strcmp(((const SplitName *)key)->simple_name, ((const ListedClass *)class)->simple_name);
}

const ListedClass *listing_find(const JarListing *listing, const char *class_name) {
    if (!listing->count) return NULL;
    const char *dot = strrchr(class_name, '.');
    SplitName name = {class_name, dot ? dot + 1 : class_name, dot ? (size_t)(dot - class_name) : 0};
    const ListedPackage *package =
        bsearch(&name, listing->items, listing->count, sizeof *package, compare_with_package);
    if (!package) return NULL;
    return bsearch(&name, package->classes, package->class_count, sizeof *package->classes, compare_with_class);
}

void listing_add_class_name(Buffer *buffer, const char *package, const char *simple_name) {
    buffer_add_text(buffer, package);
    if (*package) buffer_add_char(buffer, '.');
    buffer_add_text(buffer, simple_name);
}

bool jars_contain(const Jars *jars, const Jar *jar) {
    VEC_EACH (each, jars)
        if (*each == jar) return true;
    return false;
}
