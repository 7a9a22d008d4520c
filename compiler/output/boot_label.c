/* Says which boot an answer is about. */
#include "output/boot_label.h"

const char *label_text(arena *memory, const boot_label *label)
{
    buffer text = {.memory = memory};
    buffer_add_format(&text, "profile %s, bucket %s", label->profile, label->bucket);
    EACH(const char *const, name, label->states)
        buffer_add_format(&text, ", state %s", *name);
    EACH(const char *const, path, label->overlays)
        buffer_add_format(&text, ", overlay %s", *path);
    buffer_add_format(&text, " (%s, %s, %s)", label->platform, label->build, label->dialect);
    return buffer_text(&text);
}

static void add_names_if_any(cJSON *root, const char *key, const name_list *names)
{
    cJSON *array = names->count > 0 ? json_array(root, key) : NULL;
    EACH(const char *const, name, *names)
        json_text(array, NULL, *name);
}

cJSON *label_json(const boot_label *label)
{
    cJSON *root = json_object(NULL, NULL);
    json_text(root, "platform", label->platform);
    json_text(root, "profile", label->profile);
    json_text(root, "bucket", label->bucket);
    json_text(root, "build", label->build);
    json_text(root, "dialect", label->dialect);
    add_names_if_any(root, "states", &label->states);
    add_names_if_any(root, "overlays", &label->overlays);
    return root;
}
