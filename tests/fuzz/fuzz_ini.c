/* Decoding, lines, traps, printing and merging, and then check, explain, diff and report on a project made of the
 * input. The input's length picks the dialect, so that every seed is a plain ini file. */
#define _XOPEN_SOURCE 700

#include "base/outputs.h"
#include "cli/commands.h"
#include "merge/config.h"
#include "support.h"
#include "syntax/spans.h"

#include <ftw.h>
#include <stdlib.h>

static const char *const TYPES[] = {"DeviceProfiles", "Scalability", "Engine"};

/* A project whose files are the input, over an engine whose files are the sample tree's. */
static struct {
    arena memory;
    const char *project, *engine;
} scratch;

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *position)
{
    (void)status;
    (void)kind;
    (void)position;
    return remove(path);
}

static void remove_scratch(void)
{
    enum { MOST_OPEN_FOLDERS = 8 };
    nftw(scratch.project, remove_entry, MOST_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

static void copy_sample(session *run, const char *from, const char *to)
{
    cvc_slice bytes;
    REQUIRE(read_bytes(run, path_join(&run->arena, SAMPLE_FOLDER, from), &bytes));
    stage_output(run, path_join(&run->arena, scratch.project, to), bytes);
}

static void make_scratch(void)
{
    const char *temporary = getenv("TMPDIR");
    scratch.project = mkdtemp(arena_format(&scratch.memory, "%s/cvarc-fuzz-XXXXXX", temporary ? temporary : "/tmp"));
    REQUIRE(scratch.project != NULL && atexit(remove_scratch) == 0);
    scratch.engine = path_join(&scratch.memory, scratch.project, "Engine");

    session run;
    session_start(&run);
    copy_sample(&run, "cvarc.yaml", "cvarc.yaml");
    copy_sample(&run, "cvars.yaml", "cvars.yaml");
    copy_sample(&run, "Engine/Config/Base.ini", "Engine/Config/Base.ini");
    for (size_t i = 0; i < COUNT_OF(TYPES); i++)
        copy_sample(&run, arena_format(&run.arena, "Config/Default%s.ini", TYPES[i]),
                    arena_format(&run.arena, "Engine/Config/Base%s.ini", TYPES[i]));
    REQUIRE(commit_outputs(&run) && os_make_folder(path_join(&run.arena, scratch.project, "Config")) == NULL);
    session_end(&run);
}

static void write_project_files(const uint8_t *data, size_t size)
{
    arena memory = {0};
    for (size_t i = 0; i < COUNT_OF(TYPES); i++) {
        const char *path = arena_format(&memory, "%s/Config/Default%s.ini", scratch.project, TYPES[i]);
        os_remove(path); /* Some file systems flush a file that is truncated and rewritten, which is slow. */
        FILE *file = fopen(path, "wb");
        REQUIRE(file != NULL && fwrite(data, 1, size, file) == size && fclose(file) == 0);
    }
    arena_free(&memory);
}

/* `words` ends with NULL. */
static exit_code run_on_project(const dialect *chosen, const char *const *words)
{
    const char *const shared[] = {scratch.project, "--engine", scratch.engine, "--dialect", chosen->name};
    arena memory = {0};
    VECTOR(char *) arguments = {0};
    PUSH(&memory, arguments, arena_copy(&memory, cvc_slice_of("cvarc")));
    for (; *words; words++)
        PUSH(&memory, arguments, arena_copy(&memory, cvc_slice_of(*words)));
    for (size_t i = 0; i < COUNT_OF(shared); i++)
        PUSH(&memory, arguments, arena_copy(&memory, cvc_slice_of(shared[i])));
    PUSH(&memory, arguments, NULL);
    exit_code status = run_command_line((int)arguments.count - 1, arguments.items);
    arena_free(&memory);
    return status;
}
#define RUN(chosen, ...) run_on_project(chosen, (const char *const[]){__VA_ARGS__, NULL})

static void run_commands(const dialect *chosen, size_t size)
{
    static const char *const check_formats[] = {"text", "json", "sarif"};
    static const char *const diff_formats[] = {"text", "json", "markdown"};
    size_t format = size % COUNT_OF(check_formats);
    exit_code checked = RUN(chosen, "check", "--all", "--notes", "--format", check_formats[format]);
    RUN(chosen, "explain", "r.Size", "--profile", "Phone", "--format", format == 0 ? "json" : "text");
    RUN(chosen, "diff", SAMPLE_FOLDER, "--all", "--format", diff_formats[format]);
    exit_code reported = RUN(chosen, "report", "-o", "/dev/null");
    REQUIRE(checked != EXIT_FINE || reported == EXIT_FINE);
}

/* Without this, a slip in the arguments would leave the commands unfuzzed, and nothing would fail. */
static void require_commands_run(void)
{
    write_project_files((const uint8_t *)"", 0);
    for (size_t i = 0; i < DIALECT_COUNT; i++) {
        REQUIRE(RUN(&DIALECTS[i], "check") != EXIT_CANNOT_RUN);
        REQUIRE(RUN(&DIALECTS[i], "explain", "r.Size", "--profile", "Phone") == EXIT_FINE);
        REQUIRE(RUN(&DIALECTS[i], "diff", SAMPLE_FOLDER) != EXIT_CANNOT_RUN);
        REQUIRE(RUN(&DIALECTS[i], "report", "-o", "/dev/null") == EXIT_FINE);
    }
}

static relevance relevance_of(const void *user, const char *section)
{
    (void)user;
    return (relevance)(strlen(section) % (ALL_KEYS_MATTER + 1));
}

static void merge(sandbox *box, const ini_file *file)
{
    config *merged = config_new(box->memory, "Engine");
    config_add_file(merged, file, MERGE_LAYER);
    config_add_file(merged, file, MERGE_LAYER);
    config_add_file(merged, file, MERGE_SAVED);
    EACH(ini_section *, item, merged->sections) {
        const ini_section *section = config_merge(merged, *item);
        REQUIRE(config_section(merged, section->name) == section);
        EACH(const ini_record *const, entry, section->entries) {
            REQUIRE((*entry)->fate == FATE_LIVE && section_last(section, (*entry)->key) != NULL);
            touch((*entry)->value);
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const dialect *chosen[] = {&DIALECTS[0], &DIALECTS[1 + size % (DIALECT_COUNT - 1)]};
    for (size_t i = 0; i < COUNT_OF(chosen); i++) {
        sandbox box;
        sandbox_start(&box, data, size, chosen[i]->reads_as_meant ? DECODE_AS_MEANT : DECODE_AS_UNREAL);
        ini_options options = {.dialect = chosen[i], .is_raw = size % 7 == 0, .relevance_of = relevance_of};
        const ini_file *file = parse_ini(&box.run.diags, box.file, &options);
        REQUIRE(file->failure != INI_REFUSED);
        cvc_slice printed = print_ini(box.memory, file);
        REQUIRE(printed.length == size && memcmp(printed.start, box.bytes, size) == 0);
        merge(&box, file);
        sandbox_end(&box);
    }
    if (!scratch.project) {
        make_scratch();
        require_commands_run();
    }
    write_project_files(data, size);
    for (size_t i = 0; i < COUNT_OF(chosen); i++)
        run_commands(chosen[i], size);
    return 0;
}
