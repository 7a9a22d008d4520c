/* The page as a whole: what it says of the project, its findings, and their place in the template. */
#include "base/findings/baseline.h"
#include "project/sections.h"
#include "report/recording.h"

#define DATA_MARK "@DATA@"

/* The name of the project's folder. */
static const char *title_of(const project *opened)
{
    const char *folder = absolute_path(opened->run, opened->game.root ? opened->game.root : opened->game.config);
    return path_name(same_name(path_name(folder), "Config") ? path_folder(opened->memory, folder) : folder);
}

page *page_start(const project *opened)
{
    page *out = NEW(opened->memory, page);
    *out = (page){.memory = opened->memory, .text_ids.exact = true, .profile_files.exact = true};
    out->root = json_object(NULL, NULL);
    json_text(out->root, "title", title_of(opened));
    json_text(out->root, "build", BUILD_NAMES[opened->build]);
    json_text(out->root, "dialect", opened->dialect->name);
    cJSON *buckets = json_array(out->root, "buckets");
    for (int bucket = 0; bucket < CVC_BUCKET_COUNT; bucket++)
        json_text(buckets, NULL, cvc_bucket_name((cvc_bucket)bucket));
    out->platforms = json_array(out->root, "platforms");
    out->texts = json_array(out->root, "texts");
    json_text(out->texts, NULL, "");
    return out;
}

/* ---- Findings, with what the page needs to lead from each to its profiles ---- */

enum { LONGEST_SOURCE_LINE = 200 };

/* The profile in whose section a place lies. Empty for none. */
static const char *profile_around(const page *out, place at)
{
    const map_slot *slot = map_find(&out->profile_files, BYTES_OF(at.file));
    const ini_block *block = slot ? block_around(*(const ini_file **)slot->pointer, at.line) : NULL;
    if (!block || !has_suffix(block->section, PROFILE_SUFFIX))
        return "";
    return without_suffix(out->memory, block->section, PROFILE_SUFFIX);
}

/* Many findings name the same hundreds of profiles, and as one text they are stored once. */
static uint32_t names_as_text(page *out, const name_list *names)
{
    if (names->count == 0)
        return 0;
    arena scratch = {0};
    buffer lines = {.memory = &scratch};
    buffer_add_char(&lines, '\n');
    EACH(const char *const, name, *names) {
        buffer_add_text(&lines, *name);
        buffer_add_char(&lines, '\n');
    }
    uint32_t text = page_text(out, buffer_text(&lines));
    arena_free(&scratch);
    return text;
}

/* The same wherever the report is written, and when lines are added around it. */
static const char *lasting_id(arena *memory, const finding *found)
{
    const char *what = found->at.line > 0 || *found->subject ? found->subject : found->message;
    const char *key = arena_format(memory, "%s %s", fingerprint_hash(memory, found), what);
    return arena_format(memory, "%08x", (unsigned)cvc_format_xxh64((const unsigned char *)key, strlen(key), 0));
}

/* What can differ from one platform to the next. */
static void add_wording(page *out, cJSON *entry, const finding *found)
{
    json_text(entry, "message", found->message);
    json_text(entry, "otherPlace", found->other.file ? place_text(out->memory, found->other) : "");
    json_text(entry, "otherRole", found->other.file ? found->other_role : "");
    json_text(entry, "cure", found->cure ? found->cure : "");
    json_count(entry, "profiles", names_as_text(out, &found->profiles));
}

static void add_finding(page *out, cJSON *entry, const finding *found)
{
    arena *memory = out->memory;
    json_text(entry, "severity", severity_name(found->severity));
    json_text(entry, "code", CODES[found->code].name);
    json_text(entry, "id", lasting_id(memory, found));
    json_bool(entry, "isCaveat", CODES[found->code].class == CLASS_CAVEAT);
    json_text(entry, "place", found->at.file ? place_text(memory, found->at) : "");
    json_text(entry, "source", source_excerpt(memory, found->at, LONGEST_SOURCE_LINE));
    json_text(entry, "owner", profile_around(out, found->at));
    json_names(entry, "platforms", &found->platforms);
    add_wording(out, entry, found);
    cJSON *wordings = json_array(entry, "wordings");
    for (const finding *other = found->next_wording; other; other = other->next_wording) {
        cJSON *wording = json_object(wordings, NULL);
        json_text(wording, "platform", other->platforms.items[0]);
        add_wording(out, wording, other);
    }
}

/* Numbers the causes in the order in which `check` prints them, and gives each finding's. */
static map number_causes(arena *memory, const finding_list *findings)
{
    map numbers = {.exact = true};
    cause_list causes = group_by_cause(memory, findings);
    for (size_t i = 0; i < causes.count; i++) {
        EACH(finding *const, item, causes.items[i]) {
            const uintptr_t address = (uintptr_t)*item;
            map_insert_copy(memory, &numbers, BYTES_OF(address))->number = i;
        }
    }
    return numbers;
}

static void add_findings(page *out, const triage *findings)
{
    bool is_described[CODE_COUNT] = {0};
    cJSON *array = json_array(out->root, "findings");
    cJSON *codes = json_object(out->root, "codes");
    map causes = number_causes(out->memory, &findings->shown);
    EACH(finding *const, item, findings->shown) {
        code which = (*item)->code;
        const uintptr_t address = (uintptr_t)*item;
        cJSON *entry = json_object(array, NULL);
        add_finding(out, entry, *item);
        json_count(entry, "cause", map_find(&causes, BYTES_OF(address))->number);
        if (!is_described[which])
            json_text(codes, CODES[which].name, CODES[which].summary);
        is_described[which] = true;
    }
    json_count(out->root, "waived", findings->waived);
    json_count(out->root, "inEngine", findings->in_engine);
}

/* ---- The template ---- */

/* With no `<` left in it, nothing in the data can end its script element or open a comment. */
static void add_escaped_json(buffer *html, const char *json)
{
    while (*json) {
        size_t length = strcspn(json, "<");
        buffer_add(html, cvc_slice_at(json, length));
        json += length;
        if (*json) {
            buffer_add_text(html, "\\u003c");
            json++;
        }
    }
}

cvc_slice page_finish(page *out, const triage *findings)
{
    const char *template = (const char *)PAGE_TEMPLATE;
    const char *mark = strstr(template, DATA_MARK);
    buffer html = {.memory = out->memory};
    add_findings(out, findings);
    json_number_table(out->root, "sets", &out->sets);
    json_number_table(out->root, "explanations", &out->explanations);
    json_number_table(out->root, "lists", &out->lists);
    buffer_add(&html, cvc_slice_at(template, (size_t)(mark - template)));
    add_escaped_json(&html, json_finish(out->memory, out->root, false));
    buffer_add_text(&html, mark + strlen(DATA_MARK));
    return buffer_slice(&html);
}

void page_abandon(page *out)
{
    cJSON_Delete(out->root);
}
