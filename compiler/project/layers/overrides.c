/* Turns -ini: switches into a file without text, so that the merger treats them as it does any layer. */
#include "project/layers/overrides.h"

static cvc_slice next_item(const dialect *rules, cvc_slice *rest)
{
    size_t length = 0;
    for (bool quoted = false; length < rest->length && (quoted || rest->start[length] != ','); length++)
        quoted ^= rules->override_respects_quotes && rest->start[length] == '"';
    cvc_slice item = cvc_slice_at(rest->start, length);
    *rest = cvc_slice_from(*rest, length + (length < rest->length));
    return item;
}

static void add_item(project *opened, ini_file *file, cvc_slice item)
{
    cvc_slice value = item;
    cvc_slice left;
    size_t key_at = cvc_text_cut(&value, '=', &left) ? left.length : 0;
    while (key_at >= 2 && memcmp(left.start + key_at - 2, "]:", 2) != 0)
        key_at--;
    if (key_at < 2) {
        report(opened->diags, CODE_IGNORED_OPTION, (place){file->source, 0},
               "'%.*s' is ignored: it is not of the form [Section]:Key=Value", (int)item.length, item.start);
        return;
    }
    ini_line line = {.key = arena_copy(opened->memory, cvc_slice_from(left, key_at)), .op = '='};
    if (opened->dialect->override_has_operators && (*line.key == '+' || *line.key == '-'))
        line.op = *line.key++ == '+' ? '.' : '-';
    set_entry_value(
        opened->dialect, &line,
        arena_copy(opened->memory, opened->dialect->override_respects_quotes ? cvc_text_unquote(value) : value));
    cvc_slice section = cvc_slice_from(cvc_slice_at(left.start, key_at - 2), left.start[0] == '[');
    PUSH(opened->memory, file->blocks,
         (ini_block){.section = arena_copy(opened->memory, section), .first = (uint32_t)file->lines.count, .count = 1});
    PUSH(opened->memory, file->lines, line);
}

void add_launch_overrides(project *opened, config *merged)
{
    ini_file *file = NEW(opened->memory, ini_file);
    file->source = source_named(opened->memory, "-ini:");
    const char *prefix = arena_format(opened->memory, "ini:%s:", merged->type);
    for (cvc_slice rest = opened->launch, items; cvc_text_next_switch(&rest, prefix, &items);)
        while (items.length > 0)
            add_item(opened, file, next_item(opened->dialect, &items));
    if (file->lines.count == 0)
        return;
    if (opened->build == BUILD_SHIPPING && opened->target != TARGET_SERVER)
        report(opened->diags, CODE_IGNORED_OPTION, NOWHERE, "a shipping build ignores -ini:");
    else
        config_add_file(merged, file, opened->dialect->override_edits_saved_copy ? MERGE_SAVED : MERGE_LAYER);
}
