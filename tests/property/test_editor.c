/* The lines that the editor says win must be those that `show` names. Argument: a folder to write in. */
#include "../unit/support.h"
#include "editor/line_outcomes.h"
#include "lsp/analysis.h"
#include "query/query.h"
#include "tree_generator.h"

enum { TREES = 48 };

static const char *scratch_folder;
static size_t wins_seen, losses_seen;

typedef struct shown_device {
    const device_view *view;
    value_list values;
    unsigned seed;
} shown_device;

/* The two sides read the files in sessions of their own. */
static bool is_same_line(place one, place other)
{
    return one.file && other.file && one.line == other.line && strcmp(one.file->path, other.file->path) == 0;
}

/* `text` may be NULL. */
static bool shows_value_from(const shown_device *shown, place at, const char *text)
{
    EACH(const held_value, item, shown->values)
        if (is_same_line(item->at, at) && (!text || strcmp(item->value, text) == 0))
            return true;
    return false;
}

/* A limit, and a resolution that passes its value on, give their line to a value that they do not set. */
static bool sets_shown_value(const shown_device *shown, place at)
{
    EACH(const held_value, item, shown->values)
        if (is_same_line(item->at, at) && !item->limit && !same_name(item->name, "r.ScreenPercentage"))
            return true;
    return false;
}

static void expect_agreement(bool agrees, const shown_device *shown, place at, const char *claim)
{
    if (!agrees)
        fail_msg("seed %u, %s:%u on %s, bucket %s: %s", shown->seed, at.file->path, (unsigned)at.line,
                 shown->view->label.profile, shown->view->label.bucket, claim);
}

static void compare_line(const shown_device *shown, place at, const line_outcomes *line)
{
    if (line->is_limit || line->state)
        return;
    bool wins = false;
    EACH(const line_outcome, result, line->items) {
        wins |= result->verdict == LINE_WINS;
        if (result->verdict != LINE_LOSES || !result->winning_value || !result->winner.file)
            continue;
        expect_agreement(shows_value_from(shown, result->winner, result->winning_value), shown, at,
                         "show does not have the value that it loses to");
        losses_seen++;
    }
    wins_seen += wins;
    expect_agreement(!wins || shows_value_from(shown, at, NULL), shown, at, "it wins only in the editor");
    expect_agreement(wins || !sets_shown_value(shown, at), shown, at, "it wins only in show");
}

static void compare_device(const tree_view *edited, const query_source *from, const question *asked, unsigned seed)
{
    shown_device shown = {.view = boot_device(from, asked), .seed = seed};
    assert_non_null(shown.view);
    shown.values = device_values(shown.view);
    device_choice choice = {.profile = asked->profile, .bucket = asked->bucket};
    EACH(const ini_file *const, parsed, edited->files) {
        source *file = (*parsed)->source;
        uint32_t count = (uint32_t)file->line_starts.count;
        const line_outcomes *lines = follow_lines(shown.view->memory, edited, &choice, file, 1, count);
        for (uint32_t number = 1; number <= count; number++)
            compare_line(&shown, (place){file, number}, &lines[number - 1]);
    }
}

static void compare_tree(const setup *options, unsigned seed)
{
    analysis *done = analyse(&(analysis_options){.setup = *options}, NULL);
    assert_true(done->is_whole);
    session run;
    session_start(&run);
    const query_source *from = open_source(&run, options, &(name_list){0});
    EACH(profile *const, item, done->view.models.items[0]->platform_profiles) {
        compare_device(&done->view, from, &(question){.profile = (*item)->name, .bucket = "Default"}, seed);
        compare_device(&done->view, from, &(question){.profile = (*item)->name, .bucket = "Smallest"}, seed);
    }
    session_end(&run);
    free_analysis(done);
}

static void winners_agree_in_every_dialect_and_under_limits(void **state)
{
    (void)state;
    for (unsigned number = 0; number < 2 * TREES; number++) {
        session writer;
        session_start(&writer);
        uint64_t seed = number;
        const dialect *rules = &DIALECTS[number < TREES ? number % DIALECT_COUNT : 0];
        const char *folder = path_join(&writer.arena, scratch_folder, rules->needs_engine ? "unreal" : "native");
        if (number < TREES)
            generate_tree(&writer, folder, rules, &seed);
        else
            generate_shipped_tree(&writer, folder, &seed);
        compare_tree(&(setup){.source = folder, .dialect = rules->name}, number);
        session_end(&writer);
    }
    print_message("compared %zu wins and %zu losses\n", wins_seen, losses_seen);
    assert_true(wins_seen > 1000 && losses_seen > 1000);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(winners_agree_in_every_dialect_and_under_limits)};
    if (argc != 2)
        return 2;
    scratch_folder = argv[1];
    return cmocka_run_group_tests(tests, NULL, NULL);
}
