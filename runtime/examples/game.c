/* A game loop on the demo's Android blob. It plays out a shipped game's life: a menu, two states and a hotfix.
 * With --watch it goes on, and takes up each new bake of the file. */
#define _POSIX_C_SOURCE 200809L

#include "platform.h"

#include <cvarc/cvar.h>

#include <string.h>
#include <time.h>

static cvc_var *shadow_size, *substeps, *max_fps;

static const cvc_var_desc CVARS[] = {
    {.name = "r.Shadow.MaxResolution", .type = CVC_TYPE_INT, .flags = CVC_FLAG_SCALABILITY, .handle = &shadow_size},
    {.name = "p.Substeps", .type = CVC_TYPE_INT, .flags = CVC_FLAG_SCALABILITY, .handle = &substeps},
    {.name = "t.MaxFPS", .type = CVC_TYPE_FLOAT, .handle = &max_fps},
};

static void print_log(void *user, cvc_log_level level, const char *message)
{
    if (level != CVC_LOG_VERBOSE)
        fprintf(user, "  log: %s\n", message);
}

static void rebuild(cvc_registry *registry, void *frame)
{
    (void)registry;
    printf("frame %lu: the sink sees shadow maps of %d, %d physics substeps, at most %g fps\n", *(unsigned long *)frame,
           cvc_get_int(shadow_size), cvc_get_int(substeps), (double)cvc_get_float(max_fps));
}

static void size_textures(const cvc_blob *blob, const cvc_match *match)
{
    enum { SOURCE_SIZE = 4096 };
    cvc_texture_group group;
    for (uint32_t i = 0; cvc_blob_texture_group(blob, match->profile, match->bucket, i, &group) == CVC_OK; i++)
        printf("textures of %s load at %u pixels, filtered as %s\n", group.name,
               (unsigned)cvc_texture_top_size(&group, SOURCE_SIZE), cvc_texture_filter_name(group.filter));
}

static void boot(cvc_registry *registry, file baked, const char *path)
{
    static char scratch[64 * 1024];
    cvc_blob blob;
    cvc_match match;
    require(baked.bytes ? cvc_blob_open(&blob, baked.bytes, baked.size) : CVC_ERR_NOT_FOUND, path);
    require(cvc_blob_match(&blob, DEVICE, COUNT(DEVICE), scratch, sizeof scratch, &match), "choosing a profile");
    require(cvc_load_blob(registry, &blob, match.profile_name, match.bucket), match.profile_name);
    printf("profile %s, memory bucket %s\n", match.profile_name, cvc_bucket_name(match.bucket));
    size_textures(&blob, &match);
}

/* The registry borrows the bytes in use, so they are freed only once it has let go of them. */
static void reload_if_changed(cvc_registry *registry, file *in_use, const char *path)
{
    file fresh = read_file(path);
    cvc_blob blob;
    bool differs = fresh.bytes && (fresh.size != in_use->size || memcmp(fresh.bytes, in_use->bytes, fresh.size) != 0);
    if (differs && cvc_blob_open(&blob, fresh.bytes, fresh.size) == CVC_OK &&
        cvc_swap_blob(registry, &blob) == CVC_OK) {
        printf("reloaded %s\n", path);
        free(in_use->bytes);
        *in_use = fresh;
    } else {
        free(fresh.bytes);
    }
}

/* A real game fetches the file, and makes sure of who sent it. The registry keeps a copy. */
static void add_hotfix(cvc_registry *registry, const char *path)
{
    file baked = read_file(path);
    cvc_overlay hotfix = {
        .name = "hotfix", .bytes = baked.bytes, .size = baked.size, .facts = DEVICE, .fact_count = COUNT(DEVICE)};
    require(baked.bytes ? cvc_add_overlay(registry, &hotfix) : CVC_ERR_NOT_FOUND, path);
    free(baked.bytes);
}

enum { OPENS_MENU = 2, HEATS_UP = 4, IS_PLUGGED_IN = 6, COOLS_DOWN = 8, GETS_HOTFIX = 10, LAST_FRAME = 11 };

static void play_frame(cvc_registry *registry, unsigned long frame, const char *hotfix_path)
{
    if (frame == OPENS_MENU) {
        printf("frame %lu: the player turns the shadows up and asks for 240 fps, past the profile's limit\n", frame);
        require(cvc_set_level(registry, "ShadowQuality", 3), "ShadowQuality");
        require(cvc_set_float(registry, max_fps, 240, CVC_BY_GAME_SETTING, 0), "t.MaxFPS");
    } else if (frame == HEATS_UP) {
        printf("frame %lu: the phone gets hot, and its battery runs low\n", frame);
        require(cvc_enter_state(registry, "Hot"), "Hot");
        require(cvc_enter_state(registry, "LowBattery"), "LowBattery");
    } else if (frame == IS_PLUGGED_IN) {
        printf("frame %lu: it is plugged in, but still hot, so nothing changes\n", frame);
        require(cvc_leave_state(registry, "LowBattery"), "LowBattery");
    } else if (frame == COOLS_DOWN) {
        printf("frame %lu: it cools down, and the player's choices return\n", frame);
        require(cvc_leave_state(registry, "Hot"), "Hot");
    } else if (frame == GETS_HOTFIX && hotfix_path) {
        printf("frame %lu: a hotfix arrives for this GPU\n", frame);
        add_hotfix(registry, hotfix_path);
    }
}

int main(int argc, char **argv)
{
    bool watch = argc > 2 && strcmp(argv[argc - 1], "--watch") == 0;
    int operands = argc - 1 - watch;
    require(operands == 1 || operands == 2 ? CVC_OK : CVC_ERR_INVALID, "usage: example_game BLOB [HOTFIX] [--watch]");
    cvc_registry *registry;
    unsigned long frame = 0;
    file baked = read_file(argv[1]);
    require(cvc_create(&(cvc_desc){.log = print_log, .log_user = stdout}, &registry), "creating the registry");
    require(cvc_register_table(registry, CVARS, COUNT(CVARS)), "registering");
    require(cvc_add_sink(registry, rebuild, &frame, NULL), "adding the sink");
    boot(registry, baked, argv[1]);

    for (frame = 1; frame <= LAST_FRAME || watch; frame++) {
        cvc_flush(registry);
        play_frame(registry, frame, operands == 2 ? argv[2] : NULL);
        if (frame > LAST_FRAME) {
            fflush(stdout);
            nanosleep(&(struct timespec){.tv_nsec = 100000000}, NULL);
            reload_if_changed(registry, &baked, argv[1]);
        }
    }
    cvc_destroy(registry);
    free(baked.bytes);
    return 0;
}
