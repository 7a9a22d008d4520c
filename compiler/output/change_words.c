/* Puts changes, and a comparison as a whole, in words. */
#include "output/change_words.h"
#include "output/terminal.h"

enum { LONGEST_VALUE = 60 };

const kind_words KINDS[CHANGE_KIND_COUNT] = {
    [CHANGE_PLATFORM] = {"platform", "Platforms", "Platform", NULL},
    [CHANGE_DEVICE] = {"device", "Devices", "Device", "none"},
    [CHANGE_BUCKET] = {"bucket", "Devices in another memory bucket", "Device", "none"},
    [CHANGE_PROFILE] = {"profile", "Profiles", "Profile", NULL},
    [CHANGE_GROUP] = {"group", "Groups", "Group", NULL},
    [CHANGE_VALUE] = {"value", "Values", "Cvar", "unset"},
    [CHANGE_SET_BY] = {"set_by", "Same value, another set-by", "Cvar", "unset"},
    [CHANGE_LIMIT] = {"limit", "Limits", "Limit", "none"},
    [CHANGE_STATE] = {"state", "States", "State", "none"},
    [CHANGE_LEVEL] = {"level", "Levels", "Member", "unlisted"},
    [CHANGE_DEFAULT] = {"default", "Defaults in the schema", "Cvar", "none"},
    [CHANGE_SETTING] = {"setting", "Settings", "Setting", "none"},
    [CHANGE_RULE] = {"rule", "Device rules", "Rule", NULL},
    [CHANGE_TEXTURE] = {"texture", "Texture groups", "Field", "none"},
    [CHANGE_TEXTURE_GROUPS] = {"texture_groups", "Lines of texture groups", "Key", NULL},
};

const char *action_of(const change *changed)
{
    if (!changed->before == !changed->after)
        return "changed";
    return changed->after ? "added" : "removed";
}

/* Long values are cut, unless that would hide where they differ. */
static const char *state_text(arena *memory, const notation *form, const change *changed, const char *text)
{
    if (!text)
        return KINDS[changed->kind].absent;
    if (!*text)
        return form->code(memory, "\"\"");
    bool starts_alike =
        changed->before && changed->after && strncmp(changed->before, changed->after, LONGEST_VALUE / 2) == 0;
    return form->code(memory, clipped(memory, text, starts_alike ? strlen(text) : LONGEST_VALUE));
}

static const char *what_text(arena *memory, const notation *form, const change *changed)
{
    bool is_whole_state = changed->kind == CHANGE_STATE && !changed->group;
    if ((!KINDS[changed->kind].absent || is_whole_state) && !(changed->before && changed->after)) {
        const char *detail = changed->after ? changed->after : changed->before;
        return detail && *detail ? arena_format(memory, "%s (%s)", action_of(changed), form->prose(memory, detail))
                                 : action_of(changed);
    }
    const char *before = state_text(memory, form, changed, changed->before);
    const char *after = state_text(memory, form, changed, changed->after);
    if (changed->kind == CHANGE_DEVICE && changed->is_aimed)
        return arena_format(memory, "%s, and an overlay's rule fits", after);
    if (changed->kind == CHANGE_SET_BY)
        return arena_format(memory, "%s, %s %s %s", after, changed->before_by, form->arrow, changed->after_by);
    if (changed->before_by && changed->after_by && strcmp(changed->before_by, changed->after_by) != 0)
        return arena_format(memory, "%s %s %s, now %s", before, form->arrow, after, changed->after_by);
    return arena_format(memory, "%s %s %s", before, form->arrow, after);
}

static const char *line_text(arena *memory, const notation *form, const change *changed)
{
    if (changed->lines.count == 0)
        return "";
    const char *text = short_place_text(memory, changed->lines.items[0]);
    size_t more = changed->lines.count - 1;
    return arena_format(memory, "%s%s%s", changed->lines_are_old ? "was " : "", form->code(memory, text),
                        more > 0 ? arena_format(memory, " and %zu more", more) : "");
}

change_words words_of(const comparison *result, const notation *form, const change *changed)
{
    arena *memory = result->memory;
    const char *subject = changed->subject;
    if (changed->kind == CHANGE_LEVEL)
        subject = arena_format(memory, "%s level %d: %s", changed->group, (int)changed->level, subject);
    const char *what = what_text(memory, form, changed);
    if (is_about_device(changed) && result->devices->after.is_weighted)
        what = arena_format(memory, "%s (%s)", what, share_text(memory, changed->share));
    return (change_words){(changed->kind == CHANGE_SETTING ? form->prose : form->code)(memory, subject), what,
                          form->prose(memory, scope_text(result, changed)), line_text(memory, form, changed)};
}

const char *summary_text(const comparison *result)
{
    size_t count = result->changes.count;
    const char *found =
        count > 0 ? arena_format(result->memory, "%zu difference%s", count, plural(count)) : "No differences";
    if (result->against)
        return arena_format(result->memory, "%s between the two profiles", found);
    return arena_format(result->memory, "%s; compared %zu profile%s on %zu platform%s", found, result->profile_count,
                        plural(result->profile_count), result->platform_count, plural(result->platform_count));
}

static void add_share(buffer *out, const compared_fleet *list, device_count some)
{
    if (list->after.is_weighted)
        buffer_add_format(out, ", %s of the install base", share_text(out->memory, some.share));
}

const char *devices_text(const comparison *result)
{
    const compared_fleet *list = result->devices;
    if (!list)
        return NULL;
    size_t count = list->after.devices.count;
    buffer out = {.memory = result->memory};
    buffer_add_format(&out, "%zu of %zu device%s get%s another profile", list->moved.count, count, plural(count),
                      list->moved.count == 1 ? "s" : "");
    add_share(&out, list, list->moved);
    if (list->rebucketed.count > 0) {
        buffer_add_format(&out, "; %zu get%s another memory bucket", list->rebucketed.count,
                          list->rebucketed.count == 1 ? "s" : "");
        add_share(&out, list, list->rebucketed);
    }
    if (list->cohorts.count > 1 && (list->reached.count > 0 || list->moved.count == 0)) {
        buffer_add_format(&out, "; an overlay's rules change values on %zu", list->reached.count);
        add_share(&out, list, list->reached);
    }
    return buffer_text(&out);
}

change_list changes_of_kind(const comparison *result, change_kind kind, change_part part)
{
    change_list found = {0};
    EACH(change *const, changed, result->changes)
        if ((*changed)->kind == kind && (part == EVERY_CHANGE || touches_project(*changed) == (part == OWN_CHANGES)))
            PUSH(result->memory, found, *changed);
    return found;
}
