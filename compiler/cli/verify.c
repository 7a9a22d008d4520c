#include "verify/verify.h"
#include "check/triage.h"
#include "cli/commands.h"
#include "cli/inputs.h"
#include "output/terminal.h"

enum { DIFFERENCES_SHOWN = 20, NAMES_SHOWN = 3, LONGEST_VALUE = 60 };

/* ---- The boot that a log describes ---- */

static void default_option(invocation *call, option_id id, const char *value)
{
    if (value && !option_value(call, id))
        PUSH(call->memory, call->values[id], value);
}

static const char *build_of(const engine_log *log)
{
    /* The editor's own sections may be lost with the log's start. */
    bool has_editors_profile =
        log->profile && has_suffix(log->profile, "Editor") && !has_suffix(log->profile, "NoEditor");
    if (log->is_editor || (has_editors_profile && !log->has_start))
        return BUILD_NAMES[BUILD_EDITOR];
    if (!log->configuration)
        return NULL;
    bool is_named = same_name(log->configuration, "Test") || same_name(log->configuration, "Shipping");
    return is_named ? log->configuration : BUILD_NAMES[BUILD_DEVELOPMENT];
}

static const char *target_of(const engine_log *log)
{
    if (log->is_editor || !log->profile)
        return NULL;
    if (has_suffix(log->profile, "Server"))
        return TARGET_NAMES[TARGET_SERVER];
    return has_suffix(log->profile, "Client") ? TARGET_NAMES[TARGET_CLIENT] : NULL;
}

/* "5.4.4", or "5.4" if the engine's folder gives no patch number, or NULL. */
static const char *release_of_engine(project *opened)
{
    const char *path = opened->engine.root ? find_path(opened->run, opened->engine.root, "Build/Build.version") : NULL;
    const source *file = path ? read_source(opened->run, path, DECODE_AS_MEANT, NULL) : NULL;
    cJSON *root = file ? cJSON_Parse(file->text.start) : NULL;
    const cJSON *major = cJSON_GetObjectItem(root, "MajorVersion");
    const cJSON *minor = cJSON_GetObjectItem(root, "MinorVersion");
    const cJSON *patch = cJSON_GetObjectItem(root, "PatchVersion");
    const char *release = NULL;
    if (cJSON_IsNumber(major) && cJSON_IsNumber(minor))
        release = arena_format(opened->memory, "%d.%d", major->valueint, minor->valueint);
    if (release && cJSON_IsNumber(patch))
        release = arena_format(opened->memory, "%s.%d", release, patch->valueint);
    cJSON_Delete(root);
    return release;
}

/* Engine config changes in every patch, so this can explain every difference, and is printed ahead of them. */
static void warn_of_other_release(invocation *call, project *opened, const engine_log *log)
{
    const char *ours = log->release ? release_of_engine(opened) : NULL;
    if (!ours || same_name(ours, log->release) || same_name(ours, log->version))
        return;
    finding *found = report_about(call->diags, CODE_ASSUMED, (place){log->file, log->version_line}, "release",
                                  "this log is from Unreal %s, but the engine's folder is %s, so its config may differ",
                                  log->release, ours);
    with_cure(call->diags, found, "pass --engine with the folder of Unreal %s", log->release);
    print_remarks(call->run);
}

static project *open_logged_tree(invocation *call, const engine_log *log)
{
    default_option(call, OPT_PLATFORM, log->platform);
    default_option(call, OPT_BUILD, build_of(log));
    default_option(call, OPT_TARGET, target_of(log));
    default_option(call, OPT_LAUNCH, log->command_line);
    default_option(call, OPT_BUCKET, log->bucket);
    setup options = setup_of(call, operand(call, 1));
    options.last_dialect = log->version ? arena_format(call->memory, "ue%s", log->version) : NULL;
    project *p = open_project(call->run, &options);
    if (p)
        warn_of_other_release(call, p, log);
    bool is_exact;
    if (p && log->version && dialect_named(options.last_dialect, &is_exact) != p->dialect)
        report_about(call->diags, CODE_ASSUMED, (place){log->file, log->version_line}, "version",
                     "this log is from Unreal %s, but the config is read as %s", log->version, p->dialect->name);
    return p;
}

static void take_saved_levels(invocation *call, model *m, const engine_log *log)
{
    if (option_value(call, OPT_USER_SETTINGS))
        return;
    size_t count = adopt_logged_levels(m, log, is_editor_session(m->project));
    if (count > 0)
        report_about(call->diags, CODE_ASSUMED, (place){log->file, 0}, "levels",
                     "the saved level%s of %zu group%s came from this log, as no --user-settings was given",
                     plural(count), count, plural(count));
}

/* The editor shows itself by a section that precedes the first level. */
static bool shows_build(const engine_log *log)
{
    EACH(const logged, line, log->lines)
        if (line->kind == LOGGED_SECTION && strchr(line->name, '@'))
            return true;
    return log->is_editor || log->names_executable;
}

static device_view *logged_boot(invocation *call, const engine_log *log, guesses *guessed)
{
    guessed->build = !option_value(call, OPT_BUILD) && !shows_build(log);
    project *p = open_logged_tree(call, log);
    const char *given = option_value(call, OPT_PROFILE);
    question asked = question_of(call);
    asked.logged_at = (place){log->file, log->profile_line};
    asked.logged_profile = log->profile;
    device_view *view = p ? choose_device(source_of_project(p), &asked) : NULL;
    if (!view)
        return NULL;
    bool guesses_bucket = !option_value(call, OPT_BUCKET) && view->profile->bucket_mask;
    bool guesses_profile = !given && !log->profile && !view->profile_is_forced;
    guessed->profile = !log->has_start && (guesses_profile || guesses_bucket);
    if (!log->has_start)
        report_about(call->diags, CODE_ASSUMED, (place){log->file, 0}, "start",
                     "this log lacks the start of boot, so only the rest is compared");
    if (guesses_bucket)
        report_about(call->diags, CODE_ASSUMED, (place){log->file, 0}, "bucket",
                     "this log names no memory bucket, so this is %s", view->label.bucket);
    if (log->next_boot_line)
        report_about(call->diags, CODE_ASSUMED, (place){log->file, log->next_boot_line}, "boots",
                     "another boot starts here; only the first is compared");
    take_saved_levels(call, view->model, log);
    return start_device(view) ? view : NULL;
}

/* ---- Printing ---- */

static void add_json_verdicts(cJSON *root, const char *key, const verdict_list *verdicts)
{
    cJSON *array = json_array(root, key);
    EACH(const verdict, item, *verdicts) {
        cJSON *entry = json_object(array, NULL);
        json_text(entry, "name", item->name);
        json_text(entry, "reason", item->reason);
        cJSON *theirs = json_object(entry, "engine");
        json_text(theirs, "value", item->theirs);
        json_place(theirs, item->their_at);
        cJSON *ours = json_object(entry, "config");
        json_text(ours, "value", item->ours);
        json_text(ours, "set_by", item->set_by);
        json_text(ours, "route", item->route);
        json_place(ours, item->our_at);
    }
}

static void print_json(invocation *call, const boot_label *label, const verification *result)
{
    cJSON *root = label_json(label);
    json_count(root, "lines_compared", result->compared);
    add_json_verdicts(root, "differences", &result->verdicts[VERDICT_DIFFERS]);
    add_json_verdicts(root, "agreements", &result->verdicts[VERDICT_AGREES]);
    add_json_verdicts(root, "unproven", &result->verdicts[VERDICT_UNPROVEN]);
    json_print(call->memory, root);
}

static void print_difference(arena *memory, const verdict *item)
{
    table rows = {0};
    print_line(memory, stdout, RED, "%s: %s", item->name, item->reason);
    if (item->their_at.file)
        PUSH(memory, rows,
             (table_row){.cells = {"engine", clipped(memory, item->theirs ? item->theirs : "", LONGEST_VALUE),
                                   place_text(memory, item->their_at)},
                         .looks = {PLAIN, BOLD, DIM}});
    if (item->ours)
        PUSH(memory, rows,
             (table_row){.cells = {"config", clipped(memory, item->ours, LONGEST_VALUE),
                                   place_text(memory, item->our_at), item->set_by, item->route},
                         .looks = {PLAIN, BOLD, DIM, CYAN, PLAIN}});
    print_table(stdout, &rows, 2);
    putchar('\n');
}

static void print_agreements(arena *memory, const verdict_list *verdicts)
{
    table rows = {0};
    EACH(const verdict, item, *verdicts)
        PUSH(memory, rows,
             (table_row){.cells = {item->name, item->ours, place_text(memory, item->our_at)},
                         .looks = {PLAIN, BOLD, DIM}});
    print_line(memory, stdout, BOLD, "Agrees:");
    print_table(stdout, &rows, 2);
    putchar('\n');
}

static void print_unproven(arena *memory, const verdict_list *verdicts, bool shows_all)
{
    map names_by_reason = {0};
    name_list reasons = {0};
    EACH(const verdict, item, *verdicts) {
        name_list *names = map_get(&names_by_reason, item->reason);
        if (!names) {
            map_put(memory, &names_by_reason, item->reason, names = NEW(memory, name_list));
            PUSH(memory, reasons, item->reason);
        }
        PUSH(memory, *names, item->name);
    }
    print_line(memory, stdout, BOLD, "Cannot prove:");
    EACH(const char *, reason, reasons) {
        const name_list *names = map_get(&names_by_reason, *reason);
        print_line(memory, stdout, PLAIN, "  %4zu  %s", names->count, *reason);
        print_line(memory, stdout, DIM, "        %s",
                   join_names(memory, names, shows_all ? names->count : NAMES_SHOWN));
    }
    putchar('\n');
}

static void print_text(invocation *call, const boot_label *label, const verification *result)
{
    arena *memory = call->memory;
    bool shows_all = option_value(call, OPT_ALL) != NULL;
    const verdict_list *differences = &result->verdicts[VERDICT_DIFFERS];
    const verdict_list *agreements = &result->verdicts[VERDICT_AGREES];
    const verdict_list *unproven = &result->verdicts[VERDICT_UNPROVEN];
    for (size_t i = 0; i < differences->count && (shows_all || i < DIFFERENCES_SHOWN); i++)
        print_difference(memory, &differences->items[i]);
    if (!shows_all && differences->count > DIFFERENCES_SHOWN)
        print_line(memory, stdout, DIM, "... and %zu more; --all shows them", differences->count - DIFFERENCES_SHOWN);
    if (shows_all && agreements->count > 0)
        print_agreements(memory, agreements);
    if (unproven->count > 0)
        print_unproven(memory, unproven, shows_all);
    print_line(memory, stdout, differences->count > 0 ? RED : GREEN, "%zu difference%s; %zu agree, %zu unproven",
               differences->count, plural(differences->count), agreements->count, unproven->count);
    print_line(memory, stdout, DIM, "%zu line%s compared with %s", result->compared, plural(result->compared),
               label_text(memory, label));
}

/* ---- The command ---- */

static void refuse_empty(invocation *call, source *file)
{
    with_cure(call->diags, report(call->diags, CODE_EMPTY_INPUT, (place){file, 0}, "there is nothing to compare here"),
              "give a log that starts at boot, from a build that logs, or the file that `DumpCVars -csv` writes");
}

static const device_view *compare_dump(invocation *call, source *file, verification *result)
{
    dump_rows rows;
    project *p = read_dump(call->diags, file, &rows) ? open_tree(call, operand(call, 1)) : NULL;
    question asked = question_of(call);
    const device_view *view = p ? boot_device(source_of_project(p), &asked) : NULL;
    if (view)
        *result = verify_dump(view->trace, file, &rows);
    return view;
}

static const device_view *compare_log(invocation *call, source *file, verification *result)
{
    engine_log log = read_log(call->memory, file);
    if (log.lines.count == 0) {
        refuse_empty(call, file);
        return NULL;
    }
    guesses guessed = {0};
    const device_view *view = logged_boot(call, &log, &guessed);
    if (view)
        *result = verify_log(view->trace, &log, guessed);
    return view;
}

/* The log of a crash can end in NULs, and what precedes them is still good. */
static source *read_evidence(invocation *call)
{
    decoded how;
    source *file = read_source(call->run, operand(call, 0), DECODE_AS_MEANT, &how);
    if (!file || !how.lost_text)
        return file;
    if (is_dump(file)) {
        report(call->diags, CODE_BAD_INPUT, (place){file, 0}, "this dump is damaged: it holds a NUL byte");
        return NULL;
    }
    report_about(call->diags, CODE_ASSUMED, (place){file, 0}, "text", "this is read only up to its first NUL byte");
    return file;
}

static exit_code run_verify(invocation *call)
{
    verification result = {0};
    source *file = read_evidence(call);
    const device_view *view = file ? (is_dump(file) ? compare_dump : compare_log)(call, file, &result) : NULL;
    if (view && result.compared == 0)
        refuse_empty(call, file);
    if (!view || has_errors(call->run) || call->diags->cannot_run) {
        call->diags->cannot_run = true;
        return EXIT_CANNOT_RUN;
    }
    (call->format == FORMAT_JSON ? print_json : print_text)(call, &view->label, &result);
    return result.verdicts[VERDICT_DIFFERS].count > 0 ? EXIT_FOUND_FAULT : EXIT_FINE;
}

const command VERIFY_COMMAND = {
    .name = "verify",
    .operands = "LOG [SOURCE]",
    .summary = "compare the prediction with a real engine's log or cvar dump",
    .details = "LOG is a boot log, logcat output or the CSV of DumpCVars. A log supplies the version, platform, build, "
               "profile, bucket and launch switches, unless options name them. Exits with 1 if anything differs.",
    .example = "cvarc verify Saved/Logs/MyGame.log MyGame --engine UE_5.4/Engine",
    .fewest_operands = 1,
    .most_operands = 2,
    .options = {TAKES_TREE_OPTIONS, TAKES(PROFILE), TAKES(BUCKET), TAKES(USER_SETTINGS), TAKES(ALL)},
    .formats = {PRINTS(JSON)},
    .run = run_verify,
};
