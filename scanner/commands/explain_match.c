#include "commands/explain_match.h"

#include "base/hash.h"
#include "base/text.h"

/* How much each agreement between an error and a failure counts. */
enum { FITS_KIND = 1, FITS_FRAME = 2, FITS_OTHER_END = 4, FITS_OWNER = 8 };

/* Names as hashes, since every error is held against every failure. 0 where there is none. */
typedef struct {
    uint64_t owner, member, other, frame;
} Names;

typedef struct {
    Match match;
    Names names; /* `other` is the caller */
    const char *descriptor;
} Candidate;

typedef VEC(Candidate) Candidates;

static uint64_t name_hash(const char *name, const char *ends) {
    return name ? hash_bytes(name, strcspn(name, ends)) : 0;
}

static Candidates list_failures(const Report *report) {
    Candidates candidates = {0};
    VEC_EACH (finding, &report->findings) {
        VEC_EACH (failure, &finding->failures) {
            const char *member = strchr(failure->symbol, '#'), *colon = member ? strchr(member, ':') : NULL;
            Names names = {name_hash(failure->symbol, "#"), name_hash(member ? member + 1 : NULL, ":"),
                           name_hash(failure->caller, ""), 0};
            VEC_PUSH(NULL, &candidates, (Candidate){{finding, failure}, names, colon ? colon + 1 : ""});
        }
    }
    return candidates;
}

/* JDKs differ over which of these two a change to `final` is, and a lost subtype shows as either, or as a bad cast. */
static bool is_hierarchy_error(const char *kind) {
    return text_equal(kind, "VerifyError") || text_equal(kind, "IncompatibleClassChangeError");
}

static bool kind_fits(const Wording *wording, const ReportedFailure *failure) {
    const char *kind = failure->kind;
    switch (wording->symptom) {
    case SYMPTOM_NO_MEMBER: return text_starts(kind, wording_is_of_field(wording) ? "NoSuchField" : "NoSuchMethod");
    case SYMPTOM_NO_CLASS: return text_equal(kind, "NoClassDefFoundError") || text_starts(kind, "ClassNotFound");
    case SYMPTOM_INCOMPATIBLE:
        if (text_equal(wording->type, "AbstractMethodError") && wording->member && is_hierarchy_error(kind))
            return true;
        return text_equal(kind, wording->type) || (is_hierarchy_error(wording->type) && is_hierarchy_error(kind));
    case SYMPTOM_CAST: return text_equal(kind, "ClassCastException") || is_hierarchy_error(kind);
    case SYMPTOM_NOT_INITIALIZED: return !failure->method || text_equal(failure->method, "<clinit>");
    case SYMPTOM_BROKEN_PROVIDER: return !failure->method || failure->method[0] == '<';
    case SYMPTOM_NO_PROVIDER:
    case SYMPTOM_MANY_PROVIDERS: return false;
    default: return text_equal(kind, wording->type);
    }
}

/* A missing member or class is named just as the caller wrote it. Other errors name the class that the reference
 * resolved to, or either end of it, or nothing at all. */
static unsigned score_names(const Wording *wording, Names error, Names failure) {
    bool owner = error.owner == failure.owner, frame = error.frame == failure.other;
    bool other_end = error.other == failure.other || error.owner == failure.other || error.other == failure.owner;
    unsigned score = FITS_KIND + FITS_OWNER * owner + FITS_OTHER_END * other_end + FITS_FRAME * frame;
    switch (wording->symptom) {
    case SYMPTOM_NO_MEMBER: return (error.owner ? owner : frame || !error.frame) ? score : 0;
    case SYMPTOM_NO_CLASS:
    case SYMPTOM_TOO_NEW: return owner ? score : 0;
    case SYMPTOM_CAST: return error.other == failure.owner ? score : 0;
    case SYMPTOM_NOT_INITIALIZED: return error.owner == failure.other ? score : 0;
    case SYMPTOM_BROKEN_PROVIDER: return error.other == failure.other ? score : 0;
    case SYMPTOM_LOADERS: return owner || frame ? score : 0;
    default: break;
    }
    if (error.member && error.member == failure.member && frame) return score;
    return owner || other_end || (!error.owner && !error.other && (frame || !failure.member)) ? score : 0;
}

static unsigned score(const Wording *wording, Names names, const Candidate *candidate) {
    if (names.member && candidate->names.member && names.member != candidate->names.member) return 0;
    unsigned points = score_names(wording, names, candidate->names);
    if (!points || !kind_fits(wording, candidate->match.failure)) return 0;
    bool other_overload =
        wording->descriptor && candidate->names.member && !text_starts(candidate->descriptor, wording->descriptor);
    return other_overload ? 0 : points;
}

static Matches match_failures(Arena *arena, const LogError *error, const Candidates *candidates) {
    const Wording *wording = &error->wording;
    Names names = {name_hash(wording->owner, ""), name_hash(wording->member, ""), name_hash(wording->other, ""),
                   name_hash(error->caller, "")};
    Matches best = {0};
    unsigned most = FITS_KIND;
    VEC_EACH (candidate, candidates) {
        unsigned points = score(wording, names, candidate);
        if (points < most) continue;
        if (points > most) best.count = 0;
        most = points;
        if (!best.count || VEC_LAST(&best)->finding != candidate->match.finding)
            VEC_PUSH(arena, &best, candidate->match);
    }
    /* Where the error's name is all there is to go on, a library's own dormant flaws are no answer. */
    while (most == FITS_KIND && best.count && VEC_LAST(&best)->finding->severity == SEVERITY_NOTE) best.count--;
    return best;
}

static bool mentions(const Finding *finding, const char *text) {
    VEC_EACH (detail, &finding->details)
        if (strstr(*detail, text)) return true;
    return strstr(finding->message, text);
}

static bool is_about(const Finding *finding, const char *class_name) {
    return class_name && (strings_contain(&finding->classes, class_name) || mentions(finding, class_name));
}

/* Some causes fail no reference, so only the finding's rule and what it names can tell. */
static bool finding_fits(const Wording *wording, const char *quoted_identifier, const Finding *finding) {
    bool identified = quoted_identifier ? mentions(finding, quoted_identifier) : is_about(finding, wording->owner);
    Rule rule = finding->rule;
    switch (wording->symptom) {
    case SYMPTOM_MANY_PROVIDERS:
        return rule == RULE_AMBIGUOUS_PROVIDER && (identified || is_about(finding, wording->other));
    case SYMPTOM_NO_PROVIDER: return (rule == RULE_LOST_PROVIDER || rule == RULE_BROKEN_PROVIDER) && identified;
    case SYMPTOM_BROKEN_PROVIDER:
        return rule == RULE_BROKEN_PROVIDER && is_about(finding, wording->other ? wording->other : wording->owner);
    case SYMPTOM_CAST:
    case SYMPTOM_LOADERS: return rule == RULE_LOADER_SPLIT && is_about(finding, wording->owner);
    case SYMPTOM_TOO_NEW: return rule == RULE_CLASS_VERSION && is_about(finding, wording->owner);
    case SYMPTOM_MALFORMED: return rule == RULE_DAMAGED_JAR && is_about(finding, wording->owner);
    case SYMPTOM_SECURITY:
        if (!wording->owner && !wording->other) return rule == RULE_DAMAGED_JAR && mentions(finding, ".SF");
        return rule == RULE_PACKAGE_CLASH && (is_about(finding, wording->owner) || is_about(finding, wording->other));
    default: return false;
    }
}

static Matches match_findings(Arena *arena, const Wording *wording, const Report *report) {
    const char *quoted = wording->identifier ? arena_printf(arena, "'%s'", wording->identifier) : NULL;
    Matches matches = {0};
    VEC_EACH (finding, &report->findings)
        if (finding_fits(wording, quoted, finding)) VEC_PUSH(arena, &matches, (Match){finding, NULL});
    return matches;
}

Matches *explain_match(Arena *arena, const Log *log, const Report *report) {
    Matches *matches = ARENA_NEW(arena, Matches, log->errors.count);
    Candidates candidates = list_failures(report);
    for (size_t i = 0; i < log->errors.count; i++) {
        matches[i] = match_failures(arena, &log->errors.items[i], &candidates);
        if (!matches[i].count) matches[i] = match_findings(arena, &log->errors.items[i].wording, report);
    }
    VEC_FREE(&candidates);
    return matches;
}
