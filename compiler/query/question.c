/* Reads the parts of a question that mean the same for a tree and for a blob. */
#include "query/question.h"

#include "base/near.h"
#include "project/project.h"

#include <assert.h>

static void note_dropped(diagnostics *diags, const char *option_name, const char *dropped, const char *kept)
{
    finding *found = report(diags, CODE_IGNORED_OPTION, NOWHERE,
                            "--%s '%s' is dropped, because the later '%s' replaces it", option_name, dropped, kept);
    /* Scripts override an option by giving it again, which must not fail `check --werror`. */
    found->severity = SEVERITY_NOTE;
}

name_list last_value_only(diagnostics *diags, const char *option_name, const name_list *values)
{
    if (values->count < 2)
        return *values;
    const char *last = LAST(*values);
    EACH(const char *const, value, *values)
        if (strcmp(*value, last) != 0)
            note_dropped(diags, option_name, *value, last);
    name_list kept = {0};
    PUSH(diags->memory, kept, last);
    return kept;
}

const char *assigned_name(arena *memory, const char *assignment, const char **text)
{
    const char *equals = strchr(assignment, '=');
    assert(equals);
    *text = equals + 1;
    return arena_copy(memory, cvc_slice_at(assignment, (size_t)(equals - assignment)));
}

/* A fact has one value, so a later one of the same name replaces it. */
static void add_fact(diagnostics *diags, fact_list *facts, cvc_fact fact)
{
    EACH(cvc_fact, earlier, *facts) {
        if (!same_name(earlier->name, fact.name))
            continue;
        if (strcmp(earlier->text, fact.text) != 0)
            note_dropped(diags, "fact", arena_format(diags->memory, "%s=%s", earlier->name, earlier->text),
                         arena_format(diags->memory, "%s=%s", fact.name, fact.text));
        *earlier = fact;
        return;
    }
    PUSH(diags->memory, *facts, fact);
}

static bool accept_fact(diagnostics *diags, const name_list *known, cvc_fact fact)
{
    bool is_known = has_name(known, fact.name);
    if (!is_known && nearest_name(fact.name, known->items, known->count)) {
        report_unknown(diags, NOWHERE, "fact", fact.name, known->items, known->count);
        return false;
    }
    if (!fact_fits(fact.name, fact.text)) {
        report(diags, CODE_USAGE, NOWHERE, "the fact %s takes a plain number, not '%s'", fact.name, fact.text);
        return false;
    }
    if (!is_known)
        report(diags, CODE_IGNORED_OPTION, NOWHERE, "no rule reads a fact named '%s'", fact.name);
    return true;
}

bool read_facts(diagnostics *diags, const question *asked, const char *launch, const cvc_blob *rules, fact_list *facts)
{
    if ((asked->facts.count > 0 || asked->device) && asked->profile) {
        report(diags, CODE_USAGE, NOWHERE, "--%s chooses the profile, so it cannot go with --profile",
               asked->device ? "device" : "fact");
        return false;
    }
    name_list known = known_facts(diags->memory, rules);
    EACH(const char *const, name, asked->other_facts)
        add_name_once(diags->memory, &known, *name);
    if (launch)
        PUSH(diags->memory, *facts, (cvc_fact){"CommandLine", launch});
    EACH(const cvc_fact, logged_fact, asked->logged_facts)
        PUSH(diags->memory, *facts, *logged_fact);
    EACH(const char *const, assignment, asked->facts) {
        cvc_fact fact;
        fact.name = plain_fact_name(diags->memory, assigned_name(diags->memory, *assignment, &fact.text));
        if (!accept_fact(diags, &known, fact))
            return false;
        add_fact(diags, facts, fact);
    }
    return true;
}

bool facts_have_devices(diagnostics *diags, const name_list *facts, const char *list_path)
{
    if (facts->count == 0 || list_path)
        return true;
    with_cure(diags, report(diags, CODE_USAGE, NOWHERE, "here --fact only completes the rows of --devices"),
              "give --devices FILE, or pick a profile with --profile NAME");
    return false;
}

bool read_bucket(diagnostics *diags, const char *name, const char *launch, cvc_bucket *bucket)
{
    if (!name && launch)
        cvc_text_launch_bucket(cvc_slice_of(launch), bucket);
    if (!name || cvc_bucket_from_name(name, bucket) == CVC_OK)
        return true;
    const char *names[CVC_BUCKET_COUNT];
    for (size_t i = 0; i < CVC_BUCKET_COUNT; i++)
        names[i] = cvc_bucket_name((cvc_bucket)i);
    report_unknown(diags, NOWHERE, "bucket", name, names, CVC_BUCKET_COUNT);
    return false;
}

name_list bucket_names(arena *memory, unsigned buckets)
{
    name_list names = {0};
    for (unsigned bucket = 0; bucket < CVC_BUCKET_COUNT; bucket++)
        if (buckets >> bucket & 1)
            PUSH(memory, names, cvc_bucket_name((cvc_bucket)bucket));
    return names;
}

const char *buckets_text(arena *memory, unsigned buckets)
{
    name_list names = bucket_names(memory, buckets);
    if (names.count <= CVC_BUCKET_COUNT / 2)
        return arena_format(memory, "bucket%s %s", plural(names.count), join_names(memory, &names, names.count));
    name_list others = bucket_names(memory, ~buckets);
    return arena_format(memory, "every bucket but %s", join_names(memory, &others, others.count));
}
