/* Profiles' names come in families, so of two spellings the one that is more like the other names is the right one. */
#include "model/misspelt_header.h"

#include "base/findings/edits.h"
#include "base/near.h"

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

bool blame_header(const model *self, const profile *nearest, const char *named)
{
    enum { CHANCE_LIKENESS = 1, MOST_WEIGHED = 200 }; /* Weighing one looks at every profile. */
    if (self->diags->kept[CODE_UNKNOWN_PARENT] + self->diags->kept[CODE_RULE_WITHOUT_PROFILE] > MOST_WEIGHED)
        return false;
    if (!is_made_by_one_header(nearest) || nearest == self->default_profile || count_mentions(self, nearest->name) > 0)
        return false;
    bool is_like_the_others = likeness(self, named, nearest) > likeness(self, nearest->name, nearest) + CHANCE_LIKENESS;
    if (!is_like_the_others && count_mentions(self, named) < 2)
        return false;
    finding *found = report(self->diags, CODE_PROFILE_HEADER, nearest->at,
                            "this makes a new profile '%s', which nothing selects or inherits from%s", nearest->name,
                            did_you_mean(self->memory, named));
    with_cure(self->diags, found, "write [%s DeviceProfile]", named);
    with_replacement(self->diags, found, nearest->name, named);
    found->is_only_offered = true;
    return true;
}
