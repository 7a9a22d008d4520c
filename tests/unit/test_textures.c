/* Texture groups as a device has them. Each rule is asked of a tree and of its blob. */
#include "both_sources.h"
#include "query/textures.h"

#define ENTRY(name, fields) "+TextureLODGroups=(Group=TEXTUREGROUP_" name "," fields ")\n"
#define ANDROID "[Android DeviceProfile]\nDeviceType=Android\n"
#define LOW "[Low DeviceProfile]\nBaseProfileName=Android\n"
#define GLOBAL "[GlobalDefaults DeviceProfile]\n"
#define OLD_ROOT "[/Script/Engine.TextureLODSettings]\n@TextureLODGroups=Group\n"
#define KEYED "[DeviceProfile]\n*TextureLODGroups=Group\n"
#define STOCK ENTRY("World", "MaxLODSize=16384") ENTRY("WorldNormalMap", "MaxLODSize=8192,MipFilter=linear")
#define SIZES ENTRY("World", "MaxLODSize=2048,MaxLODSize_Smaller=1024,LODBias_Smallest=2")
#define LEVELS ENTRY("World", "MaxLODSize=1024,MaxLODSize_Low=128,MaxLODSize_Epic=2048")

typedef struct texture_row {
    const char *rule, *dialect;
    const char *low;   /* The lines of the profile Low, and any sections after it. */
    const char *asked; /* Fields, as "World.MaxLODSize World.LODBias". */
    const char *wanted;
    const char *bucket, *engine_root; /* May be left out. */
} texture_row;

static const char *ask_fields(const query_source *from, question asked, const void *user)
{
    const texture_row *row = user;
    asked.profile = "Low";
    asked.bucket = row->bucket;
    const device_view *view = boot_device(from, &asked);
    assert_non_null(view);
    buffer out = {.memory = view->memory};
    for (cvc_slice rest = cvc_slice_of(row->asked), name; cvc_text_next_word(&rest, &name);) {
        texture_explanation found;
        const char *full = arena_format(view->memory, "TEXTUREGROUP_%s", arena_copy(view->memory, name));
        bool is_known = explain_texture(view, full, &found);
        buffer_add_format(&out, "%s%s", out.count > 0 ? " " : "", is_known ? found.fields.items[0].value : "none");
    }
    return buffer_text(&out);
}

static void expect_rows(const texture_row *rows, size_t count)
{
    for (const texture_row *row = rows; row < rows + count; row++) {
        arena memory = {0};
        const test_file files[] = {
            {PROFILES_INI, arena_format(&memory, LOW "%s", row->low)},
            {"Engine/Config/Base.ini", ""},
            {"Engine/Config/BaseDeviceProfiles.ini",
             arena_format(&memory, KEYED ANDROID "%s" STOCK, row->engine_root ? row->engine_root : GLOBAL)},
            {NULL, NULL}};
        expect_from_both(row->rule, (asked_config){.files = files, .dialect = row->dialect}, ask_fields, row,
                         row->wanted);
        arena_free(&memory);
    }
}

// clang-format off
static void entries_are_inherited_whole(void **state)
{
    static const texture_row rows[] = {
        {"from the root", "ue5.4", "", "World.MaxLODSize WorldNormalMap.MipFilter UI.MaxLODSize", "16384 Linear 4096", NULL, NULL},
        {"from the parent", "ue5.4", ANDROID ENTRY("World", "MaxLODSize=512"), "World.MaxLODSize", "512", NULL, NULL},
        {"an omitted field is the default", "ue5.4", ENTRY("World", "LODBias=1"), "World.MaxLODSize World.LODBias", "4096 1", NULL, NULL},
        {"a later entry replaces", "ue5.4", ENTRY("UI", "LODBias=1") ENTRY("ui", "MinLODSize=4"), "UI.LODBias UI.MinLODSize", "0 4", NULL, NULL},
        {"a cleared group is inherited", "ue5.4", ENTRY("World", "LODBias=1") "!TextureLODGroups=\n", "World.MaxLODSize", "16384", NULL, NULL},
        {"a plain line destroys the last", "ue5.4", ENTRY("World", "LODBias=1") "TextureLODGroups=(Group=TEXTUREGROUP_UI,LODBias=2)\n", "World.LODBias UI.LODBias", "0 2", NULL, NULL},
        {"an unknown group is World", "ue5.4", ENTRY("Wrold", "MaxLODSize=64"), "World.MaxLODSize", "64", NULL, NULL},
        {"a duplicate shifts until a gap", "ue5.4",
         ENTRY("World", "LODBias=1") ENTRY("Oops", "LODBias=2") ENTRY("WorldNormalMap", "LODBias=3") ENTRY("Weapon", "LODBias=4"),
         "World.LODBias WorldNormalMap.LODBias WorldSpecular.LODBias Character.LODBias Weapon.LODBias", "1 2 3 0 4", NULL, NULL},
        {"the engine's file says which root", "ue5.4", GLOBAL ENTRY("World", "MaxLODSize=2"), "World.MaxLODSize", "16384", NULL, OLD_ROOT},
        {"the other old root replaces it whole", "ue4.27", "[/Script/Engine.DeviceProfile]\n" ENTRY("UI", "LODBias=1"), "World.MaxLODSize UI.LODBias", "4096 1", NULL, OLD_ROOT},
        {"the engine's file may add a group", "ue5.4", ENTRY("Own", "LODBias=2"), "Own.LODBias World.MaxLODSize", "2 16384", NULL, GLOBAL ENTRY("Own", "LODBias=1")},
    };
    (void)state;
    expect_rows(rows, COUNT_OF(rows));
}

static void fields_are_read_by_version(void **state)
{
    static const texture_row rows[] = {
        {"case, quotes and spaces", "ue5.4", ENTRY("UI", " mipfilter = \"LINEAR\", Downscale=2.500000,HighPriorityLoad=true,"), "UI.MipFilter UI.Downscale UI.HighPriorityLoad", "Linear 2.5 True", NULL, NULL},
        {"slips are skipped", "ue5.4", ENTRY("UI", "Nope=(1,2),MipGenSettings=Soft,LODBias=1,LODBias=2,MinLODSize=big"), "UI.MipGenSettings UI.LODBias UI.MinLODSize", "TMGS_SimpleAverage 1 1", NULL, NULL},
        {"4.26", "ue4.26", "", "UI.HighPriorityLoad UI.DownscaleOptions Project15.LODBias Project16.LODBias", "none SimpleAverage 0 none", NULL, OLD_ROOT},
        {"5.1", "ue5.1", "", "UI.MaxLODSize_VT UI.MaxAniso Project18.LODBias Project19.LODBias", "0 none 0 none", NULL, NULL},
        {"5.6", "ue5.6", "", "UI.LODBias_VT UI.MaxLODSize_Low UI.DownscaleOptions Project32.LODBias", "0 none Default 0", NULL, NULL},
    };
    (void)state;
    expect_rows(rows, COUNT_OF(rows));
}

static void buckets_and_quality_levels_pick_sizes(void **state)
{
    static const texture_row rows[] = {
        {"Smaller", "ue5.4", SIZES, "World.MaxLODSize World.LODBias", "1024 0", "Smaller", NULL},
        {"Smallest falls back on Smaller", "ue5.4", SIZES, "World.MaxLODSize World.LODBias", "1024 2", "Smallest", NULL},
        {"Tiniest changes nothing", "ue5.4", SIZES, "World.MaxLODSize World.LODBias", "2048 0", "Tiniest", NULL},
        {"levels are filled in", "ue5.8", LEVELS, "World.MaxLODSize World.MaxLODSize_High World.MaxLODSize_Epic", "1024 512 1024", NULL, NULL},
        {"the cvar picks a level", "ue5.8", LEVELS "+CVars=r.TextureGroup.MaxQualityLevel=1\n", "World.MaxLODSize WorldNormalMap.MaxLODSize", "256 8192", NULL, NULL},
        {"not before it exists", "ue5.6", LEVELS "+CVars=r.TextureGroup.MaxQualityLevel=1\n", "World.MaxLODSize", "1024", NULL, NULL},
    };
    (void)state;
    expect_rows(rows, COUNT_OF(rows));
}

static void native_takes_entries_as_meant(void **state)
{
    static const texture_row rows[] = {
        {"any name, and only those", "native", ENTRY("Sails", "LODBias=1") ANDROID, "Sails.LODBias Weapon.LODBias", "1 none", NULL, NULL},
        {"no plus is needed", "native", ENTRY("A", "LODBias=1") "TextureLODGroups=(Group=TEXTUREGROUP_B,LODBias=2)\n" ANDROID, "A.LODBias B.LODBias", "1 2", NULL, NULL},
        {"the later counts", "native", ENTRY("A", "LODBias=1") "+TextureLODGroups=(Group = TEXTUREGROUP_A,LODBias=2)\n" ENTRY("B", "") ANDROID, "A.LODBias B.LODBias", "2 0", NULL, NULL},
    };
    (void)state;
    expect_rows(rows, COUNT_OF(rows));
}
// clang-format on

static void explain_names_losers_and_fallen_fields(void **state)
{
    static const test_file files[] = {
        {PROFILES_INI, ANDROID ENTRY("World", "MaxLODSize=512") LOW ENTRY("World", "LODBias=1")}, {NULL, NULL}};
    memory_tree held;
    (void)state;
    project *opened = memory_tree_open(&held, files, (setup){.dialect = "native"});
    const device_view *view = boot_device(source_of_project(opened), &(question){.profile = "Low"});
    texture_explanation found;
    assert_true(explain_texture(view, "texturegroup_world", &found));
    assert_int_equal(found.texture.at.line, 6);
    assert_int_equal(found.losers.count, 1);
    assert_int_equal(found.losers.items[0].at.line, 3);
    assert_int_equal(found.fields.items[CVB_TEXTURE_BIAS].source, FROM_ENTRY);
    assert_int_equal(found.fields.items[CVB_TEXTURE_MAX_SIZE].source, FROM_DEFAULT);
    assert_string_equal(found.fields.items[CVB_TEXTURE_MAX_SIZE].lost, "512");
    memory_tree_end(&held);
}

static const char *ask_runtime(const query_source *from, question asked, const void *user)
{
    (void)asked;
    (void)user;
    if (!from->blob)
        return "";
    uint32_t low;
    cvc_texture_group sails;
    cvc_texture_field field;
    assert_int_equal(cvc_blob_find_profile(from->blob, "Low", &low), CVC_OK);
    assert_int_equal(cvc_blob_find_texture_group(from->blob, low, CVC_BUCKET_DEFAULT, "Hull", &sails),
                     CVC_ERR_NOT_FOUND);
    assert_int_equal(cvc_blob_texture_group(from->blob, low, CVC_BUCKET_DEFAULT, 1, &sails), CVC_ERR_NOT_FOUND);
    assert_int_equal(cvc_blob_find_texture_group(from->blob, low, CVC_BUCKET_SMALLER, "sails", &sails), CVC_OK);
    assert_int_equal(cvc_texture_get_field(&sails, sails.field_count, &field), CVC_ERR_NOT_FOUND);
    assert_int_equal(cvc_texture_find_field(&sails, "downscale", &field), CVC_OK);
    assert_true(field.is_written && field.as_float > 1.4F && field.as_float < 1.6F);

    buffer out = {.memory = &from->run->arena};
    buffer_add_format(&out, "%s %s line %u:", sails.name, cvc_texture_filter_name(sails.filter), (unsigned)sails.line);
    for (uint32_t source_size = 16; source_size <= 4096; source_size *= 4)
        buffer_add_format(&out, " %u", (unsigned)cvc_texture_top_size(&sails, source_size));
    cvc_texture_set_quality(&sails, 0);
    buffer_add_format(&out, "; low %d", (int)sails.max_size);
    return buffer_text(&out);
}

static void a_game_reads_a_group_from_the_blob(void **state)
{
    static const test_file files[] = {{PROFILES_INI, ANDROID
                                       "+TextureLODGroups=(Group=Sails,MinLODSize=64,MaxLODSize_Smaller=1000,LODBias=1,"
                                       "MinMagFilter=Linear,MipFilter=Linear,MaxLODSize_Low=128,Downscale=1.5)\n" LOW},
                                      {NULL, NULL}};
    (void)state;
    expect_from_each("sizes", (asked_config){.files = files}, ask_runtime, NULL, "",
                     "Sails Trilinear line 3: 16 64 128 512 1024; low 128");
}

/* Sets one field of a copy to a large number or to 0, repairs the checksum, and counts the copies that are refused. */
static const char *ask_validation(const query_source *from, question asked, const void *user)
{
    static const struct {
        cvb_table table;
        uint32_t row, column;
        unsigned char byte;
    } damages[] = {
        {CVB_TEXTURE_FIELDS, 0, CVB_TEXTURE_FIELD_VALUE, 0xFF},
        {CVB_TEXTURE_ENTRIES, 1, CVB_LENGTH, 0xFF},
        {CVB_TEXTURE_ENTRIES, 1, CVB_TEXTURE_ENTRY_FILE, 0xFF},
        {CVB_TEXTURE_ENTRIES, 0, CVB_LENGTH, 0},
        {CVB_TEXTURE_LISTS, 1, CVB_LENGTH, 0xFF},
        {CVB_TEXTURE_LISTS, 1, CVB_TEXTURE_LIST_PARENT, 0xFF},
    };
    (void)asked;
    (void)user;
    size_t refused = 0;
    for (size_t i = 0; from->blob && i < COUNT_OF(damages); i++) {
        const cvc_blob *blob = from->blob;
        unsigned char *bytes = memcpy(arena_uninitialized(&from->run->arena, blob->size), blob->bytes, blob->size);
        size_t row_offset = (size_t)(cvb_record(blob, damages[i].table, damages[i].row) - blob->bytes);
        memset(bytes + row_offset + damages[i].column * sizeof(uint16_t), damages[i].byte, sizeof(uint16_t));
        uint64_t checksum = cvc_format_checksum(bytes, blob->size);
        for (size_t at = 0; at < sizeof checksum; at++)
            bytes[CVB_AT_CHECKSUM + at] = (unsigned char)(checksum >> 8 * at);
        cvc_blob damaged;
        refused += cvc_blob_open(&damaged, bytes, blob->size) == CVC_ERR_CORRUPT;
    }
    return arena_format(&from->run->arena, "%zu", refused);
}

static void damaged_tables_are_refused(void **state)
{
    static const test_file files[] = {{PROFILES_INI, ANDROID ENTRY("World", "LODBias=1")}, {NULL, NULL}};
    (void)state;
    expect_from_each("damage", (asked_config){.files = files}, ask_validation, NULL, "0", "6");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(entries_are_inherited_whole),
        cmocka_unit_test(fields_are_read_by_version),
        cmocka_unit_test(buckets_and_quality_levels_pick_sizes),
        cmocka_unit_test(native_takes_entries_as_meant),
        cmocka_unit_test(explain_names_losers_and_fallen_fields),
        cmocka_unit_test(a_game_reads_a_group_from_the_blob),
        cmocka_unit_test(damaged_tables_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
