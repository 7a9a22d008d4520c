/* A few lines for a crash report. It may be written from a signal handler, so nothing here allocates or prints. */
#include "registry/resolve.h"

static void write_number(cvc_writer *writer, uint64_t number, unsigned base, size_t least_digits)
{
    char digits[CVC_NUMBER_TEXT_SIZE];
    size_t count = 0;
    for (; number > 0 || count < least_digits; number /= base)
        digits[count++] = "0123456789abcdef"[number % base];
    while (count > 0)
        cvc_write_char(writer, digits[--count]);
}

static void write_word(cvc_writer *writer, const char *word)
{
    cvc_write_char(writer, ' ');
    cvc_write_text(writer, word);
}

static void write_checksum(cvc_writer *writer, const void *bytes)
{
    write_number(writer, cvb_read64((const unsigned char *)bytes + CVB_AT_CHECKSUM), 16, 16);
}

static void write_device(cvc_writer *writer, const cvc_registry *registry)
{
    const cvc_blob *blob = &registry->loaded->blob;
    cvc_write_text(writer, "blob: ");
    write_checksum(writer, blob->bytes);
    write_word(writer, cvb_text(blob, CVB_META, 0, CVB_META_PLATFORM));
    write_word(writer, cvb_text(blob, CVB_META, 0, CVB_META_BUILD));
    cvc_write_text(writer, "\nprofile:");
    write_word(writer, cvb_text(blob, CVB_PROFILES, registry->selection.active, CVB_PROFILE_NAME));
    if (registry->selection.active != registry->selection.given) {
        write_word(writer, "in place of");
        write_word(writer, cvb_text(blob, CVB_PROFILES, registry->selection.given, CVB_PROFILE_NAME));
    }
    cvc_write_text(writer, "\nbucket:");
    write_word(writer, cvc_bucket_name(registry->selection.bucket));
}

static void write_levels(cvc_writer *writer, const cvc_registry *registry)
{
    cvc_write_text(writer, "\nlevels:");
    for (uint32_t group = FIRST_GROUP; group < cvc_groups_end(&registry->loaded->blob); group++) {
        const cvc_variable *variable = cvc_group_variable(registry, group);
        int32_t level = cvc_value_clamp(variable->handle.game.as_int, 0, cvc_level_count(registry, group) - 1);
        const char *name = cvc_level_name(registry, variable, level);
        write_word(writer, cvc_name_of(variable).start);
        cvc_write_char(writer, '=');
        if (name)
            cvc_write_text(writer, name);
        else
            write_number(writer, (uint64_t)level, 10, 1);
    }
}

static void write_states_and_overlays(cvc_writer *writer, const cvc_loaded_blob *loaded)
{
    cvc_write_text(writer, "\nstates:");
    for (uint32_t state = 0; state < cvb_count(&loaded->blob, CVB_STATES); state++)
        if (loaded->states[state].is_active)
            write_word(writer, cvb_text(&loaded->blob, CVB_STATES, state, 0));
    cvc_write_text(writer, "\noverlays:");
    for (size_t i = 0; i < loaded->overlays.count; i++) {
        write_word(writer, loaded->overlays.items[i].name);
        cvc_write_char(writer, '=');
        write_checksum(writer, loaded->overlays.items[i].bytes);
    }
}

size_t cvc_write_summary(const cvc_registry *registry, char *buffer, size_t size)
{
    cvc_writer writer = {buffer, size, 0};
    if (registry->loaded) {
        write_device(&writer, registry);
        write_levels(&writer, registry);
        write_states_and_overlays(&writer, registry->loaded);
    } else {
        cvc_write_text(&writer, "blob: none");
    }
    cvc_write_char(&writer, '\n');
    if (size > 0)
        buffer[writer.length < size ? writer.length : size - 1] = '\0';
    return writer.length;
}
