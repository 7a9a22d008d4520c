/* Prints a device's texture groups, and why one of them has its fields. */

#include "output/answers.h"
#include "output/terminal.h"

void print_textures(arena *memory, const boot_label *label, const device_textures *all)
{
    table rows = {0};
    EACH(const device_texture, item, *all) {
        const char *summary = texture_summary(memory, all, item);
        const char *where = item->at.file ? short_place_text(memory, item->at) : "";
        if (*summary)
            PUSH(memory, rows, (table_row){.cells = {item->name, summary, where}, .looks = {PLAIN, BOLD, DIM}});
    }
    print_table(stdout, &rows, 0);
    if (all->count == 0)
        print_line(memory, stdout, DIM, "No texture groups on %s", label_text(memory, label));
    else
        print_line(memory, stdout, DIM, "%zu of %zu texture group%s differ%s from the defaults on %s", rows.count,
                   all->count, plural(all->count), rows.count == 1 ? "s" : "", label_text(memory, label));
}

void print_textures_as_tsv(arena *memory, const device_textures *all)
{
    EACH(const device_texture, item, *all) {
        for (cvb_texture_field field = 0; field < all->field_count; field++) {
            const char *cells[] = {item->name, cvc_texture_field_name(field),
                                   texture_value_text(memory, &item->used, field)};
            print_tsv_row(stdout, cells, COUNT_OF(cells));
        }
    }
}

void print_textures_as_json(arena *memory, const boot_label *label, const device_textures *all)
{
    cJSON *root = label_json(label);
    cJSON *array = json_array(root, "textures");
    EACH(const device_texture, item, *all) {
        cJSON *entry = json_object(array, NULL);
        json_text(entry, "name", item->name);
        json_text(entry, "filter", cvc_texture_filter_name(filter_of_texture(item)));
        json_place(entry, item->at);
        cJSON *fields = json_object(entry, "fields");
        for (cvb_texture_field field = 0; field < all->field_count; field++)
            json_text(fields, cvc_texture_field_name(field), texture_value_text(memory, &item->used, field));
    }
    json_print(memory, root);
}

static void print_entries(arena *memory, const boot_label *label, const texture_explanation *answer)
{
    const device_texture *winner = &answer->texture;
    table rows = {0};
    if (winner->at.file) {
        const char *why = winner->section ? arena_format(memory, "[%s]", winner->section) : "baked";
        if (winner->written_for)
            why = arena_format(memory, "%s: a second entry for %s, which takes this group's place", why,
                               winner->written_for);
        PUSH(memory, rows, (table_row){{"wins", short_place_text(memory, winner->at)}, {GREEN}, why});
    }
    EACH(const contender, item, answer->losers)
        PUSH(memory, rows,
             (table_row){{"loses", short_place_text(memory, item->at)},
                         {YELLOW},
                         arena_format(memory, "%s: %s", item->route, with_short_places(memory, label, item->reason))});
    if (rows.count > 0)
        putchar('\n');
    print_table(stdout, &rows, 2);
}

static const char *source_text(arena *memory, const boot_label *label, const explained_field *field)
{
    if (field->source == FROM_BUCKET)
        return arena_format(memory, "for bucket %s, in place of %s", label->bucket, field->unadjusted);
    if (field->source == FROM_QUALITY)
        return arena_format(memory, "from the quality levels, in place of %s", field->unadjusted);
    if (field->lost)
        return arena_format(memory, "the default, and not the %s of %s", field->lost,
                            short_place_text(memory, field->lost_at));
    return field->source == FROM_DEFAULT ? "the default" : "";
}

void print_texture_explanation(arena *memory, const boot_label *label, const texture_explanation *answer)
{
    const device_texture *item = &answer->texture;
    print_line(memory, stdout, BOLD, "%s%s is %d to %d pixels, with the filter %s", item->name,
               item->has_entry ? "" : " has no entry, so it", (int)item->used.numbers[CVB_TEXTURE_MIN_SIZE],
               (int)item->used.numbers[CVB_TEXTURE_MAX_SIZE], cvc_texture_filter_name(filter_of_texture(item)));
    print_line(memory, stdout, DIM, "on %s", label_text(memory, label));
    print_entries(memory, label, answer);
    table rows = {0};
    EACH(const explained_field, field, answer->fields)
        PUSH(memory, rows,
             (table_row){.cells = {field->name, field->value, source_text(memory, label, field)},
                         .looks = {PLAIN, field->source == FROM_DEFAULT ? PLAIN : BOLD, field->lost ? YELLOW : DIM}});
    putchar('\n');
    print_table(stdout, &rows, 2);
}

void print_texture_explanation_as_json(arena *memory, const boot_label *label, const texture_explanation *answer)
{
    static const char *const sources[] = {
        [FROM_ENTRY] = "entry", [FROM_DEFAULT] = "default", [FROM_BUCKET] = "bucket", [FROM_QUALITY] = "quality"};
    const device_texture *item = &answer->texture;
    cJSON *root = label_json(label);
    json_text(root, "name", item->name);
    json_text(root, "filter", cvc_texture_filter_name(filter_of_texture(item)));
    if (item->has_entry) {
        cJSON *winner = json_object(root, "winner");
        json_place(winner, item->at);
        json_text(winner, "route", item->section ? arena_format(memory, "[%s]", item->section) : "baked");
        json_text(winner, "written_for", item->written_for ? item->written_for : item->name);
    } else {
        json_text(root, "winner", NULL);
    }
    cJSON *losers = json_array(root, "losers");
    EACH(const contender, loser, answer->losers) {
        cJSON *entry = json_object(losers, NULL);
        json_text(entry, "value", loser->value);
        json_place(entry, loser->at);
        json_text(entry, "route", loser->route);
        json_text(entry, "reason", loser->reason);
    }
    cJSON *fields = json_array(root, "fields");
    EACH(const explained_field, field, answer->fields) {
        cJSON *entry = json_object(fields, NULL);
        json_text(entry, "name", field->name);
        json_text(entry, "value", field->value);
        json_text(entry, "source", sources[field->source]);
        json_text(entry, "instead_of", field->lost ? field->lost : field->unadjusted);
    }
    json_print(memory, root);
}
