/* What the keys and operators of an entry mean, wherever the entry comes from. */
#include "syntax/ini_file.h"

#include "base/str.h"

bool is_cvars_key(const char *key)
{
    return has_prefix(key, "CVars") && (key[5] == '\0' || key[5] == '_');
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
    if (rules->reads_as_meant && is_cvars_key(entry->key)) {
        close_up_around_equals(value);
        entry->op = (char)(entry->op == '=' ? '+' : entry->op);
    }
    entry->value = value;
}
