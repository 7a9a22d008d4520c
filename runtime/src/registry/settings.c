/* The player's choices as ini text: the host's values at the tag GameSetting. */
#include "registry/choices.h"
#include "registry/loading.h"
#include "registry/resolve.h"

#define GROUPS_SECTION "ScalabilityGroups"
#define OTHERS_SECTION "CVars"
#define UTF8_MARK "\xEF\xBB\xBF"

/* In quoted text, a backslash and a character of the first row stand for the one below it. */
static const char ESCAPE_CODES[] = "\"\\nrt";
static const char ESCAPED_CHARS[] = "\"\\\n\r\t";

/* ---- Saving ---- */

/* Quotes text that has white space at an end or any of the `special` characters. */
static void write_field(cvc_writer *writer, const char *text, const char *special)
{
    if (!strpbrk(text, special) && cvc_text_trim(cvc_slice_of(text)).length == strlen(text)) {
        cvc_write_text(writer, text);
        return;
    }
    cvc_write_char(writer, '"');
    for (; *text; text++) {
        const char *escaped = strchr(ESCAPED_CHARS, *text);
        if (escaped)
            cvc_write_char(writer, '\\');
        cvc_write_char(writer, *(escaped ? &ESCAPE_CODES[escaped - ESCAPED_CHARS] : text));
    }
    cvc_write_char(writer, '"');
}

static bool is_players_choice(const cvc_variable *variable, const void *context)
{
    (void)context;
    return cvc_choice_of(variable) != NULL;
}

static void write_section(cvc_writer *writer, const cvc_registry *registry, cvc_variable *const *choices, size_t count,
                          bool of_groups)
{
    bool has_header = false;
    for (size_t i = 0; i < count; i++) {
        const cvc_variable *variable = choices[i];
        char buffer[CVC_NUMBER_TEXT_SIZE];
        if (cvc_text_starts_with(cvc_name_of(variable), "sg.") != of_groups)
            continue;
        if (!has_header) {
            cvc_write_text(writer, writer->length > 0 ? "\n" : "");
            cvc_write_text(writer, of_groups ? "[" GROUPS_SECTION "]\n" : "[" OTHERS_SECTION "]\n");
            has_header = true;
        }
        write_field(writer, cvc_name_of(variable).start, "\"\\\n\r\t;#=[/");
        cvc_write_char(writer, '=');
        write_field(writer, cvc_choice_text(registry, variable, buffer), "\"\\\n\r\t;#/");
        cvc_write_char(writer, '\n');
    }
}

cvc_status cvc_save_settings(const cvc_registry *registry, char *buffer, size_t size, size_t *length)
{
    size_t count;
    cvc_variable **choices = cvc_collect(registry, is_players_choice, NULL, &count);
    if (!choices)
        return CVC_ERR_NO_MEMORY;
    cvc_writer writer = {buffer, size, 0};
    write_section(&writer, registry, choices, count, true);
    write_section(&writer, registry, choices, count, false);
    cvc_release(registry, choices);

    *length = writer.length;
    if (size > 0)
        buffer[writer.length < size ? writer.length : 0] = '\0';
    return writer.length < size ? CVC_OK : CVC_ERR_TOO_SMALL;
}

/* ---- Loading ---- */

static bool starts_comment(cvc_slice text)
{
    return text.length > 0 && (text.start[0] == ';' || text.start[0] == '#' || cvc_text_starts_with(text, "//"));
}

/* Moves quoted text from the front of *rest to `out`, which is no shorter. Returns false if the quote stays open. */
static bool read_quoted(cvc_slice *rest, char *out, cvc_slice *field)
{
    size_t length = 0;
    size_t at = 1;
    for (; at < rest->length && rest->start[at] != '"'; at++) {
        bool may_escape = rest->start[at] == '\\' && at + 1 < rest->length;
        const char *code = may_escape ? strchr(ESCAPE_CODES, rest->start[at + 1]) : NULL;
        out[length++] = *(code ? &ESCAPED_CHARS[code - ESCAPE_CODES] : &rest->start[at]);
        at += code != NULL;
    }
    if (at == rest->length)
        return false;
    *field = cvc_slice_at(out, length);
    *rest = cvc_text_trim(cvc_slice_from(*rest, at + 1));
    return true;
}

static bool read_name(cvc_slice *rest, char *scratch, cvc_slice *name)
{
    cvc_slice gap;
    if (rest->start[0] == '"')
        return read_quoted(rest, scratch, name) && cvc_text_cut(rest, '=', &gap) && gap.length == 0;
    bool has_value = cvc_text_cut(rest, '=', name);
    *name = cvc_text_trim(*name);
    return has_value;
}

/* A comment needs white space before it, so that a colour such as #fff is a value. */
static bool read_value(cvc_slice rest, char *scratch, cvc_slice *value)
{
    cvc_slice trimmed = cvc_text_trim(rest);
    if (trimmed.length > 0 && trimmed.start[0] == '"')
        return read_quoted(&trimmed, scratch, value) && (trimmed.length == 0 || starts_comment(trimmed));
    size_t end = 0;
    while (end < rest.length &&
           !(end > 0 && cvc_text_is_space(rest.start[end - 1]) && starts_comment(cvc_slice_from(rest, end))))
        end++;
    *value = cvc_text_trim(cvc_slice_at(rest.start, end));
    return true;
}

static void load_entry(cvc_transaction *transaction, cvc_slice line, unsigned slot_bits, char *scratch)
{
    cvc_slice rest = line;
    cvc_slice name;
    cvc_slice value;
    bool is_entry = read_name(&rest, scratch, &name) && read_value(rest, scratch + name.length, &value);
    cvc_variable *variable = is_entry ? cvc_config_target(transaction, name) : NULL;
    if (!variable) {
        cvc_note_skipped(transaction, line);
        return;
    }
    const cvc_loaded_blob *loaded = transaction->registry->loaded;
    const char *new_name =
        loaded ? cvc_format_detail(&loaded->blob, cvc_name_of(variable).start, CVB_RENAMED_TO) : NULL;
    if (new_name) {
        /* A line under the present name wins, wherever it stands. */
        variable = cvc_config_target(transaction, cvc_slice_of(new_name));
        if (!variable || cvc_choice_of(variable))
            return;
    }
    cvc_content content = cvc_saved_content(transaction, variable, value, slot_bits);
    bool is_ignored = (content.bits & SLOT_UNLISTED) || ((content.bits & SLOT_NO_NUMBER) && cvc_is_number(variable));
    transaction->skipped |= is_ignored;
    cvc_store(transaction, variable, content);
    if (!cvc_is_live(variable))
        cvc_note_unreadable_choice(transaction, variable);
}

static bool is_our_section(cvc_slice header)
{
    cvc_slice rest = cvc_slice_from(header, 1);
    cvc_slice name;
    cvc_text_cut(&rest, ']', &name);
    return cvc_text_equals(cvc_text_trim(name), GROUPS_SECTION) || cvc_text_equals(cvc_text_trim(name), OTHERS_SECTION);
}

static cvc_slice next_ini_line(cvc_slice *rest)
{
    size_t end = 0;
    while (end < rest->length && rest->start[end] != '\n' && rest->start[end] != '\r')
        end++;
    cvc_slice line = cvc_slice_at(rest->start, end);
    *rest = cvc_slice_from(*rest, end < rest->length ? end + 1 : end);
    return cvc_text_trim(line);
}

static void load_lines(cvc_transaction *transaction, cvc_slice text, unsigned slot_bits)
{
    char *scratch = (char *)cvc_allocate_in(transaction, text.length + 1);
    if (!scratch || !cvc_retire(transaction, scratch))
        return;
    if (cvc_text_starts_with(text, UTF8_MARK))
        text = cvc_slice_from(text, strlen(UTF8_MARK));
    for (bool ours = false; text.length > 0 && transaction->status == CVC_OK;) {
        cvc_slice line = next_ini_line(&text);
        if (line.length == 0 || starts_comment(line))
            continue;
        if (line.start[0] == '[')
            ours = is_our_section(line);
        else if (ours)
            load_entry(transaction, line, slot_bits, scratch);
    }
}

static cvc_status load_choices(cvc_registry *registry, const char *text, size_t length, unsigned slot_bits)
{
    if (length > 0 && memchr(text, '\0', length))
        return CVC_ERR_INVALID;
    cvc_transaction transaction = cvc_begin(registry, 0);
    cvc_expect_choices(registry);
    cvc_drop_all_choices(&transaction);
    load_lines(&transaction, cvc_slice_at(text, length), slot_bits);
    /* Levels come from a fresh boot, so that it does not matter whether the blob or the settings were loaded first. */
    if (registry->loaded)
        cvc_reboot(&transaction, registry->selection);
    return cvc_commit(&transaction, CVC_OK);
}

cvc_status cvc_load_settings(cvc_registry *registry, const char *text, size_t length)
{
    return load_choices(registry, text, length, SLOT_CONFIG);
}

cvc_status cvc_load_player_settings(cvc_registry *registry, const char *text, size_t length)
{
    return load_choices(registry, text, length, SLOT_CONFIG | SLOT_PLAYERS_ONLY);
}
