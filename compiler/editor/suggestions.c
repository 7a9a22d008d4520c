/* Works out from the section and the start of a line what kind of word comes next, and offers the tree's own. */
#include "editor/suggestions.h"

#include "base/findings/waivers.h"
#include "model/facts.h"
#include "syntax/texture_entry.h"

typedef struct suggester {
    arena *memory;
    const tree_view *view;
    const ini_file *file;
    cvc_slice typed;  /* Of the word at the cursor. */
    const char *word; /* A copy of it. */
    map seen;
    suggestions found;
} suggester;

const char *schema_summary(arena *memory, const schema_entry *entry)
{
    buffer text = {.memory = memory};
    if (entry->type != CVC_TYPE_UNKNOWN)
        buffer_add_format(&text, ", %s", cvc_type_name(entry->type));
    if (entry->default_text)
        buffer_add_format(&text, ", default %s", *entry->default_text ? entry->default_text : "empty");
    if (entry->min)
        buffer_add_format(&text, ", at least %s", entry->min);
    if (entry->max)
        buffer_add_format(&text, ", at most %s", entry->max);
    for (size_t i = 0; i < FLAG_NAME_COUNT; i++)
        if (entry->flags & FLAG_NAMES[i].flag)
            buffer_add_format(&text, ", %s", FLAG_NAMES[i].name);
    return text.count > 0 ? buffer_text(&text) + strlen(", ") : NULL;
}

/* NULL if it does not fit what has been typed, or was offered before. */
static suggestion *offer(suggester *self, suggestion_kind kind, const char *text)
{
    if (self->found.is_cut_short || (self->typed.length > 0 && !cvc_text_contains(cvc_slice_of(text), self->typed)))
        return NULL;
    if (!map_add(self->memory, &self->seen, text))
        return NULL;
    self->found.is_cut_short = self->found.items.count == MOST_SUGGESTIONS;
    if (self->found.is_cut_short)
        return NULL;
    PUSH(self->memory, self->found.items, (suggestion){.text = text, .kind = kind});
    return &LAST(self->found.items);
}

static void offer_all(suggester *self, suggestion_kind kind, const char *const *texts, size_t count)
{
    for (size_t i = 0; i < count; i++)
        offer(self, kind, texts[i]);
}

/* The word is what follows the last of `separators`, without the spaces before it. */
static void type_after(suggester *self, cvc_slice before, const char *separators)
{
    size_t start = before.length;
    while (start > 0 && !strchr(separators, before.start[start - 1]))
        start--;
    while (start < before.length && cvc_text_is_space(before.start[start]))
        start++;
    self->typed = cvc_slice_from(before, start);
    self->word = arena_copy(self->memory, self->typed);
}

/* ---- The tree's names ---- */

/* The line that is being typed makes a cvar of its own, which is no help. */
static void offer_cvar(suggester *self, const char *name, const schema_entry *entry, bool must_start_so)
{
    bool starts_so = has_prefix(name, self->word);
    if (starts_so != must_start_so || (!entry && cvc_text_equals(self->typed, name)))
        return;
    suggestion *made = offer(self, SUGGEST_CVAR, name);
    if (made && entry) {
        made->detail = schema_summary(self->memory, entry);
        made->help = entry->help;
    }
}

/* Names that start with the word come first, so that a list that is cut short has them. */
static void offer_cvars(suggester *self)
{
    const project *opened = self->view->project;
    for (int round = 0; opened && round < 2; round++) {
        EACH(schema_entry *const, entry, opened->schema.entries)
            offer_cvar(self, (*entry)->name, *entry, round == 0);
        EACH(const model *const, built, self->view->models)
            EACH(cvar *const, item, (*built)->cvars)
                if (!(*item)->schema && (!(*item)->group || group_is_in_use(*built, (*item)->group)))
                    offer_cvar(self, (*item)->name, NULL, round == 0);
    }
}

/* Sections from the tree and from the buffer, which may have some that the tree has not seen yet. */
static void offer_sections_of(suggester *self, const ini_file *file, const char *suffix, const char *except)
{
    EACH(const ini_block, block, file->blocks)
        if (has_suffix(block->section, suffix) && !same_name(block->section, except))
            offer(self, SUGGEST_SECTION, without_suffix(self->memory, block->section, suffix));
}

static void offer_sections(suggester *self, const char *suffix, const char *except)
{
    offer_sections_of(self, self->file, suffix, except);
    EACH(const ini_file *const, file, self->view->files)
        if (strcmp((*file)->source->path, self->file->source->path) != 0)
            offer_sections_of(self, *file, suffix, except);
}

static void offer_truth_values(suggester *self, cvc_slice cvar_name)
{
    const project *opened = self->view->project;
    const map_slot *slot = opened ? map_find(&opened->schema.by_name, cvc_text_trim(cvar_name)) : NULL;
    const schema_entry *entry = slot ? slot->pointer : NULL;
    if (!entry || entry->type != CVC_TYPE_BOOL)
        return;
    offer(self, SUGGEST_VALUE, "True");
    offer(self, SUGGEST_VALUE, "False");
}

static void offer_levels(suggester *self, cvc_slice cvar_name)
{
    EACH(const model *const, built, self->view->models) {
        const cvar *target = find_cvar(*built, arena_copy(self->memory, cvc_text_trim(cvar_name)));
        const group *owner = target ? target->group : NULL;
        for (int32_t level = 0; owner && !owner->is_resolution && level < owner->level_count; level++) {
            const setting_list *list = level_list(owner, level, owner->level_count);
            suggestion *made = offer(self, SUGGEST_VALUE, arena_format(self->memory, "%d", (int)level));
            if (made && list)
                made->detail = arena_format(self->memory, "[%s]", list->name);
        }
    }
}

/* After "name=", or on the name if there is no sign yet. */
static void offer_assignment(suggester *self, cvc_slice before)
{
    cvc_slice name;
    bool is_at_value = cvc_text_cut(&before, '=', &name);
    type_after(self, is_at_value ? before : name, "\"");
    if (!is_at_value) {
        offer_cvars(self);
        return;
    }
    offer_levels(self, name);
    offer_truth_values(self, name);
}

/* ---- Headers ---- */

static void offer_level_headers(suggester *self, const model *built)
{
    EACH(group *const, item, built->groups) {
        const group *owner = *item;
        for (int32_t level = 0; !owner->is_resolution && level < owner->level_count; level++) {
            const setting_list *list = level_list(owner, level, owner->level_count);
            offer(self, SUGGEST_SECTION,
                  list ? list->name : arena_format(self->memory, "%s@%d", owner->name, (int)level));
        }
    }
}

static void offer_headers(suggester *self)
{
    static const char *const cvar_sections[] = {"SystemSettings", "ConsoleVariables"};
    const char *stem = without_suffix(self->memory, self->file->source->path, ".ini");
    if (has_suffix(stem, "Engine")) {
        offer_all(self, SUGGEST_SECTION, cvar_sections, COUNT_OF(cvar_sections));
        offer_all(self, SUGGEST_SECTION, PROJECT_SETTING_SECTIONS, PROJECT_SETTING_SECTION_COUNT);
    }
    EACH(const model *const, built, self->view->models)
        if (has_suffix(stem, "Scalability"))
            offer_level_headers(self, *built);
    EACH(const ini_file *const, file, self->view->files) {
        EACH(const ini_block, block, (*file)->blocks) {
            const char *home;
            if (classify_section(block->section, &home) != SECTION_OTHER && has_suffix(stem, home))
                offer(self, SUGGEST_SECTION, block->section);
        }
    }
    bool names_new_profile = has_suffix(stem, "DeviceProfiles") && self->typed.length > 0;
    cvc_slice rest = self->typed;
    cvc_slice name;
    if (names_new_profile && cvc_text_cut(&rest, ' ', &name)) {
        offer(self, SUGGEST_SECTION, arena_format(self->memory, "%s" PROFILE_SUFFIX, arena_copy(self->memory, name)));
        offer(self, SUGGEST_SECTION, arena_format(self->memory, "%s" FRAGMENT_SUFFIX, arena_copy(self->memory, name)));
        if (self->file->dialect->has_limits_and_states)
            offer(self, SUGGEST_SECTION, arena_format(self->memory, "%s" STATE_SUFFIX, arena_copy(self->memory, name)));
    }
}

/* ---- Struct values ---- */

typedef struct struct_place {
    size_t depth;
    bool is_quoted;
    cvc_slice field; /* Whose value is being typed. Empty at a field's name. */
} struct_place;

static struct_place place_in_struct(suggester *self, cvc_slice before)
{
    struct_place at = {.field = cvc_slice_of("")};
    size_t word = 0;
    for (size_t i = 0; i < before.length; i++) {
        char sign = before.start[i];
        if (at.is_quoted && sign == '\\' && i + 1 < before.length) {
            i++;
        } else if (sign == '"') {
            at.is_quoted = !at.is_quoted;
            word = i + 1;
        } else if (!at.is_quoted && strchr("(),=", sign)) {
            at.field = cvc_text_trim(cvc_slice_at(before.start + word, sign == '=' ? i - word : 0));
            at.depth += sign == '(';
            at.depth -= sign == ')' && at.depth > 0;
            word = i + 1;
        }
    }
    type_after(self, cvc_slice_from(before, word), "");
    return at;
}

static void offer_facts(suggester *self)
{
    name_list facts = known_facts(self->memory, NULL);
    PUSH(self->memory, facts, "PreviousRegexMatch");
    PUSH(self->memory, facts, "ConfigRuleVar");
    EACH(const model *const, built, self->view->models)
        EACH(const rule, item, (*built)->rules)
            EACH(const condition, test, item->conditions)
                if (test->fact)
                    add_name_once(self->memory, &facts, test->fact);
    EACH(const char *const, fact, facts)
        offer(self, SUGGEST_VALUE, arena_format(self->memory, "SRC_%s", *fact));
}

static void offer_rule_words(suggester *self, cvc_slice before)
{
    static const char *const rule_fields[] = {"Profile", "Match"};
    static const char *const condition_fields[] = {"SourceType", "CompareType", "MatchString"};
    struct_place at = place_in_struct(self, before);
    if (at.field.length == 0 && at.depth == 1)
        offer_all(self, SUGGEST_KEY, rule_fields, COUNT_OF(rule_fields));
    else if (at.field.length == 0 && at.depth == 3)
        offer_all(self, SUGGEST_KEY, condition_fields, COUNT_OF(condition_fields));
    else if (cvc_text_equals(at.field, "Profile"))
        offer_sections(self, PROFILE_SUFFIX, "");
    else if (cvc_text_equals(at.field, "SourceType"))
        offer_facts(self);
    for (int i = 0; i <= CVB_HASH && cvc_text_equals(at.field, "CompareType"); i++)
        offer(self, SUGGEST_VALUE, arena_format(self->memory, "CMP_%s", cvc_format_compare_name((cvb_compare)i)));
}

static void offer_texture_groups_of(suggester *self, const ini_file *file)
{
    texture_values defaults = default_texture_values(file->dialect);
    EACH(const ini_block, block, file->blocks) {
        const ini_line *lines = has_suffix(block->section, PROFILE_SUFFIX) ? lines_of_block(file, block) : NULL;
        for (uint32_t i = 0; lines && i < block->count; i++) {
            if (!is_texture_key(lines[i].key))
                continue;
            cvc_slice name = parse_texture_entry(self->memory, file->dialect, &defaults, lines[i].value)->group;
            if (name.length > 0 && !cvc_text_equals(name, self->word))
                offer(self, SUGGEST_VALUE, arena_copy(self->memory, name));
        }
    }
}

/* The engine's, or where any name will do, those that the tree has. */
static void offer_texture_groups(suggester *self)
{
    name_list stock = stock_texture_groups(self->memory, self->file->dialect);
    offer_all(self, SUGGEST_VALUE, stock.items, stock.count);
    EACH(const ini_file *const, file, self->view->files)
        if (stock.count == 0)
            offer_texture_groups_of(self, *file);
}

static void offer_texture_words(suggester *self, cvc_slice before)
{
    const dialect *rules = self->file->dialect;
    struct_place at = place_in_struct(self, before);
    cvb_texture_field field;
    if (at.depth != 1)
        return;
    if (cvc_text_equals(at.field, TEXTURE_GROUP_FIELD)) {
        offer_texture_groups(self);
    } else if (at.field.length == 0) {
        offer(self, SUGGEST_KEY, TEXTURE_GROUP_FIELD);
        for (field = 0; (size_t)field < (size_t)rules->texture_field_count; field++) {
            suggestion *made = offer(self, SUGGEST_KEY, cvc_texture_field_name(field));
            if (made)
                made->detail = arena_format(self->memory, "default %s", default_of_texture_field(rules, field));
        }
    } else if (find_texture_field(at.field, &field)) {
        word_list words = words_of_texture_field(rules, field);
        offer_all(self, SUGGEST_VALUE, words.items, words.count);
    }
}

/* ---- Entries ---- */

static void offer_list_keys(suggester *self, const char *sign, bool is_state)
{
    int kinds = self->file->dialect->has_limits_and_states ? LIST_KIND_COUNT : LIST_CVARS + 1;
    for (int bucket = PLAIN_LIST; bucket >= 0; bucket--) {
        const char *suffix =
            bucket == PLAIN_LIST ? "" : arena_format(self->memory, "_%s", cvc_bucket_name((cvc_bucket)bucket));
        for (int kind = 0; kind < kinds; kind++)
            if (!is_state || state_has_list((list_kind)kind, bucket))
                offer(self, SUGGEST_KEY, arena_format(self->memory, "%s%s%s", sign, LIST_KEYS[kind], suffix));
    }
}

/* A list's key comes with its plus, unless an operator has been typed. */
static void offer_profile_keys(suggester *self, const char *section, const char *sign)
{
    offer_list_keys(self, sign, is_state_header(section));
    if (!has_suffix(section, PROFILE_SUFFIX))
        return;
    offer(self, SUGGEST_KEY, arena_format(self->memory, "%sFragmentIncludes", sign));
    offer(self, SUGGEST_KEY, arena_format(self->memory, "%s" TEXTURE_KEY, sign));
    if (self->file->dialect->has_override_fragments)
        offer(self, SUGGEST_KEY, arena_format(self->memory, "%sOverrideFragmentIncludes", sign));
    if (*sign) {
        offer(self, SUGGEST_KEY, "BaseProfileName");
        offer(self, SUGGEST_KEY, "DeviceType");
    }
}

/* A half-typed device type makes a platform of its own, which has no profile of its name. */
static void offer_platforms(suggester *self)
{
    EACH(const model *const, built, self->view->models)
        if ((*built)->default_profile->section || !same_name((*built)->platform->name, self->word))
            offer(self, SUGGEST_VALUE, (*built)->platform->name);
}

static void offer_profile_values(suggester *self, const char *section, const char *key, cvc_slice before)
{
    if (is_list_key(key))
        offer_assignment(self, before);
    else if (same_name(key, "BaseProfileName"))
        offer_sections(self, PROFILE_SUFFIX, section);
    else if (is_includes_key(key))
        offer_sections(self, FRAGMENT_SUFFIX, section);
    else if (same_name(key, "DeviceType"))
        offer_platforms(self);
}

static void offer_in_entry(suggester *self, const char *section, cvc_slice before)
{
    const char *line = arena_copy(self->memory, before);
    const char *after_operator = line;
    take_operator(self->file, &after_operator);
    const char *sign = after_operator == line ? "+" : "";
    before = cvc_slice_from(before, (size_t)(after_operator - line));

    section_kind kind = kind_of_section(self->view, section);
    if (has_cvar_keys(kind)) {
        offer_assignment(self, before);
        return;
    }
    cvc_slice key;
    bool is_at_value = cvc_text_cut(&before, '=', &key);
    type_after(self, is_at_value ? before : key, "\"");
    if (is_at_value && cvc_text_equals(cvc_text_trim(key), TEXTURE_KEY))
        offer_texture_words(self, before);
    else if (has_cvar_lists(kind) && is_at_value)
        offer_profile_values(self, section, arena_copy(self->memory, cvc_text_trim(key)), before);
    else if (has_cvar_lists(kind))
        offer_profile_keys(self, section, sign);
    else if (kind == SECTION_RULES && is_at_value)
        offer_rule_words(self, before);
    else if (kind == SECTION_RULES)
        offer(self, SUGGEST_KEY, arena_format(self->memory, "%sMatchProfile", sign));
    else if (is_at_value && (same_name(section, IOS_MAPPINGS) || same_name(section, IOS_FALLBACK_MAPPINGS)))
        offer_sections(self, PROFILE_SUFFIX, "");
}

static void offer_waivable_codes(suggester *self)
{
    for (int i = 0; i < CODE_COUNT; i++) {
        suggestion *made = CODES[i].class > CLASS_ERROR ? offer(self, SUGGEST_VALUE, CODES[i].name) : NULL;
        if (made)
            made->detail = CODES[i].summary;
    }
}

/* `rest` is the line after the cursor. */
static const char *closing_of(suggestion_kind kind, bool is_header, cvc_slice rest)
{
    if (is_header)
        return memchr(rest.start, ']', rest.length) ? "" : "]";
    bool has_sign = rest.start[strcspn(rest.start, "=,);\r\n")] == '=';
    return (kind == SUGGEST_CVAR || kind == SUGGEST_KEY) && !has_sign ? "=" : "";
}

/* Enter after a value that is whole must start a line, and not accept a suggestion. */
static void close_suggestions(suggester *self, bool is_header, cvc_slice rest)
{
    bool is_whole = false;
    EACH(suggestion, item, self->found.items) {
        item->closing = closing_of(item->kind, is_header, rest);
        bool is_value = !is_header && (item->kind == SUGGEST_VALUE || item->kind == SUGGEST_SECTION);
        self->found.is_at_value |= is_value;
        is_whole |= is_value && rest.length == 0 && strcmp(item->text, self->word) == 0;
    }
    if (is_whole)
        self->found.items.count = 0;
}

suggestions suggest_at(arena *memory, const tree_view *view, const ini_file *file, uint32_t offset)
{
    text_position cursor = position_of(memory, file->source, offset);
    suggester self = {.memory = memory, .view = view, .file = file};
    type_after(&self, span_text(file->source, (text_span){offset - (cursor.column - 1), offset}), "");
    cvc_slice before = self.typed;
    const ini_block *block = block_around(file, cursor.line);
    cvc_slice codes;
    if (waiver_codes(before, &codes)) {
        type_after(&self, before, " ,");
        if (cvc_text_contains(before, cvc_slice_of("allow ")) && !cvc_text_contains(before, cvc_slice_of(" --")))
            offer_waivable_codes(&self);
    } else if (cvc_text_starts_with(before, "[")) {
        type_after(&self, before, "[");
        offer_headers(&self);
    } else if (block && !is_comment_like(arena_copy(memory, before))) {
        offer_in_entry(&self, block->section, before);
    }
    text_span rest = {offset, line_span(memory, (place){file->source, cursor.line}).end};
    close_suggestions(&self, cvc_text_starts_with(before, "["), span_text(file->source, rest));
    self.found.typed = (text_span){offset - (uint32_t)self.typed.length, offset};
    return self.found;
}
