#include "checks/hudi.h"

#include "base/text.h"
#include "checks/hudi_jars.h"
#include "checks/hudi_table.h"
#include "checks/parties.h"

static void add_from_loader(Arena *arena, const Deployment *deployment, const Loader *loader, HudiSlots *slots) {
    VEC_EACH (slot, &loader->slots) {
        HudiSlot found = {.slot = slot, .loader = loader, .deployment = deployment};
        bool is_new = true;
        VEC_EACH (known, slots) is_new &= known->slot->jar != slot->jar;
        if (is_new && !slot->jar->facts.damage && hudi_identify(arena, slot->jar, &found.hudi))
            VEC_PUSH(arena, slots, found);
    }
}

static HudiSlots hudi_slots(Arena *arena, const Deployment *deployment) {
    HudiSlots slots = {0};
    VEC_EACH (loader, &deployment->loaders)
        if (loader->kind == LOADER_USER && loader_delegation(loader, "org/apache/hudi/") == DELEGATE_CHILD_FIRST)
            add_from_loader(arena, deployment, loader, &slots);
    VEC_EACH (loader, &deployment->loaders)
        if (loader->kind == LOADER_SYSTEM || loader->kind == LOADER_USER)
            add_from_loader(arena, deployment, loader, &slots);
    return slots;
}

const char *hudi_describe(Arena *arena, const HudiJar *hudi) {
    Buffer text = {0};
    buffer_add_text(&text, "Hudi");
    if (hudi->version) buffer_printf(&text, " %s", hudi->version);
    if (hudi->engine) buffer_printf(&text, " for %s", engine_name(hudi->engine));
    if (hudi->engine_version) buffer_printf(&text, " %s", hudi->engine_version);
    if (hudi->scala_version) buffer_printf(&text, " and Scala %s", hudi->scala_version);
    return buffer_finish(&text, arena);
}

void hudi_add_party(Report *report, Finding *finding, const HudiSlot *at, JarPart part) {
    Arena *arena = &report->arena;
    party_add(arena, finding, at->deployment, at->slot->jar, part)->remark = hudi_describe(arena, &at->hudi);
}

void hudi_report(Report *report, Finding *finding, const Jar *jar, const Jar *other) {
    Arena *arena = &report->arena;
    Strings keys = {0};
    VEC_PUSH(arena, &keys, finding_jar_key(arena, jar));
    if (other) VEC_PUSH(arena, &keys, finding_jar_key(arena, other));
    finding_set_fingerprint(arena, finding, &keys);
    finding->deployment = arena_string(arena, finding->deployment);
    VEC_PUSH(arena, &report->findings, *finding);
}

void hudi_check(const Deployment *deployment, unsigned java_release, Report *report) {
    Arena scratch = {0};
    HudiSlots slots = hudi_slots(&scratch, deployment);
    hudi_check_engine(deployment, java_release, &slots, report);
    hudi_check_mixture(deployment, &slots, report);
    arena_free(&scratch);
}

/* The jar whose copy of Hudi's core the job gets, with its table version filled in; false if there is none. */
static bool find_writer(Arena *arena, const Deployment *deployment, HudiSlot *writer) {
    HudiSlots slots = hudi_slots(arena, deployment);
    VEC_EACH (each, &slots) {
        const HudiRelease *release = hudi_release(arena, each->hudi.version);
        if (!each->hudi.table_version && release && each->hudi.kind != HUDI_MODULE)
            each->hudi.table_version = release->table_version;
        *writer = *each;
        if (each->hudi.table_version) return true;
    }
    return false;
}

static const char *engine_label(const Deployment *deployment) {
    return deployment->engine ? engine_name(deployment->engine) : deployment->name;
}

void hudi_check_table_versions(const Inputs *inputs, Report *report) {
    if (inputs->deployments.count < 2) return;
    Arena *arena = &report->arena;
    HudiSlot oldest = {0}, newest = {0}, writer;
    VEC_EACH (deployment, &inputs->deployments) {
        if (!find_writer(arena, deployment, &writer)) continue;
        if (!oldest.slot || writer.hudi.table_version < oldest.hudi.table_version) oldest = writer;
        if (writer.hudi.table_version > newest.hudi.table_version) newest = writer;
    }
    if (!oldest.slot || !newest.slot || oldest.deployment == newest.deployment) return;
    Finding finding = {.rule = RULE_TABLE_VERSION, .severity = SEVERITY_WARNING, .deployment = ""};
    finding.message = arena_printf(arena, "%s on %s writes Hudi table version %u, but %s on %s writes version %u",
                                   oldest.slot->jar->name, engine_label(oldest.deployment), oldest.hudi.table_version,
                                   newest.slot->jar->name, engine_label(newest.deployment), newest.hudi.table_version);
    hudi_add_party(report, &finding, &oldest, PART_HOLDS);
    hudi_add_party(report, &finding, &newest, PART_HOLDS);
    HUDI_DETAIL(report, &finding,
                "If both write one table, the newer Hudi upgrades it, and the older may no longer read or write it.");
    hudi_report(report, &finding, oldest.slot->jar, newest.slot->jar);
}
