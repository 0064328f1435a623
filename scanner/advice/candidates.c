#include "advice/candidates.h"

#include "advice/substitutes.h"
#include "base/text.h"
#include "checks/hudi.h"
#include "model/libraries.h"

/* A jar that hides more libraries than could be put before it by hand is better taken out. */
enum { MOST_SINGLE_REMOVALS = 4, MOST_REORDERED = 3 };

typedef struct {
    Arena *arena;
    const Trial *trial;
    const Deployment *deployment;
    const Ailment *ailment;
    const Symptom *top; /* NULL without link failures */
    Jars parties;       /* the one at fault first */
    Candidates candidates;
} Proposal;

bool candidate_only_removes(const Changes *changes) {
    VEC_EACH (change, changes)
        if (change->action != ACTION_REMOVE) return false;
    return true;
}

static Proposal proposal_for(Arena *arena, const Trial *trial, const Ailment *ailment) {
    Proposal proposal = {
        arena, trial, &trial->deployment, ailment, ailment->syndrome ? ailment->syndrome->symptoms.items[0] : NULL,
        {0},   {0}};
    Jars jars = deployment_jars(arena, &trial->deployment);
    VEC_EACH (party, &ailment->finding->parties)
        VEC_EACH (jar, &jars)
            if (text_equal((*jar)->path, party->jar) && (party->part != PART_CALLS || proposal.parties.count == 0))
                VEC_PUSH(arena, &proposal.parties, *jar);
    return proposal;
}

static void propose_all(Proposal *proposal, Changes changes, bool obvious) {
    if (changes.count) VEC_PUSH(proposal->arena, &proposal->candidates, (Candidate){changes, obvious});
}

static void propose(Proposal *proposal, Change change, bool obvious) {
    Changes changes = {0};
    VEC_PUSH(proposal->arena, &changes, change);
    propose_all(proposal, changes, obvious);
}

static bool is_job(const Proposal *proposal, const Jar *jar) {
    const JobJar *job = entries_job_in(&proposal->trial->diagnosis->patient->entries, jar);
    return job && (job->is_known || job->packages.count);
}

/* A bundle is redundant beside another that serves the engine at least as well. */
static bool is_the_hudi(const Proposal *proposal, const Jar *jar) {
    HudiJar hudi, other;
    if (!hudi_identify(proposal->arena, jar, &hudi)) return false;
    if (proposal->ailment->finding->rule == RULE_WRONG_BUNDLE) return false;
    Jars jars = deployment_jars(proposal->arena, proposal->deployment);
    VEC_EACH (each, &jars) {
        if (*each == jar || !hudi_identify(proposal->arena, *each, &other) || other.kind == HUDI_MODULE) continue;
        if (other.engine == proposal->deployment->engine || other.engine == hudi.engine || hudi.engine == ENGINE_NONE)
            return false;
    }
    return true;
}

static bool may_remove(const Proposal *proposal, const Jar *jar) {
    const Slot *slot = deployment_find(proposal->deployment, jar, NULL);
    return slot && !slot->is_engine && !jar->outer && !is_job(proposal, jar) && !is_the_hudi(proposal, jar);
}

/* Removing the copy that another jar needs is no fix that anyone would try. */
static bool is_needed_by_others(const Proposal *proposal, const Jar *jar) {
    if (!proposal->top || proposal->top->cause.rule != RULE_SHADOWED_CLASS) return false;
    VEC_EACH (each, &proposal->ailment->syndrome->symptoms) {
        const Cause *cause = &(*each)->cause;
        if (cause->other == jar && world_jar((*each)->diagnosis->world, cause->user) != jar) return true;
    }
    return false;
}

static void propose_each_removal(Proposal *proposal) {
    size_t considered = 0;
    VEC_EACH (jar, &proposal->parties)
        if (considered++ < MOST_SINGLE_REMOVALS && may_remove(proposal, *jar) && !is_needed_by_others(proposal, *jar))
            propose(proposal, (Change){.action = ACTION_REMOVE, .jar = *jar}, true);
}

/* The jars whose copies the errors need, those of the most telling first. */
static Jars needed_jars(const Proposal *proposal) {
    Jars needed = {0};
    VEC_EACH (symptom, &proposal->ailment->syndrome->symptoms)
        if ((*symptom)->severity == SEVERITY_ERROR && !jars_contain(&needed, (*symptom)->cause.other))
            VEC_PUSH(proposal->arena, &needed, (*symptom)->cause.other);
    return needed;
}

static uint32_t loader_of(const Proposal *proposal, const Jar *jar) {
    uint32_t loader = 0;
    deployment_find(proposal->deployment, jar, &loader);
    return loader;
}

static void propose_reordering(Proposal *proposal, bool whole_branch) {
    const Jar *culprit = proposal->top->cause.culprit;
    Jars needed = needed_jars(proposal);
    Changes changes = {0};
    VEC_EACH (jar, &needed)
        if (loader_of(proposal, *jar) == loader_of(proposal, culprit))
            VEC_PUSH(proposal->arena, &changes,
                     (Change){.action = ACTION_REORDER, .jar = *jar, .before = culprit, .whole_branch = whole_branch});
    if (changes.count <= MOST_REORDERED) propose_all(proposal, changes, true);
}

static const char *contested_package(const Proposal *proposal) {
    const char *name = proposal->top->diagnosis->world->catalog->names.items[proposal->top->cause.name].text;
    size_t length = library_vendor_length(name);
    return text_swapped(proposal->arena, arena_substring(proposal->arena, name, length ? length : strlen(name)), '/',
                        '.');
}

/* Flink loads these from plugins/, each in a loader of its own. */
static bool can_be_plugin(const Jar *jar) {
    return jar_service(jar, "org.apache.flink.core.fs.FileSystemFactory") ||
           jar_service(jar, "org.apache.flink.metrics.reporter.MetricReporterFactory");
}

static void propose_other_loaders(Proposal *proposal) {
    const Cause *cause = &proposal->top->cause;
    if (proposal->deployment->engine == ENGINE_FLINK && can_be_plugin(cause->culprit))
        propose(proposal, (Change){.action = ACTION_MOVE, .jar = cause->culprit, .loader = NONE}, false);
    uint32_t user = deployment_job_loader(proposal->deployment);
    if (user == 0 || !cause->other) return;
    bool child_first = proposal->deployment->loaders.items[user].delegation == DELEGATE_CHILD_FIRST;
    if (loader_of(proposal, cause->culprit) != loader_of(proposal, cause->other)) {
        if (child_first)
            propose(proposal,
                    (Change){.action = ACTION_CONFIGURE,
                             .jar = cause->culprit,
                             .loader = user,
                             .prefix = contested_package(proposal)},
                    false);
        propose(proposal,
                (Change){.action = ACTION_CONFIGURE,
                         .jar = cause->culprit,
                         .loader = user,
                         .delegation = child_first ? DELEGATE_PARENT_FIRST : DELEGATE_CHILD_FIRST},
                true);
    }
    const Jar *pair[] = {cause->other, cause->culprit};
    for (size_t i = 0; i < COUNT_OF(pair); i++) {
        const Slot *slot = deployment_find(proposal->deployment, pair[i], NULL);
        if (slot && !slot->is_engine && !pair[i]->outer && !is_job(proposal, pair[i]))
            propose(
                proposal,
                (Change){.action = ACTION_MOVE, .jar = pair[i], .loader = loader_of(proposal, pair[i]) == 0 ? user : 0},
                false);
    }
}

static void propose_substitutes(Proposal *proposal, const Jar *jar) {
    const Slot *slot = deployment_find(proposal->deployment, jar, NULL);
    if (!slot || slot->is_engine || is_job(proposal, jar)) return;
    Jars substitutes = substitutes_for(proposal->arena, proposal->trial, jar, proposal->top);
    VEC_EACH (other, &substitutes)
        propose(proposal, (Change){.action = ACTION_REPLACE, .jar = jar, .other = *other}, false);
}

static void propose_additions(Proposal *proposal, const char *dotted_class, const Jar *user) {
    Jars holders = substitutes_holding(proposal->arena, proposal->trial, dotted_class);
    /* An install's own folder serves the job too, and a script can put a jar there. */
    uint32_t loader =
        loader_of(proposal, user) == deployment_job_loader(proposal->deployment) ? 0 : loader_of(proposal, user);
    VEC_EACH (other, &holders)
        propose(proposal, (Change){.action = ACTION_ADD, .other = *other, .loader = loader}, false);
}

static void propose_for_link_failures(Proposal *proposal) {
    const Cause *cause = &proposal->top->cause;
    const World *world = proposal->top->diagnosis->world;
    switch (cause->rule) {
    case RULE_SHADOWED_CLASS:
        propose_each_removal(proposal);
        if (proposal->deployment->project) propose_reordering(proposal, true);
        propose_reordering(proposal, false);
        propose_other_loaders(proposal);
        break;
    case RULE_LOADER_SPLIT:
    case RULE_PACKAGE_CLASH:
        propose_each_removal(proposal);
        propose_other_loaders(proposal);
        break;
    default: break;
    }
    propose_substitutes(proposal, cause->culprit);
    if (cause->rule == RULE_VERSION_SKEW) propose_substitutes(proposal, cause->other);
    if (cause->rule != RULE_SHADOWED_CLASS && failure_missing_class(world, proposal->top->failure) != NONE)
        propose_additions(proposal, catalog_dotted(proposal->arena, world->catalog, cause->name),
                          world_jar(world, cause->user));
}

Candidates candidates_for(Arena *arena, const Trial *trial, const Ailment *ailment) {
    Proposal proposal = proposal_for(arena, trial, ailment);
    if (proposal.top) {
        propose_for_link_failures(&proposal);
    } else if (proposal.parties.count) {
        const Finding *finding = ailment->finding;
        /* The JVM has dropped a damaged jar already; removing it would only hide the finding. */
        if (finding->rule != RULE_DAMAGED_JAR) propose_each_removal(&proposal);
        if (finding->rule == RULE_BROKEN_PROVIDER)
            propose_additions(&proposal, finding->classes.items[0], proposal.parties.items[0]);
        propose_substitutes(&proposal, proposal.parties.items[0]);
    }
    return proposal.candidates;
}

Candidates candidates_out_of_reach(Arena *arena, const Trial *trial, const Ailment *ailment) {
    Proposal proposal = proposal_for(arena, trial, ailment);
    if (proposal.parties.count == 0) return proposal.candidates;
    Rule rule = ailment->finding->rule;
    VEC_EACH (jar, &proposal.parties) {
        Change change = {.action = ACTION_REPLACE, .jar = *jar};
        bool at_fault =
            jar == proposal.parties.items || (rule == RULE_SHADOWED_CLASS && *jar != proposal.top->cause.other);
        if (at_fault && substitute_to_fetch(arena, trial, *jar, rule, &change.wanted))
            propose(&proposal, change, false);
    }
    if ((rule == RULE_SHADOWED_CLASS || rule == RULE_LOADER_SPLIT) && proposal.top->cause.other) {
        const Cause *cause = &proposal.top->cause;
        char *package = (char *)contested_package(&proposal);
        if (text_ends(package, ".")) package[strlen(package) - 1] = '\0';
        propose(&proposal,
                (Change){.action = ACTION_REBUILD,
                         .jar = is_job(&proposal, cause->culprit) ? cause->culprit : cause->other,
                         .package = package},
                false);
    }
    return proposal.candidates;
}
