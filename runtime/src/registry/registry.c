/* Memory and the log, through the host's hooks. */
#include "registry/registry.h"

#include <stdarg.h>
#include <stdio.h>

enum { LOG_LINE_SIZE = 640 };

void *cvc_allocate(const cvc_registry *registry, size_t size)
{
    return registry->allocator.allocate(registry->allocator.user, size);
}

void *cvc_allocate_zeroed(const cvc_registry *registry, size_t size)
{
    void *memory = cvc_allocate(registry, size);
    return memory ? memset(memory, 0, size) : NULL;
}

void cvc_release(const cvc_registry *registry, void *memory)
{
    if (memory)
        registry->allocator.release(registry->allocator.user, memory);
}

char *cvc_copy_text(const cvc_registry *registry, cvc_slice text)
{
    char *copy = (char *)cvc_allocate(registry, text.length + 1);
    if (!copy)
        return NULL;
    memcpy(copy, text.start, text.length);
    copy[text.length] = '\0';
    return copy;
}

cvc_extras *cvc_need_extras(const cvc_registry *registry, cvc_variable *variable)
{
    if (!variable->extras)
        CVC_RELEASE(cvc_extras *, &variable->extras,
                    (cvc_extras *)cvc_allocate_zeroed(registry, sizeof *variable->extras));
    return variable->extras;
}

void cvc_log(cvc_registry *registry, cvc_log_level level, const char *format, ...)
{
    if (!registry->log)
        return;
    char message[LOG_LINE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    registry->hook_depth++;
    registry->log(registry->log_user, level, message);
    registry->hook_depth--;
}
