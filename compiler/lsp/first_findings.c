/* A check's time goes into its platforms' models and boots, and an edit to a shared file can change every one of them.
 * One platform is enough to tell what is wrong with a line as it is typed. */
#include "lsp/first_findings.h"

#include "lsp/protocol.h"

/* Summed over the platforms. With fewer, a whole check ends between two keystrokes. */
enum { FEWEST_SETTINGS = 12000 };

static bool is_large(const tree_view *view)
{
    size_t settings = 0;
    EACH(const model *const, built, view->models)
        settings += (*built)->setting_count;
    return view->models.count > 2 && settings >= FEWEST_SETTINGS;
}

/* The lines between the start and the end that two texts share. */
typedef struct edited_lines {
    uint32_t first, last_before, last_after;
} edited_lines;

static edited_lines compare_texts(arena *memory, source *before, source *after)
{
    cvc_slice old = before->text;
    cvc_slice fresh = after->text;
    size_t shorter = old.length < fresh.length ? old.length : fresh.length;
    size_t start = 0;
    size_t end = 0;
    while (start < shorter && old.start[start] == fresh.start[start])
        start++;
    while (start + end < shorter && old.start[old.length - 1 - end] == fresh.start[fresh.length - 1 - end])
        end++;
    return (edited_lines){position_of(memory, after, (uint32_t)start).line,
                          position_of(memory, before, (uint32_t)(old.length - end)).line,
                          position_of(memory, after, (uint32_t)(fresh.length - end)).line};
}

static void move_range(cJSON *holder, const edited_lines *edited)
{
    cJSON *range = cJSON_GetObjectItem(holder, "range");
    for (cJSON *end = range->child; end; end = end->next) {
        cJSON *line = cJSON_GetObjectItem(end, "line");
        if (line->valuedouble >= edited->last_before) /* It counts from 0. */
            cJSON_SetNumberHelper(line, line->valuedouble + edited->last_after - edited->last_before);
    }
}

static bool lies_in(const analysis *done, place at, const document *open)
{
    const char *key = key_of_source(done, at.file);
    return key && strcmp(key, open->key) == 0;
}

static void add_earlier(arena *memory, cJSON *array, const workspace *space, const document *open,
                        const edited_lines *edited)
{
    const analysis *done = open->project->latest;
    EACH(finding *const, item, done->checked.findings.shown) {
        place at = (*item)->at;
        bool is_untouched = at.line < edited->first || at.line > edited->last_before;
        if (!key_of_source(done, at.file)) {
            add_diagnostic(memory, array, space, done, *item);
        } else if (lies_in(done, at, open) && is_untouched) {
            cJSON *added = add_diagnostic(memory, array, space, done, *item);
            move_range(added, edited);
            if (lies_in(done, (*item)->other, open))
                move_range(cJSON_GetObjectItem(cJSON_GetObjectItem(added, "relatedInformation")->child, "location"),
                           edited);
        }
    }
}

bool publish_first_findings(channel *link, const workspace *space, const document *open)
{
    const analysis *earlier = open->project ? open->project->latest : NULL;
    source *before = earlier ? source_of_file(earlier, open->key) : NULL;
    if (!before || !is_large(&earlier->view) || !has_suffix(open->key, ".ini"))
        return false;
    arena memory = {0};
    edited_lines edited = compare_texts(&memory, before, open->text);
    const ini_block *block = block_around(parse_buffer(&memory, &earlier->view, open->text), edited.first);
    const char *platform_name = first_platform_using(&memory, &earlier->view, before, block ? block->section : "");
    if (platform_name) {
        analysis_options options = options_of_project(&memory, space, open->project);
        options.platforms = (name_list){&platform_name, 1, 1};
        analysis *quick = analyse(&options, space->documents);
        cJSON *array;
        cJSON *message = new_publication(open->uri, open, &array);
        add_earlier(&memory, array, space, open, &edited);
        EACH(finding *const, item, quick->checked.findings.shown) {
            place at = (*item)->at;
            if (lies_in(quick, at, open) && at.line >= edited.first && at.line <= edited.last_after)
                add_diagnostic(&memory, array, space, quick, *item);
        }
        send_message(&memory, link, message);
        free_analysis(quick);
    }
    arena_free(&memory);
    return platform_name != NULL;
}
