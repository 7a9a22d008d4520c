/* Compares device rules. The first that fits wins, so a rule that moves past another is a change too. */
#include "diff/pair.h"
#include "model/model.h"

typedef struct listed_rule {
    const char *text;
    const char *key; /* Its meaning, and how many equal rules come before it. */
    place at;
    size_t partner;  /* Its index on the other side, plus one. */
    size_t previous; /* In the longest run that ends here and keeps its order: an index plus one. */
    bool keeps_order;
} listed_rule;

typedef VECTOR(listed_rule) rule_list;

static const char *rule_text(arena *memory, const cvc_blob *blob, uint32_t index, const cvc_rule_info *info)
{
    buffer out = {.memory = memory};
    cvc_condition_info item;
    buffer_add_text(&out, cvb_text(blob, CVB_PROFILES, info->profile, CVB_PROFILE_NAME));
    for (uint32_t i = 0; cvc_blob_condition(blob, index, i, &item) == CVC_OK; i++)
        buffer_add_format(&out, " %s %s %s \"%s\"", i == 0 ? "if" : "and", item.fact ? item.fact : "the capture",
                          item.comparison, item.operand);
    return buffer_text(&out);
}

static cvb_compare compare_of(const cvc_condition_info *item)
{
    cvb_compare compare = 0;
    while (compare < CVB_COMPARE_COUNT && !same_name(item->comparison, cvc_format_compare_name(compare)))
        compare++;
    return compare;
}

/* The same for two rules that differ only in letter case that no device can tell apart. */
static cvc_slice rule_meaning(arena *memory, const cvc_blob *blob, uint32_t index, const cvc_rule_info *info)
{
    buffer out = {.memory = memory};
    cvc_condition_info item;
    for (const char *at = cvb_text(blob, CVB_PROFILES, info->profile, CVB_PROFILE_NAME); *at; at++)
        buffer_add_char(&out, (char)cvc_text_lower(*at));
    for (uint32_t i = 0; cvc_blob_condition(blob, index, i, &item) == CVC_OK; i++) {
        buffer_add_char(&out, '\n');
        add_condition_meaning(&out, item.fact, compare_of(&item), item.operand);
    }
    return buffer_slice(&out);
}

static rule_list list_rules(const platform_pair *pair, int side)
{
    const cvc_blob *blob = pair->sides[side]->blob;
    rule_list rules = {0};
    map seen = {.exact = true};
    cvc_rule_info info;
    for (uint32_t i = 0; cvc_blob_rule(blob, i, &info) == CVC_OK; i++) {
        const char *text = rule_text(pair->comparison->memory, blob, i, &info);
        cvc_slice meaning = rule_meaning(pair->scratch, blob, i, &info);
        size_t repeats = map_insert(pair->scratch, &seen, meaning)->number++;
        PUSH(pair->scratch, rules,
             (listed_rule){.text = text,
                           .key = arena_format(pair->scratch, "%zu %.*s", repeats, (int)meaning.length, meaning.start),
                           .at = place_of_origin(pair, side, info.file, info.line)});
    }
    return rules;
}

static void pair_rules(arena *memory, rule_list *before, rule_list *after)
{
    map by_key = {.exact = true};
    for (size_t i = 0; i < before->count; i++)
        map_insert(memory, &by_key, cvc_slice_of(before->items[i].key))->number = i;
    for (size_t i = 0; i < after->count; i++) {
        const map_slot *slot = map_find(&by_key, cvc_slice_of(after->items[i].key));
        if (slot && slot->number < before->count) {
            after->items[i].partner = slot->number + 1;
            before->items[slot->number].partner = i + 1;
        }
    }
}

/* Marks the longest run of rules that are in their old order, so that the fewest are said to have moved. */
static void mark_unmoved(arena *memory, rule_list *rules)
{
    size_t *ends = NEW_ARRAY(memory, size_t, rules->count + 1); /* By length: the best last rule, plus one. */
    size_t longest = 0;
    for (size_t i = 0; i < rules->count; i++) {
        listed_rule *item = &rules->items[i];
        if (!item->partner)
            continue;
        size_t low = 0;
        for (size_t high = longest; low < high;) {
            size_t middle = (low + high + 1) / 2;
            if (rules->items[ends[middle] - 1].partner < item->partner)
                low = middle;
            else
                high = middle - 1;
        }
        item->previous = ends[low];
        ends[low + 1] = i + 1;
        longest += low == longest;
    }
    for (size_t at = ends[longest]; at > 0 && at <= rules->count; at = rules->items[at - 1].previous)
        rules->items[at - 1].keeps_order = true;
}

/* Positions count from 1; 0 is none. */
static void note_rule(const platform_pair *pair, const listed_rule *item, size_t before, size_t after)
{
    arena *memory = pair->comparison->memory;
    change wanted = {.kind = CHANGE_RULE,
                     .subject = item->text,
                     .before = before ? arena_format(memory, "rule %zu", before) : NULL,
                     .after = after ? arena_format(memory, "rule %zu", after) : NULL,
                     .lines_are_old = !after};
    note_line(pair, note_change(pair, wanted), item->at);
}

void compare_rules(const platform_pair *pair)
{
    rule_list before = list_rules(pair, BEFORE);
    rule_list after = list_rules(pair, AFTER);
    pair_rules(pair->scratch, &before, &after);
    mark_unmoved(pair->scratch, &after);
    for (size_t i = 0; i < before.count; i++)
        if (!before.items[i].partner)
            note_rule(pair, &before.items[i], i + 1, 0);
    for (size_t i = 0; i < after.count; i++)
        if (!after.items[i].keeps_order)
            note_rule(pair, &after.items[i], after.items[i].partner, i + 1);
}
