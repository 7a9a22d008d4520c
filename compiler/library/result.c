/* A result owns one arena, which holds the result itself and all that it points to. */
#include "library/result.h"

#include <assert.h>

typedef struct owned_result {
    cvc_result result; /* First, so that a pointer to it is one to the whole. */
    arena memory;
} owned_result;

static arena *memory_of(cvc_result *result)
{
    return &((owned_result *)result)->memory;
}

cvc_result *new_result(void)
{
    arena memory = {0};
    owned_result *owned = NEW(&memory, owned_result);
    owned->memory = memory;
    return &owned->result;
}

void cvc_result_free(cvc_result *result)
{
    if (!result)
        return;
    arena memory = *memory_of(result);
    arena_free(&memory);
}

static cvc_place copy_place(arena *memory, place at)
{
    return (cvc_place){at.file ? copy_text(memory, at.file->path) : NULL, at.line};
}

void give_findings(cvc_result *result, const finding_list *findings)
{
    static const cvc_severity severities[] = {[SEVERITY_ERROR] = CVC_SEVERITY_ERROR,
                                              [SEVERITY_WARNING] = CVC_SEVERITY_WARNING,
                                              [SEVERITY_NOTE] = CVC_SEVERITY_NOTE};
    arena *memory = memory_of(result);
    VECTOR(const cvc_finding *) copies = {0};
    EACH(finding *const, item, *findings) {
        const finding *found = *item;
        assert(found->severity != SEVERITY_OFF);
        cvc_finding *copy = NEW(memory, cvc_finding);
        *copy = (cvc_finding){
            .code = copy_text(memory, CODES[found->code].name),
            .severity = severities[found->severity],
            .at = copy_place(memory, found->at),
            .message = copy_text(memory, found->message),
            .cure = copy_text(memory, found->cure),
            .other = copy_place(memory, found->other),
            .other_role = copy_text(memory, found->other_role),
        };
        PUSH(memory, copies, copy);
    }
    result->findings = copies.items;
    result->finding_count = copies.count;
}

void give_bytes(cvc_result *result, cvc_slice bytes)
{
    result->bytes = arena_copy(memory_of(result), bytes);
    result->size = bytes.length;
}

void give_values(cvc_result *result, const boot_label *label, const value_list *values)
{
    arena *memory = memory_of(result);
    VECTOR(const cvc_profile_value *) copies = {0};
    EACH(const held_value, item, *values) {
        cvc_profile_value *copy = NEW(memory, cvc_profile_value);
        *copy = (cvc_profile_value){copy_text(memory, item->name), copy_text(memory, item->value), item->set_by,
                                    copy_place(memory, item->at)};
        PUSH(memory, copies, copy);
    }
    result->values = copies.items;
    result->value_count = copies.count;
    result->platform = copy_text(memory, label->platform);
    result->profile = copy_text(memory, label->profile);
    result->bucket = copy_text(memory, label->bucket);
}
