/* Reads short device rules, and says what is wrong with one in the words of its author. */
#include "syntax/short_rule.h"

#include "base/str.h"
#include "syntax/lines.h"

#define BLANKS " \t\v\f"
#define OPERATOR_MARKS "~=!<>"

enum { LONGEST_SHOWN = 40 };

typedef struct rule_reader {
    arena *memory;
    const char *at;
    bool has_pattern, pattern_read_version;
} rule_reader;

bool is_short_rule(const char *text)
{
    const char *word = skip_blanks(text);
    char after_word = word[strcspn(word, BLANKS "(=")];
    return after_word != '(' && after_word != '=';
}

static const char *take(rule_reader *reader, size_t length)
{
    const char *taken = arena_copy(reader->memory, cvc_slice_at(reader->at, length));
    reader->at = skip_blanks(reader->at + length);
    return taken;
}

static const char *take_word(rule_reader *reader)
{
    return take(reader, strcspn(reader->at, BLANKS));
}

static const char *expected(const rule_reader *reader, const char *what, const char *found)
{
    if (!*found)
        return arena_format(reader->memory, "expected %s at its end", what);
    return arena_format(reader->memory, "expected %s, not '%s'", what, clipped(reader->memory, found, LONGEST_SHOWN));
}

/* subject: fact | "$1" */
static const char *read_subject(rule_reader *reader, short_condition *out)
{
    out->fact = take(reader, strcspn(reader->at, BLANKS OPERATOR_MARKS "'\"()"));
    if (!*out->fact)
        return expected(reader, "a fact", reader->at);
    if (*out->fact != '$')
        return has_prefix(out->fact, "SRC_") ? "a short rule names its facts without SRC_" : NULL;
    if (strcmp(out->fact, "$1") != 0)
        return "only a pattern's first group can be read, as $1";
    out->fact = NULL;
    return reader->has_pattern ? NULL : "$1 needs a pattern before it";
}

static const char *read_operator(rule_reader *reader, short_condition *out)
{
    const char *marks = take(reader, strspn(reader->at, OPERATOR_MARKS));
    for (out->compare = CVB_SHORT_EQUAL; out->compare <= CVB_SHORT_REGEX; out->compare++)
        if (strcmp(marks, cvc_format_compare_name(out->compare)) == 0)
            return NULL;
    return expected(reader, "one of ~ = != < <= > >=", *marks ? marks : take_word(reader));
}

/* operand: word | "'" text "'" */
static const char *read_operand(rule_reader *reader, short_condition *out)
{
    if (*reader->at == '"')
        return "text stands in single quotes here, with each backslash written once";
    if (*reader->at != '\'') {
        out->operand = take_word(reader);
        return *out->operand ? NULL : expected(reader, "a value", "");
    }
    const char *end = strchr(++reader->at, '\'');
    if (!end)
        return "a single quote is not closed";
    out->operand = take(reader, (size_t)(end - reader->at));
    reader->at = skip_blanks(end + 1);
    bool needs_empty_fact = !*out->operand && out->compare == CVB_SHORT_EQUAL;
    return needs_empty_fact ? "= '' never holds, since a condition on an absent fact fails" : NULL;
}

/* An order holds only between numbers or versions, so any other operand could never be met. */
static const char *check_order(const rule_reader *reader, const short_condition *made, bool is_version)
{
    if (made->compare < CVB_SHORT_LESS || made->compare > CVB_SHORT_GREATER_EQUAL)
        return NULL;
    int order;
    cvc_slice operand = cvc_slice_of(made->operand);
    if (cvc_format_short_order(operand, operand, is_version, &order))
        return NULL;
    if (is_version)
        return expected(reader, "a version such as 8.1", made->operand);
    bool is_dotted = *made->operand && !made->operand[strspn(made->operand, "0123456789.")];
    return arena_format(reader->memory, "%s%s", expected(reader, "a plain number", made->operand),
                        is_dotted ? "; only a fact whose name ends in Version compares part by part" : "");
}

/* condition: subject operator operand */
static const char *read_condition(rule_reader *reader, short_condition *out)
{
    const char *problem = read_subject(reader, out);
    if (!problem)
        problem = read_operator(reader, out);
    if (!problem)
        problem = read_operand(reader, out);
    if (problem)
        return problem;
    bool is_version = out->fact ? cvc_format_is_version_fact(out->fact) : reader->pattern_read_version;
    if (out->compare == CVB_SHORT_REGEX) {
        reader->has_pattern = true;
        reader->pattern_read_version = is_version;
    }
    return check_order(reader, out, is_version);
}

/* A profile's name may hold spaces. Moves past the "if", or else gives the first word. */
static bool read_profile(rule_reader *reader, const char **profile)
{
    const char *start = reader->at;
    while (*reader->at) {
        const char *word = reader->at;
        if (same_name(take_word(reader), "if")) {
            *profile = arena_copy(reader->memory, cvc_text_trim(cvc_slice_at(start, (size_t)(word - start))));
            return true;
        }
    }
    reader->at = start;
    *profile = take_word(reader);
    return false;
}

/* rule: profile "if" condition {"and" condition} */
short_rule parse_short_rule(arena *memory, const char *text)
{
    rule_reader reader = {.memory = memory, .at = skip_blanks(text)};
    short_rule read = {0};
    if (!read_profile(&reader, &read.profile))
        read.problem = expected(&reader, "'if' and a condition", take_word(&reader));
    else if (!*read.profile)
        read.problem = "it names no profile";
    while (!read.problem) {
        short_condition made = {0};
        read.problem = read_condition(&reader, &made);
        if (!read.problem)
            PUSH(memory, read.conditions, made);
        if (read.problem || !*reader.at)
            break;
        const char *joint = take_word(&reader);
        if (same_name(joint, "or") || same_name(joint, "||"))
            read.problem = "there is no 'or'; write a second rule for the same profile";
        else if (!same_name(joint, "and"))
            read.problem =
                arena_format(memory, "%s; text with spaces stands in single quotes", expected(&reader, "'and'", joint));
    }
    return read;
}
