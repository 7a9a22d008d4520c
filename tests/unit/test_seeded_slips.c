/* Plants everyday slips, one at a time, on lines drawn at random from the demo and from real projects, and counts those
 * that `check` finds at the right line. It must also leave the names that real engines register alone. */
#include "base/file_system.h"
#include "check/check.h"
#include "support.h"

enum {
    PLANTS_PER_TREE = 2,
    PLANTS_IN_DEMO = 6,
    LEAST_PERCENT_OF_PROVABLE = 95,
    LEAST_PERCENT_OF_ALL = 92,
    MOST_REAL_NAMES_DOUBTED = 10
};

static const char *corpus_folder, *demo_folder;

/* The kinds of line that a slip can be made in. Each has a name, and the first two have a number for a value. */
typedef enum site_kind {
    IN_LIST,
    IN_SECTION,
    IN_PROFILE_HEADER,
    IN_LEVEL_HEADER,
    IN_PARENT,
    IN_RULE,
    SITE_KINDS
} site_kind;

/* In `becomes`, $< and $> are the line before and after the name, and $V is the value. $N is the name, and $D, $S, $T
 * and $W are the name with a letter dropped, swapped, typed twice or wrong. The slip is in the first line. */
typedef struct slip_kind {
    const char *name;
    const char *becomes;
    site_kind site;
    bool is_fine_in_native;
} slip_kind;

static const slip_kind KINDS[] = {
    {"a cvar lacks a letter", "$<$D$>", IN_LIST, false},
    {"a cvar has two letters swapped", "$<$S$>", IN_SECTION, false},
    {"a cvar has a letter twice", "$<$T$>", IN_SECTION, false},
    {"a cvar has a wrong letter", "$<$W$>", IN_LIST, false},
    {"a word for a number", "$<$N=high", IN_SECTION, false},
    {"a letter for a digit", "$<$N=1O24", IN_LIST, false},
    {"a decimal comma", "$<$N=0,75", IN_LIST, false},
    {"a misspelt True", "$<$N=Ture", IN_SECTION, false},
    {"a hash comment", "$<$N=True # why", IN_SECTION, true},
    {"a semicolon comment", "$<$N=True ; why", IN_LIST, true},
    {"a colon for the equals sign", "$<$N:$V", IN_LIST, false},
    {"a console command", "$<$N $V", IN_SECTION, false},
    {"two equals signs", "$<$N==$V", IN_SECTION, false},
    {"spaces in an entry", "$<$N = $V", IN_LIST, true},
    {"a list's entry in a section", "+CVars=$N=$V", IN_SECTION, false},
    {"a section's entry in a profile", "$N=$V", IN_LIST, false},
    {"a misspelt CVars", "+CVar=$N=$V", IN_LIST, false},
    {"a no-break indent", NO_BREAK_SPACE "$<$N$>", IN_LIST, false},
    {"a zero-width space", "$<$N\342\200\213$>", IN_SECTION, false},
    {"a dash for a minus", "$<$N=\342\200\2231", IN_SECTION, false},
    {"a mark in mid-file", "\357\273\277$<$N$>", IN_PROFILE_HEADER, false},
    {"git's conflict", "<<<<<<< HEAD\n$<$N$>\n=======\n>>>>>>> topic", IN_LIST, false},
    {"Perforce's conflict", ">>>> ORIGINAL //a#1\n==== THEIRS //a#2\n$<$N$>\n==== YOURS //b\n<<<<", IN_SECTION, false},
    {"a profile has two letters swapped", "$<$S$>", IN_PROFILE_HEADER, false},
    {"a profile lacks a letter", "$<$D$>", IN_PROFILE_HEADER, false},
    {"a profile lacks its suffix", "[$N]", IN_PROFILE_HEADER, false},
    {"a header lacks its bracket", "$N$>", IN_LEVEL_HEADER, false},
    {"a misspelt group", "$<$D$>", IN_LEVEL_HEADER, false},
    {"a misspelt parent", "$<$T$>", IN_PARENT, false},
    {"a misspelt BaseProfileName", "BaseProfile=$N", IN_PARENT, false},
    {"a rule's profile is misspelt", "$<$S$>", IN_RULE, false},
};

typedef struct site {
    place at;
    const char *name, *value;
    const char *platform_name; /* The first that reads the line. */
} site;

typedef struct planted_tree {
    session run;
    setup setup;
    map seen;
    VECTOR(site) sites[SITE_KINDS];
} planted_tree;

/* A slip in a name or a number can be proved only where the tree has that name on other lines. */
typedef struct tally {
    size_t planted, found;
    size_t provable, provable_found;
} tally;

static void add_site(planted_tree *host, site_kind kind, site made)
{
    arena *memory = &host->run.arena;
    /* A byte-order mark on the first line would be no slip. */
    if (!is_in_project(made.at) || made.at.line <= 1 || strlen(made.name) < strlen("IOS") ||
        map_insert(memory, &host->seen, cvc_slice_of(place_text(memory, made.at)))->number++ > 0)
        return;
    if (strstr(arena_copy(memory, source_line(memory, made.at)), made.name))
        PUSH(memory, host->sites[kind], made);
}

static bool collect_sites(void *user, const model *built)
{
    planted_tree *host = user;
    const char *platform_name = built->platform->name;
    EACH(setting_list *const, list, built->lists) {
        if ((*list)->route == ROUTE_LEVEL && (*list)->section && (*list)->count > 0)
            add_site(host, IN_LEVEL_HEADER,
                     (site){section_place((*list)->section), (*list)->group->name, "", platform_name});
        EACH(const setting, item, **list)
            if (strchr(item->cvar->name, '.') && cvc_value_fits(cvc_slice_of(item->value->text), CVC_TYPE_FLOAT))
                add_site(host, is_profile_list(*list) ? IN_LIST : IN_SECTION,
                         (site){item->at, item->cvar->name, item->value->text, platform_name});
    }
    EACH(profile *const, item, built->platform_profiles) {
        if ((*item)->own[PLAIN_LIST].count > 0 && is_in_project(LAST((*item)->own[PLAIN_LIST]).at))
            add_site(host, IN_PROFILE_HEADER, (site){(*item)->at, (*item)->name, "", platform_name});
        if ((*item)->parent)
            add_site(host, IN_PARENT, (site){(*item)->parent_at, (*item)->parent_name, "", platform_name});
    }
    EACH(const rule, item, built->rules)
        if (item->profile_name)
            add_site(host, IN_RULE, (site){item->at, item->profile_name, "", platform_name});
    return true;
}

static bool is_letter(char character)
{
    return cvc_text_lower(character) >= 'a' && cvc_text_lower(character) <= 'z';
}

/* At a letter that another, different letter follows. The name is returned unchanged if it has none. */
static void add_mistyped(buffer *out, const char *name, char how, uint64_t *seed)
{
    size_t length = strlen(name);
    size_t at = random_below(seed, length);
    for (size_t tries = 0; tries < length; tries++, at = (at + 1) % length) {
        if (!is_letter(name[at]) || !is_letter(name[at + 1]) ||
            cvc_text_lower(name[at]) == cvc_text_lower(name[at + 1]))
            continue;
        buffer_add(out, cvc_slice_at(name, at));
        if (how == 'S')
            buffer_add_format(out, "%c%c", name[at + 1], name[at]);
        else if (how == 'T')
            buffer_add_format(out, "%c%c%c", name[at], name[at], name[at + 1]);
        else if (how == 'W')
            buffer_add_format(out, "%c%c", name[at] + (cvc_text_lower(name[at]) == 'z' ? -1 : 1), name[at + 1]);
        else
            buffer_add_char(out, name[at + 1]);
        buffer_add_text(out, name + at + 2);
        return;
    }
    buffer_add_text(out, name);
}

static const char *slipped_line(arena *memory, const slip_kind *kind, const site *where, uint64_t *seed)
{
    const char *line = arena_copy(memory, source_line(memory, where->at));
    const char *name = strstr(line, where->name);
    buffer out = {.memory = memory};
    for (const char *at = kind->becomes; *at; at++) {
        if (*at != '$')
            buffer_add_char(&out, *at);
        else if (*++at == '<')
            buffer_add(&out, cvc_slice_at(line, (size_t)(name - line)));
        else if (*at == '>')
            buffer_add_text(&out, name + strlen(where->name));
        else if (*at == 'N' || *at == 'V')
            buffer_add_text(&out, *at == 'N' ? where->name : where->value);
        else
            add_mistyped(&out, where->name, *at, seed);
    }
    return buffer_text(&out);
}

static bool warns_at(const triage *findings, place at)
{
    EACH(finding *const, item, findings->unexcused)
        if ((*item)->severity <= SEVERITY_WARNING && (*item)->at.line == at.line && (*item)->at.file &&
            strcmp((*item)->at.file->path, at.file->path) == 0)
            return true;
    return false;
}

static bool finds(planted_tree *host, const site *where, const char *line)
{
    session run;
    session_start(&run);
    text_span old = line_span(&host->run.arena, where->at);
    const char *text = where->at.file->text.start;
    memory_file changed = {where->at.file->path, cvc_slice_of(arena_format(&run.arena, "%.*s%s%s", (int)old.start, text,
                                                                           line, text + old.end))};
    memory_files laid_over = {&changed, 1, &DISK};
    file_system files = file_system_of(&laid_over);
    run.files = &files;
    check_options options = {0};
    PUSH(&run.arena, options.platforms, where->platform_name);
    check_result result = check_project(&run, &host->setup, &options);
    bool is_found = warns_at(&result.findings, where->at);
    session_end(&run);
    return is_found;
}

/* By the text alone: one line of the engine's has the name, or two more of the project's. */
static bool is_named_elsewhere(const planted_tree *host, const char *name)
{
    size_t weight = 0;
    EACH(source *const, file, host->run.sources) {
        const char *text = (*file)->text.start;
        for (const char *at = text; (at = strstr(at, name)) != NULL; at++) {
            bool starts_name = at > text && strchr("\n=[\"", at[-1]);
            if (starts_name && strchr("\r\n= \"", at[strlen(name)]))
                weight += (*file)->is_engine ? 2 : 1;
        }
    }
    return weight > 2;
}

static bool needs_other_lines(const slip_kind *kind)
{
    static const char *const marks[] = {"$D", "$S", "$T", "$W", "=high"};
    for (size_t i = 0; kind->site <= IN_PROFILE_HEADER && i < COUNT_OF(marks); i++)
        if (strstr(kind->becomes, marks[i]))
            return true;
    return false;
}

static void plant_in(setup project_setup, size_t plants_per_kind, tally *total)
{
    planted_tree host = {.setup = project_setup};
    session_start(&host.run);
    check_result before =
        check_project(&host.run, &project_setup, &(check_options){.visit_model = collect_sites, .user = &host});
    assert_non_null(before.project);
    uint64_t seed = total->planted;
    for (const slip_kind *kind = KINDS; kind < KINDS + COUNT_OF(KINDS); kind++) {
        size_t count = host.sites[kind->site].count;
        if (count == 0 || (kind->is_fine_in_native && before.project->dialect->reads_as_meant))
            continue;
        for (size_t i = 0; i < plants_per_kind; i++) {
            const site *where = &host.sites[kind->site].items[random_below(&seed, count)];
            if (warns_at(&before.findings, where->at))
                continue;
            const char *line = slipped_line(&host.run.arena, kind, where, &seed);
            bool is_found = finds(&host, where, line);
            total->planted++;
            total->found += is_found;
            bool is_provable = !needs_other_lines(kind) || is_named_elsewhere(&host, where->name);
            total->provable += is_provable;
            total->provable_found += is_provable && is_found;
            if (is_provable && !is_found)
                print_message("missed %s: %s: %s\n", place_text(&host.run.arena, where->at), kind->name, line);
        }
    }
    session_end(&host.run);
}

static void expect_most_found(tally total)
{
    print_message("found %zu of %zu provable slips, and %zu of all %zu\n", total.provable_found, total.provable,
                  total.found, total.planted);
    assert_true(total.provable >= COUNT_OF(KINDS));
    assert_true(total.provable_found * 100 >= total.provable * LEAST_PERCENT_OF_PROVABLE);
    assert_true(total.found * 100 >= total.planted * LEAST_PERCENT_OF_ALL);
}

static void slips_in_the_demo_are_found(void **state)
{
    (void)state;
    tally total = {0};
    plant_in((setup){.source = demo_folder}, PLANTS_IN_DEMO, &total);
    expect_most_found(total);
}

static void slips_in_real_projects_are_found(void **state)
{
    (void)state;
    if (os_kind_of(corpus_folder) != OS_FOLDER)
        skip();
    session run;
    session_start(&run);
    cvc_slice table;
    assert_true(read_bytes(&run, path_join(&run.arena, corpus_folder, "projects.tsv"), &table));
    tally total = {0};
    const char *rest = table.start;
    for (take_line(&rest); *rest;) {
        cvc_slice dialect_name = take_line(&rest);
        cvc_slice folders[2];
        cvc_text_cut(&dialect_name, '\t', &folders[0]);
        cvc_text_cut(&dialect_name, '\t', &folders[1]);
        plant_in((setup){.source = path_join(&run.arena, corpus_folder, arena_copy(&run.arena, folders[0])),
                         .engine = path_join(&run.arena, corpus_folder, arena_copy(&run.arena, folders[1])),
                         .dialect = arena_copy(&run.arena, dialect_name)},
                 PLANTS_PER_TREE, &total);
    }
    session_end(&run);
    expect_most_found(total);
}

/* A project that sets each name once, over one engine. */
static size_t count_doubted(const char *engine, const char *dialect_name, cvc_slice names)
{
    session run;
    session_start(&run);
    buffer text = {.memory = &run.arena};
    buffer_add_text(&text, "[ConsoleVariables]\n");
    for (const char *rest = names.start; *rest;) {
        cvc_slice name = take_line(&rest);
        buffer_add_format(&text, "%.*s=1\n", (int)name.length, name.start);
    }
    memory_file file = {"Names/Config/DefaultEngine.ini", buffer_slice(&text)};
    memory_files laid_over = {&file, 1, &DISK};
    file_system files = file_system_of(&laid_over);
    run.files = &files;
    setup project_setup = {
        .source = "Names", .engine = path_join(&run.arena, corpus_folder, engine), .dialect = dialect_name};
    check_result result = check_project(&run, &project_setup, &(check_options){0});
    assert_non_null(result.project);
    size_t doubted = 0;
    EACH(finding *const, item, result.findings.unexcused) {
        if ((*item)->code == CODE_UNKNOWN_CVAR) {
            print_message("%s: %s\n", dialect_name, (*item)->message);
            doubted++;
        }
    }
    session_end(&run);
    return doubted;
}

static void real_names_are_not_called_misspelt(void **state)
{
    (void)state;
    if (os_kind_of(corpus_folder) != OS_FOLDER)
        skip();
    session run;
    session_start(&run);
    cvc_slice names;
    assert_true(read_bytes(&run, path_join(&run.arena, corpus_folder, "../real/cvar-names.txt"), &names));
    assert_true(count_doubted("engines/4.27.2/Engine", "ue4.27", names) <= MOST_REAL_NAMES_DOUBTED);
    assert_true(count_doubted("engines/5.6.1/Engine", "ue5.6", names) <= MOST_REAL_NAMES_DOUBTED);
    session_end(&run);
}

int main(int argc, char **argv)
{
    corpus_folder = argc > 1 ? argv[1] : "no corpus";
    demo_folder = argc > 2 ? argv[2] : "profiles/demo";
    const struct CMUnitTest tests[] = {cmocka_unit_test(slips_in_the_demo_are_found),
                                       cmocka_unit_test(slips_in_real_projects_are_found),
                                       cmocka_unit_test(real_names_are_not_called_misspelt)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
