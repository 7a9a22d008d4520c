#include "small_project.h"

#include <string.h>

static const struct {
    const char *path, *text;
} FILES[] = {
    {"/Game/cvarc.yaml", "dialect: native\nschema: [cvars.yaml]\nplatforms: [Android, Linux]\n"},
    {"/Game/Game.uproject", "{\"EngineAssociation\": \"5.4\", \"Plugins\": [{\"Name\": \"A\"}]}"},
    {"/Game/cvars.yaml", "cvars:\n  t.MaxFPS: {type: int, default: 0}\n"},
    {"/Game/Config/DefaultEngine.ini", "[ConsoleVariables]\nt.MaxFSP=1\n"},
    {SMALL_PROFILES, "[Android DeviceProfile]\nDeviceType=Android\n+CVars=t.MaxFPS=60\n"
                     "[Android_Low DeviceProfile]\nDeviceType=Android\nBaseProfileName=Android\n"
                     "+CVars=t.MaxFPS=30\n+CVars_Smaller=t.MaxFPS=20\n"
                     "[/Script/AndroidDeviceProfileSelector.AndroidDeviceProfileMatchingRules]\n"
                     "+MatchProfile=(Profile=\"Android_Low\","
                     "Match=((SourceType=SRC_GpuFamily,CompareType=CMP_Regex,MatchString=\"Zeta [0-4]\")))\n"},
};

/* What follows `folder` in `path`, or NULL if the path is not in it. */
static const char *below(const char *folder, const char *path)
{
    size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    return strncmp(path, folder, length) == 0 && path[length] == '/' ? path + length + 1 : NULL;
}

static cvc_file_kind stat_file(void *user, const char *path)
{
    (void)user;
    assert_true(path[0] == '/' && !strstr(path, "/.."));
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        if (strcmp(FILES[i].path, path) == 0)
            return CVC_FILE_REGULAR;
        if (below(path, FILES[i].path))
            return CVC_FILE_FOLDER;
    }
    return CVC_FILE_MISSING;
}

static const char *list_folder(void *user, const char *folder, cvc_file_reply *reply)
{
    (void)user;
    const char *latest = "";
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        const char *rest = below(folder, FILES[i].path);
        if (!rest || strncmp(rest, latest, strcspn(rest, "/") + 1) == 0)
            continue;
        cvc_file_reply_add(reply, rest, strcspn(rest, "/"));
        latest = rest;
    }
    return NULL;
}

static const char *read_in_two_pieces(void *user, const char *path, cvc_file_reply *reply)
{
    (void)user;
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        if (strcmp(FILES[i].path, path) != 0)
            continue;
        cvc_file_reply_add(reply, FILES[i].text, 3);
        cvc_file_reply_add(reply, FILES[i].text + 3, strlen(FILES[i].text) - 3);
        return NULL;
    }
    return "it is not in the archive";
}

cvc_project_desc small_project(void)
{
    return (cvc_project_desc){.source = "/Game",
                              .files = {.stat = stat_file, .list = list_folder, .read = read_in_two_pieces}};
}

const char *value_in(const cvc_result *result, const char *name)
{
    for (size_t i = 0; i < result->value_count; i++)
        if (strcmp(result->values[i]->name, name) == 0)
            return result->values[i]->text;
    return "unset";
}

static uint64_t with_bytes(uint64_t digest, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        digest = digest * 31 + ((const unsigned char *)bytes)[i];
    return digest;
}

static uint64_t with_text(uint64_t digest, const char *text)
{
    return text ? with_bytes(digest, text, strlen(text) + 1) : digest + 1;
}

uint64_t digest_of(const cvc_result *result)
{
    uint64_t digest = with_text(with_bytes(1, result->bytes, result->size), result->profile);
    for (size_t i = 0; i < result->finding_count; i++) {
        const cvc_finding *found = result->findings[i];
        digest = with_text(with_text(digest + found->at.line, found->at.file), found->message);
    }
    for (size_t i = 0; i < result->value_count; i++)
        digest = with_text(with_text(digest, result->values[i]->name), result->values[i]->text);
    return digest;
}
