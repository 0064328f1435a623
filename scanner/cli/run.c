#include "cli/run.h"

#include "base/escape.h"
#include "base/files.h"
#include "base/output.h"
#include "cli/terminal.h"
#include "commands/diff.h"
#include "commands/links.h"
#include "scan.h"

typedef struct {
    const Arguments *arguments;
    ScanOptions options;
    Progress progress;
    Arena arena;
    Error *error;
} Run;

/* Writes one command's result to one destination. */
typedef bool Saver(const void *result, Destination to, const RenderOptions *options, Error *error);

static Verbosity verbosity(const Arguments *arguments) {
    return arguments->quiet ? VERBOSITY_QUIET : arguments->verbose ? VERBOSITY_VERBOSE : VERBOSITY_NORMAL;
}

/* One destination's failure does not keep the others from being written. A reader that has left is no failure. */
static Status deliver(Run *run, Saver *save, const void *result, bool fails) {
    const Arguments *arguments = run->arguments;
    RenderOptions options = {.fail_on = (FailOn)arguments->fail_on,
                             .verbosity = verbosity(arguments),
                             .linked_stylesheet = arguments->linked_stylesheet,
                             .anchor = arguments->anchor,
                             .directory = path_absolute(&run->arena, ".")};
    Status status = fails ? STATUS_FAILED : STATUS_PASSED;
    progress_erase(&run->progress);
    VEC_EACH (to, &arguments->destinations) {
        Error error;
        options.color = terminal_wants_color((ColorChoice)arguments->color, to->path);
        if (save(result, *to, &options, &error) || (!to->path && terminal_pipe_is_closed())) continue;
        if (status == STATUS_TROUBLE) terminal_say("error", run->error->message);
        *run->error = error;
        status = STATUS_TROUBLE;
    }
    return status;
}

static void say_notices(const Run *run, const Strings *notices) {
    if (!run->arguments->quiet)
        VEC_EACH (notice, notices) terminal_say("note", *notice);
}

static bool save_report(const void *report, Destination to, const RenderOptions *options, Error *error) {
    return report_save(report, to.format, options, to.path, error);
}

static Status run_scan(Run *run) {
    const Arguments *arguments = run->arguments;
    Report report = {0};
    Status status = STATUS_TROUBLE;
    Policy *policy = policy_load(&arguments->policy, run->error);
    if (policy && scan_run(&run->options, &report, run->error) && policy_apply(policy, &report, run->error))
        status = deliver(run, save_report, &report, report_fails(&report, (FailOn)arguments->fail_on));
    policy_free(policy);
    report_free(&report);
    return status;
}

static void write_link_row(const LinkRow *row, FILE *out) {
    Arena scratch = {0};
    fprintf(out, "%s\t", row->kind);
    escape_write(out, ESCAPE_TERMINAL, row->class_name);
    Strings columns = strings_split(&scratch, row->detail, "\t");
    VEC_EACH (column, &columns) {
        fputc('\t', out);
        escape_write(out, ESCAPE_TERMINAL, *column);
    }
    fputc('\n', out);
    arena_free(&scratch);
}

static bool save_links(const void *result, Destination to, const RenderOptions *options, Error *error) {
    (void)options;
    const Links *links = result;
    Output output;
    if (!output_open(&output, to.path, error)) return false;
    VEC_EACH (table, &links->tables) {
        if (links->tables.count > 1) {
            fputs("# ", output.stream);
            escape_write(output.stream, ESCAPE_TERMINAL, table->deployment);
            fputc('\n', output.stream);
        }
        VEC_EACH (row, &table->rows) write_link_row(row, output.stream);
    }
    return output_close(&output, error);
}

static Status run_links(Run *run) {
    Links links = {0};
    Status status = STATUS_TROUBLE;
    if (links_run(&run->options, &links, run->error)) {
        status = deliver(run, save_links, &links, false);
        say_notices(run, &links.notices);
    }
    arena_free(&links.arena);
    return status;
}

static bool save_diff(const void *diff, Destination to, const RenderOptions *options, Error *error) {
    return diff_save(diff, to.format, options, to.path, error);
}

static Status run_diff(Run *run) {
    const char *const *paths = run->arguments->subjects.items;
    Diff diff = {0};
    Status status = STATUS_TROUBLE;
    if (diff_run(paths[0], paths[1], &diff, run->error))
        status = deliver(run, save_diff, &diff, diff_fails(&diff, (FailOn)run->arguments->fail_on));
    diff_free(&diff);
    return status;
}

Status run_command(const Arguments *arguments, Error *error) {
    static Status (*const runners[COMMAND_COUNT])(Run *) = {
        [COMMAND_SCAN] = run_scan,
        [COMMAND_LINKS] = run_links,
        [COMMAND_DIFF] = run_diff,
    };
    Run run = {.arguments = arguments, .options = arguments->scan, .error = error};
    if (!arguments->quiet) progress_attach(&run.progress, &run.options);
    Status status = runners[arguments->command](&run);
    progress_erase(&run.progress);
    arena_free(&run.arena);
    return status;
}
