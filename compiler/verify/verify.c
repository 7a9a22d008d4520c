/* What the comparison of a log and of a dump share: verdicts, and how a value prints. */
#include "verify/verify.h"

#include "query/explain.h"

void add_verdict(verification *into, verdict_kind kind, const trace *boot, const event *ours, verdict made)
{
    if (ours) {
        made.ours = ours->setting->value->text;
        made.our_at = ours->setting->at;
        made.set_by = cvc_set_by_name(ours->set_by);
        made.route = route_text(boot, ours);
    }
    PUSH(boot->model->memory, into->verdicts[kind], made);
}

static bool is_near(float ours, float printed)
{
    double size = ours < 0 ? -(double)ours : (double)ours;
    double gap = (double)ours - (double)printed;
    return gap <= size * 5.1e-6 && -gap <= size * 5.1e-6;
}

bool prints_as(const cvar_value *ours, const char *printed)
{
    cvc_slice text = cvc_text_trim(cvc_slice_of(printed));
    cvc_slice our_text = cvc_text_trim(cvc_slice_of(ours->text));
    cvc_slice our_number = cvc_slice_at(ours->text, strcspn(ours->text, ";"));
    if (text.length == our_text.length && memcmp(text.start, our_text.start, text.length) == 0)
        return true;
    cvc_number number = cvc_value_parse(text);
    if (cvc_value_of_word(text))
        return number.as_bool == ours->number.as_bool;
    if (!cvc_value_fits(text, CVC_TYPE_FLOAT) || !cvc_value_fits(our_number, CVC_TYPE_FLOAT))
        return false;
    if (cvc_value_fits(our_number, CVC_TYPE_INT) && !strpbrk(printed, ".eE"))
        return number.as_int == ours->number.as_int;
    return is_near(ours->number.as_float, number.as_float);
}
