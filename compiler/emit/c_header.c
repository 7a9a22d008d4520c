#include "emit/c_header.h"

#include "emit/c_text.h"
#include "rules/value.h"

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
