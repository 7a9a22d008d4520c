/* Device profiles: their chains, their lists and their fragments. */
#include "base/caps.h"
#include "base/findings/edits.h"
#include "base/near.h"
#include "model/building.h"
#include "project/sections.h"

typedef struct fragment {
    setting_list lists[LISTS_PER_PROFILE];
    list_of_lists defaults_and_limits;
} fragment;

profile *find_profile(const model *self, const char *name)
{
    return map_get(&self->profiles_by_name, name);
}

profile *profile_of_section(const model *self, const char *section_name)
{
    if (!has_suffix(section_name, PROFILE_SUFFIX))
        return NULL;
    cvc_slice name = cvc_slice_at(section_name, strlen(section_name) - strlen(PROFILE_SUFFIX));
    const map_slot *slot = map_find(&self->profiles_by_name, name);
    return slot ? slot->pointer : NULL;
}

bool inherits_from(const profile *child, const profile *ancestor)
{
    while (child && child != ancestor)
        child = child->parent;
    return child != NULL;
}

static bool has_own_say(const profile *owner, const bool *marked)
{
    for (list_kind kind = LIST_DEFAULTS; kind < NOT_A_LIST; kind++)
        if (owner->lists_of_kind[kind])
            return true;
    for (size_t i = 0; i < LISTS_PER_PROFILE; i++)
        EACH(const setting_list *const, list, owner->lists[i])
            EACH(const setting, item, **list)
                if (!marked || marked[item->cvar->id])
                    return true;
    return false;
}

const profile *deciding_profile(const model *built, const profile *chosen, const bool *marked)
{
    /* A hotfix and a matched fragment attach to the very profile that boots. */
    if (built->live || built->matched_fragments.count > 0)
        return chosen;
    while (chosen->parent && !has_own_say(chosen, marked))
        chosen = chosen->parent;
    return chosen;
}

static const near_index *index_of_sections(const model *self, const char *suffix)
{
    near_index *index = map_get(&self->device_profiles->near_indexes, suffix);
    if (index)
        return index;
    name_list names = {0};
    EACH(ini_section *const, section, self->device_profiles->sections)
        if (has_suffix((*section)->name, suffix))
            PUSH(self->memory, names, without_suffix(self->memory, (*section)->name, suffix));
    index = NEW(self->memory, near_index);
    *index = index_names(self->memory, &names);
    map_put(self->memory, &self->device_profiles->near_indexes, suffix, index);
    return index;
}

const char *nearest_section(const model *self, const char *name, const char *suffix)
{
    return guess_in_index(name, index_of_sections(self, suffix), AMONG_ALL).name;
}

static bool is_made_by_one_header(const profile *defined)
{
    return is_in_project(defined->at) && defined->section->parts.count == 1;
}

static size_t count_mentions(const model *self, const char *name)
{
    size_t count = 0;
    EACH(profile *const, item, self->profiles)
        count += (*item)->parent_name && same_name((*item)->parent_name, name);
    EACH(const rule, item, self->rules)
        count += item->profile_name && same_name(item->profile_name, name);
    return count;
}

/* The longest start and the longest end that the name shares with a profile other than `left_out`. */
static size_t likeness(const model *self, const char *name, const profile *left_out)
{
    size_t longest_start = 0;
    size_t longest_end = 0;
    EACH(profile *const, item, self->profiles) {
        if (*item == left_out || !(*item)->section)
            continue;
        size_t start = shared_start(name, (*item)->name);
        size_t end = shared_end(name, (*item)->name);
        longest_start = start > longest_start ? start : longest_start;
        longest_end = end > longest_end ? end : longest_end;
    }
    return longest_start + longest_end;
}

/* Whether the header is as likely to be misspelt as the line that names it. Profiles' names come in families, so of two
 * spellings the one that is more like the other names is the right one. */
static bool may_be_misspelt(const model *self, const profile *nearest, const char *named)
{
    enum { CHANCE_LIKENESS = 1, MOST_WEIGHED = 200 }; /* Weighing one looks at every profile. */
    if (self->diags->kept[CODE_UNKNOWN_PARENT] + self->diags->kept[CODE_RULE_WITHOUT_PROFILE] > MOST_WEIGHED)
        return false;
    if (!is_made_by_one_header(nearest) || nearest == self->default_profile || count_mentions(self, nearest->name) > 0)
        return false;
    bool is_like_the_others = likeness(self, named, nearest) > likeness(self, nearest->name, nearest) + CHANCE_LIKENESS;
    return is_like_the_others || count_mentions(self, named) > 1;
}

void report_misspelt_profile(diagnostics *diags, const profile *made, guess meant, bool is_engines)
{
    bool is_rootless = !made->parent_name && !made->device_type;
    finding *found = report(diags, CODE_PROFILE_HEADER, made->at, "this makes a new profile '%s', %s%s", made->name,
                            is_rootless ? "which has no parent or type, and which nothing selects"
                                        : "which nothing selects or inherits from",
                            did_you_mean(diags->memory, meant.name));
    with_cure(diags, found, "write [%s" PROFILE_SUFFIX "]", meant.name);
    with_replacement(diags, found, made->name, meant.name);
    found->is_only_offered = !meant.is_sure || !is_engines;
}

void with_meant_section(const model *self, finding *found, const char *name, const char *suffix)
{
    guess meant = guess_in_index(name, index_of_sections(self, suffix), AMONG_ALL);
    if (!meant.is_sure || !is_in_project(found->at))
        return;
    with_replacement(self->diags, found, name, meant.name);
    const profile *nearest = same_name(suffix, PROFILE_SUFFIX) ? find_profile(self, meant.name) : NULL;
    if (!nearest || !may_be_misspelt(self, nearest, name))
        return;
    found->is_only_offered = true;
    with_cure(self->diags, with_other(found, nearest->at, "may be misspelt"),
              "correct that header, or else write %s here", meant.name);
    report_misspelt_profile(self->diags, nearest, (guess){.name = name}, false);
}

profile *add_profile(model *self, const char *name)
{
    profile *made = find_profile(self, name);
    if (made)
        return made;
    made = NEW(self->memory, profile);
    made->name = name;
    made->index = self->profiles.count;
    PUSH(self->memory, self->profiles, made);
    map_put(self->memory, &self->profiles_by_name, name, made);
    return made;
}

static void read_profile(model *self, ini_section *section)
{
    profile *made = add_profile(self, without_suffix(self->memory, section->name, PROFILE_SUFFIX));
    made->section = config_merge(self->device_profiles, section);
    made->at = section_place(section);
    const ini_record *base = section_last(made->section, "BaseProfileName");
    const ini_record *type = section_last(made->section, "DeviceType");
    made->device_type = type && platform_of_device_type(type->value) ? type->value : NULL;
    if (base && *base->value) {
        made->parent_name = base->value;
        made->parent_at = base->at;
    }
}

static void report_cycle(model *self, const profile *start)
{
    buffer path = {.memory = self->memory};
    const profile *blamed = start;
    for (const profile *at = start->parent; at != start; at = at->parent)
        blamed = is_in_project(blamed->parent_at) ? blamed : at;
    buffer_add_text(&path, blamed->name);
    const profile *at = blamed;
    do {
        at = at->parent;
        buffer_add_format(&path, " -> %s", at->name);
    } while (at != blamed);
    with_cure(
        self->diags,
        report(self->diags, CODE_CYCLE, blamed->parent_at, "these profiles inherit in a cycle: %s", buffer_text(&path)),
        "change one BaseProfileName; the engine would hang at boot");
}

/* Gives each profile its depth and its inherited device type, visiting each once. A cycle is cut where it is found. */
static void link_chains(model *self)
{
    enum { ON_PATH = MAX_INHERITANCE * 4 };
    VECTOR(profile *) path = {0};
    EACH(profile *, item, self->profiles)
        (*item)->parent = (*item)->parent_name ? find_profile(self, (*item)->parent_name) : NULL;
    EACH(profile *, item, self->profiles) {
        for (profile *at = *item; at && at->depth == 0; at = at->parent) {
            at->depth = ON_PATH;
            PUSH(self->memory, path, at);
            if (at->parent && at->parent->depth == ON_PATH) {
                report_cycle(self, at);
                at->parent = NULL;
            }
        }
        for (; path.count > 0; path.count--) {
            profile *at = LAST(path);
            if (at->parent && at->parent->depth == MAX_INHERITANCE + 1) {
                report(self->diags, CODE_LIMIT, at->parent_at, "'%s' inherits through more than the limit of %d levels",
                       at->name, MAX_INHERITANCE);
                at->parent = NULL;
            }
            at->depth = at->parent ? at->parent->depth + 1 : 1;
            at->device_type = at->device_type || !at->parent ? at->device_type : at->parent->device_type;
        }
    }
}

void read_profiles(model *self)
{
    EACH(ini_section *, section, self->device_profiles->sections)
        if (has_suffix((*section)->name, PROFILE_SUFFIX))
            read_profile(self, *section);
    link_chains(self);
}

/* PLAIN_LIST, a bucket, or -1. */
static int list_named(const char *key)
{
    return is_cvars_key(key) ? list_index(key) : -1;
}

/* What a list's entry is about: the cvar that it sets, or else all of it. */
static cvc_slice entry_subject(const ini_record *record)
{
    return cvc_slice_at(record->value, strcspn(record->value, is_cvars_key(record->key) ? "=" : ""));
}

static bool is_added_again(const model *self, const ini_section *section, const ini_record *lost)
{
    enum { MOST_SEARCHES = 200 }; /* Each one looks at every entry. */
    for (size_t i = 0; self->diags->kept[CODE_MISSING_PLUS] <= MOST_SEARCHES && i < section->entries.count; i++) {
        const ini_record *entry = section->entries.items[i];
        if (same_name(entry->key, lost->key) && strcmp(entry->value, lost->value) == 0)
            return true;
    }
    return false;
}

void warn_of_missing_plus(model *self, const ini_section *section, const ini_record *lost)
{
    const ini_record *by = lost->by;
    cvc_slice subject = entry_subject(lost);
    if (lost->fate != FATE_REPLACED || by->op != '=' || by->was_keyed || by->at.line == 0 || !*lost->value ||
        cvc_text_compare(entry_subject(by), subject) == 0)
        return;
    finding *found = report(self->diags, CODE_MISSING_PLUS, by->at,
                            "without a plus this line replaces the list's last entry, '%s', so %s is lost",
                            clipped(self->memory, lost->value, 100),
                            is_cvars_key(lost->key) ? arena_copy(self->memory, subject) : "that");
    with_cure(self->diags, with_other(found, lost->at, "replaced"), "write +%s=", by->key);
    with_plus(self->diags, found, by->key);
    if (is_added_again(self, section, lost))
        found->severity = SEVERITY_NOTE;
}

static void read_lists(model *self, const ini_section *section, route kind, const char *name,
                       setting_list lists[LISTS_PER_PROFILE])
{
    size_t counts[LISTS_PER_PROFILE] = {0};
    EACH(const ini_record, record, section->records) {
        int index = list_named(record->key);
        if (index >= 0 || is_includes_key(record->key))
            warn_of_missing_plus(self, section, record);
        if (index >= 0 && record->fate == FATE_LIVE)
            counts[index]++;
    }
    for (int i = 0; i < LISTS_PER_PROFILE; i++) {
        lists[i] = (setting_list){.route = kind, .name = name, .section = section, .bucket = i};
        RESERVE(self->memory, lists[i], counts[i]);
        if (counts[i] > 0)
            PUSH(self->memory, self->lists, &lists[i]);
    }
    EACH(const ini_record *const, entry, section->entries) {
        int index = list_named((*entry)->key);
        if (index >= 0)
            add_element(self, &lists[index], *entry);
    }
}

static bool is_default_or_limit(list_kind kind, int bucket)
{
    (void)bucket;
    return kind != LIST_CVARS;
}

static list_of_lists read_defaults_and_limits(model *self, const ini_section *section, route kind, const char *name)
{
    if (!self->dialect->has_limits_and_states)
        return (list_of_lists){0};
    return read_lists_from(self, section, kind, name, is_default_or_limit);
}

static const fragment *find_fragment(model *self, const char *name, place named_at)
{
    fragment *found = map_get(&self->fragments_by_name, name);
    const ini_section *section =
        found ? NULL : config_section(self->device_profiles, arena_format(self->memory, "%s" FRAGMENT_SUFFIX, name));
    if (section) {
        found = NEW(self->memory, fragment);
        read_lists(self, section, ROUTE_FRAGMENT, name, found->lists);
        found->defaults_and_limits = read_defaults_and_limits(self, section, ROUTE_FRAGMENT, name);
        map_put(self->memory, &self->fragments_by_name, name, found);
    } else if (!found) {
        finding *missing = report(self->diags, CODE_UNKNOWN_FRAGMENT, named_at, "there is no [%s" FRAGMENT_SUFFIX "]%s",
                                  name, did_you_mean(self->memory, nearest_section(self, name, FRAGMENT_SUFFIX)));
        with_meant_section(self, missing, name, FRAGMENT_SUFFIX);
        if (self->dialect->missing_fragment_is_fatal && self->project->build != BUILD_SHIPPING)
            as_fatal(self->diags,
                     with_cure(self->diags, missing, "add it or remove this line; %s stops at boot over it",
                               self->dialect->name));
    }
    return found;
}

void read_all_fragments(model *self)
{
    EACH(ini_section *const, section, self->device_profiles->sections) {
        const char *name = (*section)->name;
        if (has_suffix(name, FRAGMENT_SUFFIX))
            find_fragment(self, without_suffix(self->memory, name, FRAGMENT_SUFFIX), NOWHERE);
    }
}

static void add_lists(model *self, profile *into, const setting_list lists[LISTS_PER_PROFILE])
{
    for (unsigned i = 0; i < LISTS_PER_PROFILE; i++) {
        if (lists[i].count == 0)
            continue;
        PUSH(self->memory, into->lists[i], &lists[i]);
        into->bucket_mask |= i == PLAIN_LIST ? 0 : 1U << i;
    }
}

static void add_defaults_and_limits(model *self, profile *into, list_of_lists lists)
{
    EACH(setting_list *const, item, lists) {
        const setting_list *list = *item;
        if (!into->lists_of_kind[list->kind])
            into->lists_of_kind[list->kind] = NEW_ARRAY(self->memory, list_sequence, LISTS_PER_PROFILE);
        PUSH(self->memory, into->lists_of_kind[list->kind][list->bucket], list);
        into->bucket_mask |= list->bucket == PLAIN_LIST ? 0 : 1U << list->bucket;
        self->has_defaults |= list->kind == LIST_DEFAULTS;
    }
}

static void include_fragments(model *self, profile *into, const char *key, bool is_read)
{
    EACH(const ini_record *const, entry, into->section->entries) {
        if (!same_name((*entry)->key, key) || !*(*entry)->value)
            continue;
        const fragment *included = is_read ? find_fragment(self, (*entry)->value, (*entry)->at) : NULL;
        if (included) {
            add_lists(self, into, included->lists);
            add_defaults_and_limits(self, into, included->defaults_and_limits);
        }
        if (!is_read)
            report(self->diags, CODE_IGNORED_LINE, (*entry)->at, "%s has no %s, so this line is ignored",
                   self->dialect->name, key);
    }
}

/* The comment has a finding of its own. */
static bool names_parent_before_comment(const model *self, const profile *child)
{
    const char *comment = strstr(child->parent_name, " ;");
    if (!comment)
        comment = strstr(child->parent_name, " # ");
    return comment && !self->dialect->reads_as_meant && is_in_project(child->parent_at) &&
           map_find(&self->profiles_by_name,
                    cvc_text_trim(cvc_slice_at(child->parent_name, (size_t)(comment - child->parent_name))));
}

void prepare_profile(model *self, profile *wanted)
{
    if (wanted->is_prepared || !wanted->section)
        return;
    wanted->is_prepared = true;
    if (wanted->parent) {
        prepare_profile(self, wanted->parent);
        wanted->bucket_mask = wanted->parent->bucket_mask;
    } else if (wanted->parent_name && !names_parent_before_comment(self, wanted)) {
        finding *found =
            report(self->diags, CODE_UNKNOWN_PARENT, wanted->parent_at,
                   "there is no profile '%s', so '%s' inherits nothing%s", wanted->parent_name, wanted->name,
                   did_you_mean(self->memory, nearest_section(self, wanted->parent_name, PROFILE_SUFFIX)));
        with_meant_section(self, found, wanted->parent_name, PROFILE_SUFFIX);
        if (self->dialect->missing_parent_is_fatal)
            as_fatal(self->diags, found);
    }
    read_lists(self, wanted->section, ROUTE_PROFILE, wanted->name, wanted->own);
    include_fragments(self, wanted, "FragmentIncludes", true);
    add_lists(self, wanted, wanted->own);
    add_defaults_and_limits(self, wanted, read_defaults_and_limits(self, wanted->section, ROUTE_PROFILE, wanted->name));
    include_fragments(self, wanted, "OverrideFragmentIncludes", self->dialect->has_override_fragments);
    wanted->matching_rules = self->dialect->has_matching_rules ? section_last(wanted->section, "MatchingRules") : NULL;
}

/* The last fragment comes first, and the first mention of a name wins. */
void read_matched_fragments(model *self)
{
    const char *given = launch_value(self->project, "DPFragments=");
    if (given && !self->dialect->has_matching_rules)
        report(self->diags, CODE_IGNORED_OPTION, NOWHERE, "%s ignores -DPFragments=", self->dialect->name);
    if (!given || !self->dialect->has_matching_rules)
        return;
    name_list names = {0};
    for (cvc_slice rest = cvc_slice_of(given), name; rest.length > 0;) {
        cvc_text_cut(&rest, ',', &name);
        name = cvc_text_trim(name);
        bool waits_for_its_tag = cvc_text_starts_with(name, "["); /* [tag]Name is off until the game enables it. */
        if (name.length > 0 && !waits_for_its_tag)
            PUSH(self->memory, names, arena_copy(self->memory, name));
    }

    map seen = {0};
    for (size_t i = names.count; i-- > 0;) {
        const fragment *matched = find_fragment(self, names.items[i], option_place(self->memory, "-DPFragments="));
        const setting_list *list = matched ? &matched->lists[PLAIN_LIST] : &(setting_list){0};
        for (size_t j = 0; j < list->count; j++) {
            const setting *item = &list->items[self->dialect->matched_fragment_last_wins ? list->count - 1 - j : j];
            bool is_first = map_insert(self->memory, &seen, cvc_slice_of(item->cvar->name))->number++ == 0;
            setting_list *into = is_first ? &self->matched_fragments : &self->matched_losers;
            PUSH(self->memory, *into, *item);
            LAST(*into).id = ++self->setting_count;
        }
    }
    self->matched_fragments.has_sg_names = self->matched_fragments.has_other_names = true;
}
