/* Linked first, so it is initialised before the file that defines shadow_size, and destroyed after it. */
#include "variables.h"

#include <cstdlib>

const int size_before_its_file = shadow_size.get();
int size_heard_by_early_listener;

static const cvc::listener early_listener =
    shadow_size.on_change([](int size) { size_heard_by_early_listener = size; });

static const struct last_reader {
    ~last_reader()
    {
        const bool has_last_value = shadow_size.get() == size_heard_by_early_listener;
        if (!has_last_value || shadow_size.set(1) != CVC_ERR_NOT_FOUND)
            std::abort();
    }
} reader;
