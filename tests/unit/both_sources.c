#include "both_sources.h"

#include "emit/bake.h"

#define BLOB_PATH "game.cvb"

static cvc_slice bake_config(memory_tree *held, const asked_config *given)
{
    project *opened =
        memory_tree_open(held, given->files, (setup){.dialect = given->dialect, .build = given->blob_build});
    assert_non_null(opened);
    const model *built = build_model(opened, platform_named(opened, given->platform));
    assert_non_null(built);
    bake_options options = options_for_build(opened->build);
    cvc_slice bytes = {0};
    assert_true(bake_blob(built, &options, &bytes));
    return bytes;
}

void expect_from_each(const char *rule_text, asked_config given, asking *ask, const void *row, const char *from_tree,
                      const char *from_blob)
{
    given.dialect = given.dialect ? given.dialect : "native";
    given.platform = given.platform ? given.platform : "Android";
    question asked = {.platforms = {&given.platform, 1, 1}};
    setup options = {.dialect = given.dialect, .launch = given.launch, .user_settings = given.user_settings};
    if (given.set)
        options.sets = (name_list){&given.set, 1, 1};

    memory_tree held;
    project *opened = memory_tree_open(&held, given.files, options);
    assert_non_null(opened);
    expect_text(arena_format(&held.run.arena, "%s, from the tree", rule_text),
                ask(source_of_project(opened), asked, row), from_tree);
    memory_tree_end(&held);

    memory_tree baking;
    memory_tree_start(&held, given.files);
    held.items[held.files.count++] = (memory_file){BLOB_PATH, bake_config(&baking, &given)};
    options.source = BLOB_PATH;
    const query_source *opened_blob = open_source(&held.run, &options, &asked.platforms);
    assert_true(opened_blob && opened_blob->blob);
    expect_text(arena_format(&held.run.arena, "%s, from the blob", rule_text), ask(opened_blob, asked, row), from_blob);
    memory_tree_end(&held);
    memory_tree_end(&baking);
}

void expect_from_both(const char *rule_text, asked_config given, asking *ask, const void *row, const char *wanted)
{
    expect_from_each(rule_text, given, ask, row, wanted, wanted);
}

name_list split_facts(arena *memory, const char *joined)
{
    name_list facts = {0};
    for (cvc_slice rest = cvc_slice_of(joined ? joined : ""), fact; rest.length > 0;) {
        cvc_text_cut(&rest, '|', &fact);
        PUSH(memory, facts, arena_copy(memory, fact));
    }
    return facts;
}
