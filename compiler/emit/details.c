/* Writes what a blob knows of names besides their values: the names of levels, allowed values and former names. */
#include "emit/rows.h"
#include "project/load.h"

typedef struct detail {
    const char *subject, *text;
    cvb_detail kind;
    size_t order;
} detail;

typedef struct detail_list {
    detail *items;
    size_t count, capacity;
} detail_list;

static void add_detail(writer *out, detail_list *details, const char *subject, cvb_detail kind, const char *text)
{
    detail made = {subject, text, kind, details->count};
    PUSH(out->memory, *details, made);
}

static int compare_details(const void *one, const void *other)
{
    const detail *left = one;
    const detail *right = other;
    int order = cvc_text_compare(cvc_slice_of(left->subject), cvc_slice_of(right->subject));
    if (order != 0)
        return order;
    if (left->kind != right->kind)
        return left->kind < right->kind ? -1 : 1;
    return left->order < right->order ? -1 : 1;
}

static void write_sorted(writer *out, detail_list *details)
{
    SORT(*details, compare_details);
    EACH(const detail, item, *details) {
        uint32_t subject = add_text(out, item->subject);
        ADD_ROW(out, CVB_DETAILS, subject, item->kind, add_text(out, item->text));
    }
}

void write_game_details(writer *out, const model *built)
{
    project *opened = built->project;
    detail_list details = {0};
    if (!built->dialect->has_limits_and_states)
        return;
    /* Also of a group that only an overlay has. */
    EACH(const group_entry, entry, opened->manifest.groups)
        EACH(const char *const, name, entry->level_names)
            add_detail(out, &details, arena_format(out->memory, "sg.%s", entry->name), CVB_LEVEL_NAME, *name);
    EACH(schema_entry *const, entry, opened->schema.entries) {
        EACH(const char *const, allowed, (*entry)->values)
            add_detail(out, &details, (*entry)->name, CVB_ALLOWED_VALUE, *allowed);
        if ((*entry)->unlimited)
            add_detail(out, &details, (*entry)->name, CVB_UNLIMITED, (*entry)->unlimited);
    }
    out->details_are_required = details.count > 0;
    EACH(const successor, item, successors_of(opened)->list) {
        add_detail(out, &details, item->former, CVB_RENAMED_TO, item->present);
        /* Trees have had redirects for longer than blobs have had this table, and their blobs must still open. */
        out->details_are_required |= !item->is_redirect;
    }
    write_sorted(out, &details);
}

void write_move_details(writer *out, const name_list *profiles)
{
    detail_list details = {0};
    EACH(const char *const, name, *profiles)
        add_detail(out, &details, *name, CVB_MOVE_TARGET, "");
    out->details_are_required = true;
    write_sorted(out, &details);
}
