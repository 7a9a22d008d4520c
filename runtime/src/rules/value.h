/* Text to numbers and back, the same on every host and in every locale. The compiler uses it too. */
#ifndef CVC_VALUE_H
#define CVC_VALUE_H

#include "cvarc/cvar.h"
#include "rules/text.h"

/* Tags go up in tens, but for DeviceDefault. */
enum { CVC_SET_BY_COUNT = CVC_BY_CONSOLE / CVC_BY_SCALABILITY + 2 };

static inline bool cvc_value_is_set_by(unsigned number)
{
    return (number <= CVC_BY_CONSOLE && number % CVC_BY_SCALABILITY == 0) || number == CVC_BY_DEVICE_DEFAULT;
}

static inline int32_t cvc_value_clamp(int32_t value, int32_t low, int32_t high)
{
    if (value > high)
        value = high;
    return value < low ? low : value;
}

static inline cvc_number cvc_value_of_int(int32_t value)
{
    cvc_number number = {value, (float)value, value != 0};
    return number;
}

/* Toward zero. It saturates, and gives 0 for what is not a number. */
int32_t cvc_value_truncate(float value);

static inline cvc_number cvc_value_of_float(float value)
{
    cvc_number number = {cvc_value_truncate(value), value, value < 0 || value > 0 ? 1U : 0U};
    return number;
}

/* "1" for true, yes and on; "0" for their opposites; NULL for anything else. */
const char *cvc_value_of_word(cvc_slice text);

/* Each reads the number at the front, and gives 0 if there is none. Both saturate. */
int32_t cvc_value_parse_int(cvc_slice text);
float cvc_value_parse_float(cvc_slice text);

/* Both of those, and the words. */
cvc_number cvc_value_parse(cvc_slice text);

/* Whether all of `text` is a value of that type, with nothing lost in reading it. */
bool cvc_value_fits(cvc_slice text, cvc_type type);

/* Each returns `buffer`. A float takes the shortest form that reads back. */
const char *cvc_value_format_float(float value, char buffer[CVC_NUMBER_TEXT_SIZE]);
const char *cvc_value_format(cvc_number number, cvc_type type, char buffer[CVC_NUMBER_TEXT_SIZE]);

#endif
