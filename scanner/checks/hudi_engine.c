/* Whether each Hudi jar suits the engine that it runs on. */
#include "base/text.h"
#include "checks/hudi_jars.h"
#include "checks/hudi_table.h"
#include "model/landmarks.h"

typedef struct {
    const Deployment *deployment;
    const char *minor; /* the engine's; or NULL */
    unsigned java_release;
    const HudiSlots *slots;
    Report *report;
    Arena *arena;
} Host;

static const char *host_name(const Host *host) {
    const Deployment *deployment = host->deployment;
    const char *version = deployment->engine_version, *scala = deployment->scala_version;
    return arena_printf(host->arena, "%s%s%s%s%s", engine_name(deployment->engine), version ? " " : "",
                        version ? version : "", scala ? " with Scala " : "", scala ? scala : "");
}

static void suggest_bundle(const Host *host, const HudiJar *hudi, Finding *finding) {
    const Deployment *deployment = host->deployment;
    if (!host->minor) return;
    const HudiRelease *own = hudi_release(host->arena, hudi->version), *release = own;
    bool supported = !own || hudi_release_supports(host->arena, own, deployment->engine, host->minor);
    if (!supported) release = hudi_release_near(host->arena, own, deployment->engine, host->minor, host->java_release);
    const char *bundle = hudi_bundle_name(host->arena, release, deployment);
    if (!bundle) return;
    if (supported)
        HUDI_DETAIL(host->report, finding, "The bundle for this engine is %s.", bundle);
    else if (release)
        HUDI_DETAIL(host->report, finding, "Hudi %s has no bundle for %s %s; the nearest release with %s is %s.",
                    own->series, engine_name(deployment->engine), host->minor, bundle, release->series);
    else
        HUDI_DETAIL(host->report, finding, "Hudi %s has no bundle for %s %s; look for %s in another release.",
                    own->series, engine_name(deployment->engine), host->minor, bundle);
}

static void add_finding(const Host *host, HudiSlot *at, Finding finding, const char *detail) {
    finding.deployment = host->deployment->name;
    hudi_add_party(host->report, &finding, at, PART_HOLDS);
    if (detail)
        HUDI_DETAIL(host->report, &finding, "%s", detail);
    else
        suggest_bundle(host, &at->hudi, &finding);
    at->is_wrong = finding.severity == SEVERITY_ERROR;
    hudi_report(host->report, &finding, at->slot->jar, NULL);
}

static void report_wrong(const Host *host, HudiSlot *at, Severity severity) {
    const char *message = arena_printf(host->arena, "%s is %s, but this is %s", at->slot->jar->name,
                                       hudi_describe(host->arena, &at->hudi), host_name(host));
    add_finding(host, at, (Finding){.rule = RULE_WRONG_BUNDLE, .severity = severity, .message = message}, NULL);
}

/* A warning, since such a pair often runs; where it cannot, link failures say so. */
static void report_unsupported(const Host *host, HudiSlot *at, const char *detail) {
    const char *message =
        arena_printf(host->arena, "%s is Hudi %s, which does not support %s %s", at->slot->jar->name, at->hudi.version,
                     engine_name(host->deployment->engine), host->deployment->engine_version);
    add_finding(host, at, (Finding){.rule = RULE_UNSUPPORTED_ENGINE, .severity = SEVERITY_WARNING, .message = message},
                detail);
}

static bool holds_engine(const Deployment *deployment, Engine engine) {
    const char *landmark = engine == ENGINE_FLINK ? LANDMARK_FLINK_RUNTIME : LANDMARK_SPARK_CORE;
    VEC_EACH (slot, &deployment->loaders.items[0].slots)
        if (strings_contain(&slot->jar->facts.landmarks, landmark)) return true;
    return false;
}

static bool differ(const char *a, const char *b) {
    return a && b && !text_equal(a, b);
}

static bool has_jar_for_host(const Host *host) {
    VEC_EACH (each, host->slots)
        if (each->hudi.engine == host->deployment->engine && text_equal(each->hudi.engine_version, host->minor))
            return true;
    return false;
}

static bool is_alone(const Host *host, const HudiSlot *at) {
    VEC_EACH (each, host->slots)
        if (each != at && each->hudi.engine == ENGINE_SPARK) return false;
    return true;
}

static void check_version(const Host *host, HudiSlot *at) {
    const Deployment *deployment = host->deployment;
    const HudiJar *hudi = &at->hudi;
    const HudiRelease *release = hudi_release(host->arena, hudi->version);
    /* A vendor's bundle may be made for an engine that Apache's release never knew. */
    bool unsupported = release && host->minor && !text_equal(hudi->engine_version, host->minor) &&
                       !hudi_release_supports(host->arena, release, deployment->engine, host->minor);
    bool other_minor = differ(hudi->engine_version, host->minor);
    const char *fault = hudi_known_fault(host->arena, hudi->version, deployment->engine, deployment->engine_version);
    /* Hudi picks its Spark adapter by the running version. Flink's API shifts little within a major version. */
    if (other_minor && (deployment->engine == ENGINE_SPARK || hudi->engine_version[0] != host->minor[0]))
        report_wrong(host, at, SEVERITY_ERROR);
    else if (unsupported && !has_jar_for_host(host))
        report_unsupported(host, at, NULL);
    else if (other_minor)
        report_wrong(host, at, SEVERITY_WARNING);
    else if (fault && hudi->engine_version)
        report_unsupported(host, at, fault);
}

static void check_jar(const Host *host, HudiSlot *at) {
    const HudiJar *hudi = &at->hudi;
    if (hudi->engine != host->deployment->engine) {
        if (hudi->engine && hudi->kind == HUDI_BUNDLE && !holds_engine(host->deployment, hudi->engine))
            report_wrong(host, at, SEVERITY_ERROR);
    } else if (differ(hudi->scala_version, host->deployment->scala_version)) {
        report_wrong(host, at, hudi->engine == ENGINE_SPARK ? SEVERITY_ERROR : SEVERITY_WARNING);
    } else if (text_equal(hudi->flavour, "utilities-slim") && is_alone(host, at)) {
        const char *message = arena_printf(host->arena, "%s needs a Hudi Spark bundle beside it", at->slot->jar->name);
        add_finding(host, at, (Finding){.rule = RULE_WRONG_BUNDLE, .severity = SEVERITY_WARNING, .message = message},
                    NULL);
    } else if (hudi->kind != HUDI_MODULE || (hudi->engine_version && !has_jar_for_host(host))) {
        check_version(host, at);
    }
}

void hudi_check_engine(const Deployment *deployment, unsigned java_release, HudiSlots *slots, Report *report) {
    if (deployment->engine != ENGINE_FLINK && deployment->engine != ENGINE_SPARK) return;
    Host host = {deployment,   version_prefix(&report->arena, deployment->engine_version, 2),
                 java_release, slots,
                 report,       &report->arena};
    VEC_EACH (each, slots) check_jar(&host, each);
}
