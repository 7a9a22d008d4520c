#include "memory_tree.h"

void memory_tree_start(memory_tree *held, const test_file *files)
{
    size_t count = 0;
    for (; count < MOST_TEST_FILES && files[count].path; count++)
        held->items[count] = (memory_file){files[count].path, cvc_slice_of(files[count].text)};
    held->files = (memory_files){held->items, count, NULL};
    held->file_system = file_system_of(&held->files);
    session_start(&held->run);
    held->run.files = &held->file_system;
}

void memory_tree_end(memory_tree *held)
{
    session_end(&held->run);
}

project *memory_tree_open(memory_tree *held, const test_file *files, setup options)
{
    memory_tree_start(held, files);
    if (options.dialect && !same_name(options.dialect, "native")) {
        held->items[held->files.count++] = (memory_file){"Engine/Config/Base.ini", cvc_slice_of("")};
        options.engine = "Engine";
    }
    return open_project(&held->run, &options);
}

const char *findings_text(memory_tree *held)
{
    arena *memory = &held->run.arena;
    name_list texts = {0};
    EACH(finding *const, item, held->run.diags.findings)
        PUSH(memory, texts,
             arena_format(memory, "%s %s", CODES[(*item)->code].name, path_name(place_text(memory, (*item)->at))));
    SORT(texts, compare_name_items);
    buffer joined = {.memory = memory};
    EACH(const char *, text, texts)
        buffer_add_format(&joined, "%s%s", joined.count > 0 ? ", " : "", *text);
    return buffer_text(&joined);
}

void expect_text(const char *rule, const char *got, const char *wanted)
{
    if (strcmp(got, wanted) != 0)
        fail_msg("%s:\n   got: %s\nwanted: %s", rule, got, wanted);
}
