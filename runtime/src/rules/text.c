/* Comparing and cutting ASCII text, and reading launch switches. */
#include "rules/text.h"

int cvc_text_compare(cvc_slice left, cvc_slice right)
{
    size_t shared = left.length < right.length ? left.length : right.length;
    for (size_t i = 0; i < shared; i++) {
        int difference =
            left.start[i] == right.start[i] ? 0 : cvc_text_lower(left.start[i]) - cvc_text_lower(right.start[i]);
        if (difference != 0)
            return difference;
    }
    return (left.length > right.length) - (left.length < right.length);
}

bool cvc_text_starts_with(cvc_slice text, const char *prefix)
{
    for (size_t i = 0; prefix[i]; i++)
        if (i == text.length || cvc_text_lower(text.start[i]) != cvc_text_lower(prefix[i]))
            return false;
    return true;
}

bool cvc_text_equals(cvc_slice left, const char *right)
{
    for (size_t i = 0; i < left.length; i++)
        if (!right[i] || cvc_text_lower(left.start[i]) != cvc_text_lower(right[i]))
            return false;
    return !right[left.length];
}

bool cvc_text_contains(cvc_slice text, cvc_slice part)
{
    for (size_t at = 0; at + part.length <= text.length; at++)
        if (cvc_text_compare(cvc_slice_at(text.start + at, part.length), part) == 0)
            return true;
    return false;
}

cvc_slice cvc_text_trim(cvc_slice text)
{
    while (text.length > 0 && cvc_text_is_space(text.start[0]))
        text = cvc_slice_from(text, 1);
    while (text.length > 0 && cvc_text_is_space(text.start[text.length - 1]))
        text.length--;
    return text;
}

cvc_slice cvc_text_unquote(cvc_slice text)
{
    bool quoted = text.length >= 2 && text.start[0] == '"' && text.start[text.length - 1] == '"';
    return quoted ? cvc_slice_at(text.start + 1, text.length - 2) : text;
}

bool cvc_text_cut(cvc_slice *rest, char separator, cvc_slice *head)
{
    const char *found = (const char *)memchr(rest->start, separator, rest->length);
    *head = cvc_slice_at(rest->start, found ? (size_t)(found - rest->start) : rest->length);
    *rest = cvc_slice_from(*rest, head->length + (found ? 1 : 0));
    return found != NULL;
}

bool cvc_text_next_word(cvc_slice *rest, cvc_slice *word)
{
    while (rest->length > 0 && cvc_text_is_space(rest->start[0]))
        *rest = cvc_slice_from(*rest, 1);
    size_t length = 0;
    for (bool quoted = false; length < rest->length && (quoted || !cvc_text_is_space(rest->start[length])); length++)
        quoted = quoted != (rest->start[length] == '"');
    *word = cvc_slice_at(rest->start, length);
    *rest = cvc_slice_from(*rest, length);
    return length > 0;
}

bool cvc_text_next_switch(cvc_slice *rest, const char *name, cvc_slice *value)
{
    for (cvc_slice word; cvc_text_next_word(rest, &word);) {
        word = cvc_text_unquote(word);
        if (word.length > 0 && word.start[0] == '-' && cvc_text_starts_with(cvc_slice_from(word, 1), name)) {
            *value = cvc_text_unquote(cvc_slice_from(word, 1 + strlen(name)));
            return true;
        }
    }
    return false;
}

bool cvc_text_has_switch(cvc_slice command_line, const char *name)
{
    for (cvc_slice value; cvc_text_next_switch(&command_line, name, &value);)
        if (value.length == 0)
            return true;
    return false;
}

bool cvc_text_launch_profile(cvc_slice command_line, cvc_slice *profile)
{
    cvc_slice rest = command_line;
    bool named =
        cvc_text_next_switch(&rest, "DeviceProfile=", profile) || cvc_text_next_switch(&command_line, "dp=", profile);
    return named && profile->length > 0;
}

bool cvc_text_launch_bucket(cvc_slice command_line, cvc_bucket *bucket)
{
    cvc_slice value;
    if (!cvc_text_next_switch(&command_line, "MemBucket=", &value) || value.length != 1)
        return false;
    if (value.start[0] < '0' || value.start[0] >= '0' + CVC_BUCKET_COUNT)
        return false;
    *bucket = (cvc_bucket)(value.start[0] - '0');
    return true;
}
