/* Goes back from a setting or a finding to the text of its line. */
#include "check/rules/written.h"

#include "check/checks.h"
#include "syntax/stray_characters.h"
#include "syntax/trailing_comments.h"

cvc_slice written_text(const setting *item)
{
    const char *text = item->record->value;
    if (is_profile_list(item->list) || item->list->route == ROUTE_STATE)
        text = strchr(text, '=') + 1;
    return without_trailing_comment(text);
}

bool names_a_cvar(const setting *item)
{
    const char *name = item->cvar->name;
    bool may_be_setting = item->list->route == ROUTE_SECTION &&
                          (same_name(name, "BasedOn") || (*item->list->name == '/' && !strchr(name, '.')));
    return !may_be_setting && !is_mangled(name) && !has_stray_character(name);
}

bool has_decimal_comma(cvc_slice text)
{
    cvc_slice whole;
    return cvc_text_cut(&text, ',', &whole) && text.length > 0 && cvc_text_is_digit(text.start[0]) &&
           !memchr(text.start, '.', text.length) && !memchr(whole.start, '.', whole.length) &&
           !cvc_value_of_word(whole) && cvc_value_fits(whole, CVC_TYPE_INT) && cvc_value_fits(text, CVC_TYPE_FLOAT);
}

void with_decimal_point(diagnostics *diags, finding *found, cvc_slice text)
{
    char *number = arena_copy(diags->memory, text);
    char *comma = strchr(number, ',');
    bool may_count_thousands = strlen(comma + 1) == 3 && cvc_value_parse_int(text) != 0;
    *comma = '.';
    if (may_count_thousands) {
        with_cure(diags, found, "write %s, or %.*s%s", number, (int)(comma - number), number, comma + 1);
        return;
    }
    with_cure(diags, found, "write %s", number);
    with_replacement(diags, found, arena_copy(diags->memory, text), number);
}
