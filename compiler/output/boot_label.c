/* Says which boot an answer is about. */
#include "output/boot_label.h"

const char *label_text(arena *memory, const boot_label *label)
{
    return arena_format(memory, "profile %s, bucket %s (%s, %s, %s)", label->profile, label->bucket, label->platform,
                        label->build, label->dialect);
}

cJSON *label_json(const boot_label *label)
{
    cJSON *root = json_object(NULL, NULL);
    json_text(root, "platform", label->platform);
    json_text(root, "profile", label->profile);
    json_text(root, "bucket", label->bucket);
    json_text(root, "build", label->build);
    json_text(root, "dialect", label->dialect);
    return root;
}
