/* Has inih parse a block's entries, and reads Unreal's operators and quotes from what it reports. */
#include "syntax/ini_file.h"

#include "base/str.h"
#include "syntax/inih_feed.h"
#include "syntax/texture_names.h"

typedef struct entry_reading {
    const ini_file *file;
    ini_line *entry, *end; /* The one that inih is parsing, and the end of its block. */
    bool has_no_key;
} entry_reading;

bool is_cvars_key(const char *key)
{
    return has_prefix(key, "CVars") && (key[5] == '\0' || key[5] == '_');
}

const char *const LIST_KEYS[LIST_KIND_COUNT] = {"CVars", "DefaultCVars", "Min", "Max"};

const char *bucket_of_list_key(const char *key)
{
    const char *underscore = strchr(key, '_');
    return underscore ? underscore + 1 : NULL;
}

list_kind list_kind_of(const char *key)
{
    char initial = (char)cvc_text_lower(*key);
    if (initial == 'c')
        return is_cvars_key(key) ? LIST_CVARS : NOT_A_LIST;
    for (list_kind kind = LIST_DEFAULTS; (initial == 'd' || initial == 'm') && kind < NOT_A_LIST; kind++) {
        if (!has_prefix(key, LIST_KEYS[kind]))
            continue;
        const char *rest = key + strlen(LIST_KEYS[kind]);
        cvc_bucket bucket;
        if (!*rest || (*rest == '_' && (kind == LIST_DEFAULTS || cvc_bucket_from_name(rest + 1, &bucket) == CVC_OK)))
            return kind;
    }
    return NOT_A_LIST;
}

bool is_includes_key(const char *key)
{
    return same_name(key, "FragmentIncludes") || same_name(key, "OverrideFragmentIncludes");
}

static bool is_operator(const dialect *rules, char sign)
{
    if (sign == '^')
        return rules->has_caret_operator;
    return sign == '+' || sign == '.' || sign == '-' || sign == '!' || sign == '@' || sign == '*';
}

char take_operator(const ini_file *file, const char **key)
{
    if (**key == '~' && (!file->is_raw || file->dialect->raw_mode_drops_tilde))
        ++*key;
    if (file->is_raw)
        return '.';
    if (!is_operator(file->dialect, **key))
        return '=';
    return *(*key)++;
}

static void close_up_around_equals(char *element)
{
    char *equals = strchr(element, '=');
    if (!equals)
        return;
    cvc_slice name = cvc_text_trim(cvc_slice_at(element, (size_t)(equals - element)));
    cvc_slice value = cvc_text_trim(cvc_slice_of(equals + 1));
    memmove(element, name.start, name.length);
    element[name.length] = '=';
    memmove(element + name.length + 1, value.start, value.length);
    element[name.length + 1 + value.length] = '\0';
}

void set_entry_value(const dialect *rules, ini_line *entry, char *value)
{
    /* Without a second '=', Max=3 is more likely a cvar of that name than a limit. */
    if (rules->reads_as_meant && is_list_key(entry->key) && (is_cvars_key(entry->key) || strchr(value, '='))) {
        close_up_around_equals(value);
        entry->op = (char)(entry->op == '=' ? '+' : entry->op);
    } else if (rules->reads_as_meant && entry->op == '=' && is_texture_key(entry->key)) {
        entry->op = '+';
    }
    entry->value = value;
}

static void read_value(const dialect *rules, ini_line *entry, char *value)
{
    entry->was_quoted = *value == '"';
    if (entry->was_quoted) {
        const char *rest = skip_blanks(unescape_quoted(++value));
        entry->drops_text = *rest && !is_comment_like(rest);
    }
    set_entry_value(rules, entry, value);
}

static fed_kind next_entry(void *user, char **text)
{
    entry_reading *reading = user;
    while (reading->entry < reading->end && !reading->entry->unparsed)
        reading->entry++;
    if (reading->entry == reading->end)
        return FED_END;
    *text = reading->entry->unparsed;
    reading->has_no_key = **text == '=';
    if (reading->has_no_key && reading->file->dialect->equals_extends_last_key)
        return FED_VALUE_ALONE;
    return **text == '!' && !strchr(*text, '=') ? FED_KEY_ALONE : FED_ENTRY;
}

static void fill_entry(void *user, const char *key, char *value)
{
    const entry_reading *reading = user;
    const ini_file *file = reading->file;
    ini_line *entry = reading->entry;
    entry->unparsed = NULL;
    if (reading->has_no_key && file->dialect->equals_extends_last_key) {
        entry->key = entry[-1].key;
        entry->value = value;
        entry->op = '.';
        entry->is_leftover = true;
        return;
    }
    entry->key = reading->has_no_key ? "None" : key;
    entry->op = take_operator(file, &entry->key);
    read_value(file->dialect, entry, value);
}

const ini_line *lines_of_block(const ini_file *file, const ini_block *block)
{
    static const ini_line none; /* Callers add the count, which C forbids for a null pointer. */
    if (block->count == 0)
        return &none;
    ini_line *first = &file->lines.items[block->first];
    entry_reading reading = {.file = file, .entry = first, .end = first + block->count};
    /* This inih has parsed the header, and every entry has its '='. A build that uses the heap can still fail. */
    if (!feed_inih(&(inih_client){.user = &reading, .next_line = next_entry, .on_entry = fill_entry}))
        out_of_memory();
    return first;
}

const ini_block *block_around(const ini_file *file, uint32_t line)
{
    size_t begun = 0;
    for (size_t end = file->blocks.count; begun < end;) {
        size_t middle = begun + (end - begun) / 2;
        if (file->blocks.items[middle].number <= line)
            begun = middle + 1;
        else
            end = middle;
    }
    return begun > 0 ? &file->blocks.items[begun - 1] : NULL;
}
