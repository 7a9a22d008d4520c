/* Writes C that also compiles as C++. */
#include "emit/c_source.h"
#include "base/encoding.h"
#include "project/yaml_tree.h"
#include "rules/value.h"

/* ---- Users' text ---- */

enum { LONGEST_COMMENT = 200 };

/* The keywords of C and C++, and the macros and types that system headers spell in lower case. */
static const char TAKEN_WORDS[] =
    " alignas alignof and and_eq asm assert auto bitand bitor bool break case catch char char8_t char16_t char32_t"
    " class co_await co_return co_yield compl complex concept const const_cast consteval constexpr constinit continue"
    " decltype default delete do double dynamic_cast else enum errno explicit export extern false far float for friend"
    " goto i386 if inline int interface linux long main mutable namespace near new noexcept noreturn not not_eq nullptr"
    " operator or or_eq private protected public register reinterpret_cast requires restrict return short signed"
    " size_t sizeof small static static_assert static_cast stderr stdin stdout struct switch template this"
    " thread_local throw true try typedef typeid typename typeof typeof_unqual union unix unsigned using virtual void"
    " volatile wchar_t while xor xor_eq ";

/* A string literal in plain ASCII, or `NULL` for NULL. */
static const char *c_string(arena *memory, const char *text)
{
    if (!text)
        return "NULL";
    buffer out = {.memory = memory};
    buffer_add_char(&out, '"');
    for (const char *at = text; *at; at++) {
        unsigned char byte = (unsigned char)*at;
        bool would_start_trigraph = byte == '?' && at > text && at[-1] == '?';
        if (byte == '"' || byte == '\\' || would_start_trigraph)
            buffer_add_char(&out, '\\');
        if (byte < ' ' || byte > '~')
            buffer_add_format(&out, "\\%03o", byte);
        else
            buffer_add_char(&out, *at);
    }
    buffer_add_char(&out, '"');
    return buffer_text(&out);
}

/* U+202A to U+202E and U+2066 to U+2069 reorder what a reader sees, and compilers warn of them. */
static bool is_direction_mark(const unsigned char *at)
{
    return at[0] == 0xE2 &&
           ((at[1] == 0x80 && at[2] >= 0xAA && at[2] <= 0xAE) || (at[1] == 0x81 && at[2] >= 0xA6 && at[2] <= 0xA9));
}

/* A comment on one line. Long text is clipped. */
static const char *c_comment(arena *memory, const char *text)
{
    buffer out = {.memory = memory};
    buffer_add_text(&out, "/* ");
    for (const char *at = valid_utf8(memory, clipped(memory, text, LONGEST_COMMENT)); *at; at++) {
        if (is_direction_mark((const unsigned char *)at)) {
            at += 2;
            continue;
        }
        char last = LAST(out);
        if ((last == '*' && *at == '/') || (last == '/' && *at == '*') || (last == '?' && *at == '?'))
            buffer_add_char(&out, ' ');
        if ((unsigned char)*at > ' ')
            buffer_add_char(&out, *at);
        else if (last != ' ')
            buffer_add_char(&out, ' ');
    }
    buffer_add_text(&out, LAST(out) == ' ' ? "*/" : " */");
    return buffer_text(&out);
}

static bool is_taken(const char *name)
{
    for (const char *at = TAKEN_WORDS; (at = strstr(at + 1, name)) != NULL;)
        if (at[-1] == ' ' && at[strlen(name)] == ' ')
            return true;
    return false;
}

bool is_c_name(const char *name)
{
    for (const char *at = name; *at; at++)
        if (!cvc_text_is_word(*at))
            return false;
    return *name && !cvc_text_is_digit(*name) && !is_taken(name);
}

const char *c_name(arena *memory, const char *text, const char *guard)
{
    buffer out = {.memory = memory};
    bool has_lower_case = false;
    for (const char *at = text; *at; at++) {
        has_lower_case |= *at >= 'a' && *at <= 'z';
        if (cvc_text_is_word(*at) && *at != '_')
            buffer_add_char(&out, *at);
        else if (out.count > 0 && LAST(out) != '_')
            buffer_add_char(&out, '_');
    }
    const char *name = buffer_text(&out);
    return has_lower_case && is_c_name(name) ? name : arena_format(memory, "%s%s", guard, name);
}

/* ---- A blob as an array ---- */

enum { BYTES_PER_LINE = 16 };

static void add_bytes(buffer *out, cvc_slice bytes)
{
    static const char digits[] = "0123456789abcdef";
    for (size_t i = 0; i < bytes.length; i++) {
        unsigned char byte = (unsigned char)bytes.start[i];
        const char item[] = {' ', '0', 'x', digits[byte >> 4], digits[byte & 15], ','};
        if (i % BYTES_PER_LINE == 0)
            buffer_add_text(out, "\n   ");
        buffer_add(out, cvc_slice_at(item, sizeof item));
    }
}

static void add_declarations(buffer *out, const char *symbol)
{
    buffer_add_format(out,
                      "#ifdef __cplusplus\nextern \"C\" {\n#endif\n"
                      "extern const unsigned char %s[];\n"
                      "extern const size_t %s_size;\n"
                      "#ifdef __cplusplus\n}\n#endif\n\n",
                      symbol, symbol);
}

cvc_slice blob_as_c_array(arena *memory, cvc_slice bytes, const cvc_blob_info *info, const char *symbol, bool is_header)
{
    buffer out = {.memory = memory};
    const char *title =
        arena_format(memory, "Written by `cvarc bake` for %s, %s. Do not edit.", info->platform, info->build);
    buffer_add_format(&out, "%s\n#include <stddef.h>\n\n", c_comment(memory, title));
    if (is_header)
        buffer_add_format(&out, "#ifndef CVARC_GENERATED_%s_H\n#define CVARC_GENERATED_%s_H\n", symbol, symbol);
    else
        add_declarations(&out, symbol);
    const char *linkage = is_header ? "static " : "";
    buffer_add_format(&out, "%sconst size_t %s_size = %zu;\n", linkage, symbol, bytes.length);
    buffer_add_format(&out, "%sconst unsigned char %s[] = {", linkage, symbol);
    add_bytes(&out, bytes);
    buffer_add_text(&out, is_header ? "\n};\n#endif\n" : "\n};\n");
    return buffer_slice(&out);
}

/* ---- A schema as typed handles, and the table that registers them ---- */

typedef struct handle_type {
    const char *name, *constant, *c_type, *setter;
} handle_type;

static const handle_type HANDLE_TYPES[] = {
    [CVC_TYPE_BOOL] = {"bool", "CVC_TYPE_BOOL", "bool ", "cvc_set_bool"},
    [CVC_TYPE_INT] = {"int", "CVC_TYPE_INT", "int32_t ", "cvc_set_int"},
    [CVC_TYPE_FLOAT] = {"float", "CVC_TYPE_FLOAT", "float ", "cvc_set_float"},
    [CVC_TYPE_STRING] = {"string", "CVC_TYPE_STRING", "const char *", "cvc_set_text"},
};

typedef struct header {
    buffer out;
    arena *memory;
    const char *prefix;
    const entry_list *entries;
    name_list members; /* One for each entry. */
} header;

static const char *upper_case(arena *memory, const char *text)
{
    char *copy = copy_text(memory, text);
    for (char *at = copy; *at; at++)
        if (*at >= 'a' && *at <= 'z')
            *at = (char)(*at - 'a' + 'A');
    return copy;
}

/* FNV-1a, which unlike the hash of our maps is the same on every host and in every release. */
static unsigned lasting_hash(const char *text)
{
    uint32_t hash = 0x811C9DC5U;
    for (const char *at = text; *at; at++)
        hash = (hash ^ (unsigned char)*at) * 0x01000193U;
    return (unsigned)((hash ^ hash >> 16) & 0xFFFFU);
}

/* When cvars would share a member's name, none of them gets it, so that adding one cannot redirect existing code. */
static name_list member_names(arena *memory, const entry_list *entries)
{
    name_list members = {0};
    map uses = {.exact = true};
    EACH(const schema_entry *const, entry, *entries) {
        PUSH(memory, members, c_name(memory, (*entry)->name, "cvar_"));
        map_insert(memory, &uses, cvc_slice_of(LAST(members)))->number++;
    }
    for (size_t i = 0; i < members.count; i++) {
        const char **name = &members.items[i];
        if (map_find(&uses, cvc_slice_of(*name))->number == 1)
            continue;
        do
            *name = arena_format(memory, "%s%s%04x", *name, has_suffix(*name, "_") ? "" : "_",
                                 lasting_hash(entries->items[i]->name));
        while (!map_add(memory, &uses, *name));
    }
    return members;
}

/* In `pattern`, $ stands for the prefix and @ for the type's name. */
static void add_pattern(header *h, const char *pattern, const char *type_name)
{
    for (const char *at = pattern; *at; at++) {
        if (*at == '$' || *at == '@')
            buffer_add_text(&h->out, *at == '$' ? h->prefix : type_name);
        else
            buffer_add_char(&h->out, *at);
    }
}

static void add_handle_type(header *h, const handle_type *type)
{
    const char *pattern = arena_format(
        h->memory,
        "typedef struct $_@_var { cvc_var *var; } $_@_var;\n"
        "static inline %s$_get_@($_@_var handle) { return cvc_get_@(handle.var); }\n"
        "static inline %s$_render_@($_@_var handle) { return cvc_render_@(handle.var); }\n"
        "static inline cvc_status $_set_@(cvc_registry *registry, $_@_var handle, %svalue, cvc_set_by set_by)\n"
        "{\n    return %s(registry, handle.var, value, set_by, 0);\n}\n\n",
        type->c_type, type->c_type, type->c_type, type->setter);
    add_pattern(h, pattern, type->name);
}

static void add_members(header *h)
{
    add_pattern(h, "typedef struct $_cvars {\n", "");
    for (size_t i = 0; i < h->entries->count; i++) {
        const schema_entry *entry = h->entries->items[i];
        const char *about = entry->help ? arena_format(h->memory, "%s: %s", entry->name, entry->help) : entry->name;
        buffer_add_format(&h->out, "    struct %s_%s_var %s; %s\n", h->prefix, HANDLE_TYPES[entry->type].name,
                          h->members.items[i], c_comment(h->memory, about));
    }
    add_pattern(h, "} $_cvars;\n\n", "");
}

static const char *flags_expression(arena *memory, uint32_t flags)
{
    buffer out = {.memory = memory};
    for (size_t i = 0; i < FLAG_NAME_COUNT; i++)
        if (flags & FLAG_NAMES[i].flag)
            buffer_add_format(&out, "%sCVC_FLAG_%s", out.count > 0 ? " | " : "",
                              upper_case(memory, FLAG_NAMES[i].name));
    return out.count > 0 ? buffer_text(&out) : "0";
}

/* Printed anew, because C would read some numbers, such as 010, differently. */
static const char *bound_literal(arena *memory, const char *text, const char *if_absent)
{
    if (!text)
        return if_absent;
    char digits[CVC_NUMBER_TEXT_SIZE];
    cvc_type type = cvc_value_fits(cvc_slice_of(text), CVC_TYPE_INT) ? CVC_TYPE_INT : CVC_TYPE_FLOAT;
    const char *number = cvc_value_format(cvc_value_parse(cvc_slice_of(text)), type, digits);
    return arena_format(memory, "%s%s", number, strpbrk(number, ".eE") ? "" : ".0");
}

static bool is_zero(const char *text)
{
    return text && cvc_value_parse(cvc_slice_of(text)).as_float == 0;
}

static const char *range_literals(arena *memory, const schema_entry *entry)
{
    if (!entry->min && !entry->max)
        return "0, 0";
    /* Two zeros would mean no range. These round to zero. */
    if (is_zero(entry->min) && is_zero(entry->max))
        return "-1e-300, 1e-300";
    return arena_format(memory, "%s, %s", bound_literal(memory, entry->min, "-1e300"),
                        bound_literal(memory, entry->max, "1e300"));
}

/* Every field is given, in order: C++17 has no designated initialisers. */
static void add_table(header *h)
{
    add_pattern(h,
                "#ifdef __GNUC__\n#pragma GCC diagnostic push\n"
                "#pragma GCC diagnostic ignored \"-Woverlength-strings\"\n#endif\n"
                "static const cvc_var_desc $_cvar_table[] = {\n",
                "");
    EACH(const schema_entry *const, item, *h->entries) {
        const schema_entry *entry = *item;
        buffer_add_format(&h->out, "    {%s, %s, %s, 0, %s,\n     %s, %s, NULL, 0, NULL, NULL, NULL, {NULL}},\n",
                          c_string(h->memory, entry->name), HANDLE_TYPES[entry->type].constant,
                          flags_expression(h->memory, entry->flags), c_string(h->memory, entry->default_text),
                          c_string(h->memory, entry->help), range_literals(h->memory, entry));
    }
    buffer_add_text(&h->out, "};\n#ifdef __GNUC__\n#pragma GCC diagnostic pop\n#endif\n\n");
}

static void add_registration(header *h)
{
    add_pattern(
        h,
        "/* Registers every cvar and fills in its handle. Fails as cvc_register_table does, changing nothing. */\n"
        "static inline cvc_status $_register_cvars(cvc_registry *registry, $_cvars *cvars)\n{\n",
        "");
    buffer_add_format(&h->out,
                      "    cvc_status status = cvc_register_table(registry, %s_cvar_table, %zu);\n"
                      "    if (status < 0)\n        return status;\n",
                      h->prefix, h->entries->count);
    for (size_t i = 0; i < h->members.count; i++)
        buffer_add_format(&h->out, "    cvars->%s.var = cvc_find(registry, %s_cvar_table[%zu].name);\n",
                          h->members.items[i], h->prefix, i);
    buffer_add_text(&h->out, "    return status;\n}\n\n");
}

cvc_slice schema_as_c_header(arena *memory, const entry_list *entries, const char *prefix)
{
    header h = {{.memory = memory}, memory, prefix, entries, member_names(memory, entries)};
    add_pattern(&h,
                "/* Written by `cvarc schema header`. Do not edit. */\n"
                "#ifndef CVARC_GENERATED_$_H\n#define CVARC_GENERATED_$_H\n\n"
                "/* The two-file runtime, if it is there. */\n"
                "#if !defined(CVC_CVAR_H) && defined(__has_include)\n"
                "#if __has_include(\"cvarc.h\")\n#include \"cvarc.h\"\n#endif\n#endif\n"

                "#ifndef CVC_CVAR_H\n#include <cvarc/cvar.h>\n#endif\n\n",
                "");
    for (size_t type = CVC_TYPE_BOOL; type < COUNT_OF(HANDLE_TYPES); type++)
        add_handle_type(&h, &HANDLE_TYPES[type]);
    add_members(&h);
    add_table(&h);
    add_registration(&h);
    buffer_add_text(&h.out, "#endif\n");
    return buffer_slice(&h.out);
}

/* ---- Finding that schema, with or without a project ---- */

/* A schema and a manifest are both YAML, but only the first has the key `cvars`. */
static bool is_schema_file(session *run, const char *path)
{
    if (kind_of_path(run, path) != OS_FILE || !(has_suffix(path, ".yaml") || has_suffix(path, ".yml")))
        return false;
    yaml_file file = read_yaml(run, path);
    for (const node *item = map_items(&file, file.root); item; item = item->next)
        if (same_name(item->key, "cvars"))
            return true;
    return false;
}

/* A schema that is named needs no project around it. NULL after reporting why. */
static const schema *chosen_schema(session *run, const setup *options)
{
    const char *path = options->source;
    bool names_schema = path && is_schema_file(run, path);
    if (!names_schema && (path || options->schemas.count == 0)) {
        const project *opened = open_project(run, options);
        return opened ? &opened->schema : NULL;
    }
    schema *declared = NEW(&run->arena, schema);
    if (names_schema)
        read_schema(run, path, declared);
    EACH(const char *const, other, options->schemas)
        read_schema(run, *other, declared);
    return run->diags.fatal_count == 0 ? declared : NULL;
}

static entry_list typed_entries(session *run, const schema *declared)
{
    entry_list typed = {0};
    EACH(schema_entry *const, entry, declared->entries) {
        if ((*entry)->type != CVC_TYPE_UNKNOWN)
            PUSH(&run->arena, typed, *entry);
        else
            report_about(&run->diags, CODE_ASSUMED, (*entry)->at, (*entry)->name,
                         "'%s' has no type, so it gets no handle", (*entry)->name);
    }
    if (typed.count == 0)
        with_cure(&run->diags, report(&run->diags, CODE_EMPTY_INPUT, NOWHERE, "no schema declares a cvar with a type"),
                  "pass --schema FILE, or put `schema:` in cvarc.yaml");
    return typed;
}

entry_list cvars_with_handles(session *run, const setup *options)
{
    const schema *declared = chosen_schema(run, options);
    return declared ? typed_entries(run, declared) : (entry_list){0};
}
