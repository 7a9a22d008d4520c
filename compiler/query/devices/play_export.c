/* A row stands for every variant of a model, so it may give a range of memory and several API levels. */
#include "query/devices/play_export.h"

#include "rules/value.h"

#define DIGITS "0123456789"

static const char *const COLUMN_NAMES[PLAY_COLUMN_COUNT] = {
    "RAM (TotalMem)", "Android SDK Versions", "GPU", "OpenGL ES Versions", "Manufacturer", "Install base"};

static const char *next_letter(const char *text)
{
    while (*text && (*text == '_' || !cvc_text_is_word(*text)))
        text++;
    return text;
}

/* "RAM (TotalMem)", "ram_total_mem" and the name with full-width brackets are one. */
static bool is_column_named(const char *written, const char *name)
{
    for (;; written++, name++) {
        written = next_letter(written);
        name = next_letter(name);
        if (!*name || cvc_text_lower(*written) != cvc_text_lower(*name))
            return !*written && !*name;
    }
}

bool marks_play_export(const char *column)
{
    return is_column_named(column, COLUMN_NAMES[PLAY_MEMORY]) || is_column_named(column, COLUMN_NAMES[PLAY_API_LEVELS]);
}

play_export *open_play_export(diagnostics *diags, source *file, const csv_row *header)
{
    play_export *opened = NEW(diags->memory, play_export);
    *opened = (play_export){.diags = diags, .file = file};
    for (size_t i = 0; i < header->cells.count; i++)
        for (size_t column = 0; column < PLAY_COLUMN_COUNT; column++)
            if (is_column_named(header->cells.items[i], COLUMN_NAMES[column]))
                opened->columns[column] = i + 1;
    return opened->columns[PLAY_MEMORY] || opened->columns[PLAY_API_LEVELS] ? opened : NULL;
}

static const char *cell_of(const play_export *from, const csv_row *row, play_column column)
{
    size_t number = from->columns[column];
    if (number == 0 || number > row->cells.count)
        return "";
    arena *memory = from->diags->memory;
    return arena_copy(memory, cvc_text_trim(with_plain_spaces(memory, cvc_slice_of(row->cells.items[number - 1]))));
}

static void refuse_cell(const play_export *from, const csv_row *row, play_column column, const char *example)
{
    finding *found =
        report_about(from->diags, CODE_BAD_INPUT, (place){from->file, row->line}, COLUMN_NAMES[column],
                     "%s should be like '%s', not '%s'", COLUMN_NAMES[column], example, cell_of(from, row, column));
    with_cure(from->diags, found,
              "give the export as Play wrote it; a spreadsheet changes cells that it does not import as text");
}

/* ---- GPUs ---- */

static const char *upper_case(arena *memory, const char *text)
{
    char *copy = copy_text(memory, text);
    for (char *at = copy; *at; at++)
        if (*at >= 'a' && *at <= 'z')
            *at = (char)(*at - 'a' + 'A');
    return copy;
}

/* Where Play lacks the model's number, it writes "Adreno 7series". */
static bool names_only_a_series(const char *play_name)
{
    return cvc_text_contains(cvc_slice_of(play_name), cvc_slice_of("series"));
}

static const char *adreno_name(arena *memory, const char *model)
{
    if (!cvc_text_is_digit(*model))
        return NULL;
    if (names_only_a_series(model))
        return arena_format(memory, "Adreno (TM) %c10", *model);
    return arena_format(memory, "Adreno (TM) %s", upper_case(memory, model));
}

/* Mali's drivers count the cores from the G52 on, but for the large designs that came before the G710. */
static const char *mali_name(arena *memory, const char *model, const char *cores)
{
    static const char *const uncounted[] = {"G31", "G51", "G71", "G72", "G76", "G77", "G78"};
    if (cvc_text_is_digit(*model))
        return arena_format(memory, "Mali-%s MP", model);
    bool counts_cores = *cores && has_prefix(model, "G");
    for (size_t i = 0; i < COUNT_OF(uncounted); i++)
        counts_cores &= !same_name(model, uncounted[i]);
    return counts_cores ? arena_format(memory, "Mali-%s MC%s", model, cores) : arena_format(memory, "Mali-%s", model);
}

static const char *imagination_name(arena *memory, const char *model)
{
    if (has_prefix(model, "PowerVR SGX"))
        return arena_format(memory, "PowerVR SGX %s", model + strlen("PowerVR SGX"));
    if (has_prefix(model, "PowerVR "))
        return arena_format(memory, "PowerVR Rogue %s", model + strlen("PowerVR "));
    const char *space = strchr(model, ' ');
    if (!space)
        return NULL;
    return arena_format(memory, "PowerVR %c-Series %.*s-%s", *model, (int)(space - model), model, space + 1);
}

/* Moves *text past the prefix, if it has it. */
static bool take_prefix(const char **text, const char *prefix)
{
    bool has_it = has_prefix(*text, prefix);
    if (has_it)
        *text += strlen(prefix);
    return has_it;
}

/* name: [cores "x "] maker model [" (" clock ")"] */
const char *driver_name_of_gpu(arena *memory, const char *play_name)
{
    size_t digits = strspn(play_name, DIGITS);
    const char *cores = "";
    if (digits > 0 && has_prefix(play_name + digits, "x ")) {
        cores = arena_copy(memory, cvc_slice_at(play_name, digits));
        play_name += digits + strlen("x ");
    }
    const char *clock = has_suffix(play_name, "Hz)") ? strrchr(play_name, '(') : NULL;
    size_t length = clock ? (size_t)(clock - play_name) : strlen(play_name);
    const char *model = arena_copy(memory, cvc_text_trim(cvc_slice_at(play_name, length)));

    if (take_prefix(&model, "Qualcomm Adreno "))
        return adreno_name(memory, model);
    if (names_only_a_series(model))
        return NULL;
    if (take_prefix(&model, "ARM Mali "))
        return mali_name(memory, model, cores);
    if (take_prefix(&model, "ARM Immortalis "))
        return mali_name(memory, arena_format(memory, "%s-Immortalis", model), cores);
    if (take_prefix(&model, "Imagination Tech "))
        return imagination_name(memory, model);
    if (has_prefix(model, "NVidia "))
        return "NVIDIA Tegra";
    return has_prefix(model, "Samsung Xclipse ") ? model : NULL;
}

static const char *gpu_of(play_export *from, const csv_row *row)
{
    const char *written = cell_of(from, row, PLAY_GPU);
    const char *name = driver_name_of_gpu(from->diags->memory, written);
    from->without_gpu += from->columns[PLAY_GPU] && !*written;
    from->with_unknown_gpu += *written && !name;
    from->with_series_only += name && names_only_a_series(written);
    return name ? name : written;
}

/* Play gives a name for display. Rules read Build.MANUFACTURER, which each maker spells as it likes. */
static const char *maker_of(const play_export *from, const csv_row *row)
{
    static const struct {
        const char *shown, *reported;
    } makers[] = {{"Samsung", "samsung"}, {"Redmi", "Xiaomi"}, {"POCO", "Xiaomi"},       {"Vivo", "vivo"},
                  {"iQOO", "vivo"},       {"Oppo", "OPPO"},    {"Motorola", "motorola"}, {"Huawei", "HUAWEI"},
                  {"Honor", "HONOR"},     {"Asus", "asus"}};
    const char *shown = cell_of(from, row, PLAY_MAKER);
    for (size_t i = 0; i < COUNT_OF(makers); i++)
        if (same_name(shown, makers[i].shown))
            return makers[i].reported;
    return shown;
}

/* ---- Memory and versions ---- */

/* The least, since a profile must suit every variant. */
static const char *megabytes_of(play_export *from, const csv_row *row)
{
    const char *written = cell_of(from, row, PLAY_MEMORY);
    size_t digits = strspn(written, DIGITS);
    const char *unit = written + digits + strspn(written + digits, " -" DIGITS);
    if (*written && (digits == 0 || (*unit && !same_name(unit, "MB"))))
        refuse_cell(from, row, PLAY_MEMORY, "3618-7825MB");
    from->with_memory_range += strchr(written, '-') != NULL;
    return arena_copy(from->diags->memory, cvc_slice_at(written, digits));
}

/* Of the highest API level, since most devices in use have had their updates. */
static const char *release_of(play_export *from, const csv_row *row)
{
    enum { FIRST_NAMED = 14 };
    static const char *const releases[] = {"4.0", "4.0.3", "4.1",   "4.2",   "4.3", "4.4", "4.4", "5.0", "5.1", "6.0",
                                           "7.0", "7.1",   "8.0.0", "8.1.0", "9",   "10",  "11",  "12",  "12"};
    enum { FIRST_COUNTED = FIRST_NAMED + COUNT_OF(releases), ITS_RELEASE = 13 };
    cvc_slice levels = cvc_slice_of(cell_of(from, row, PLAY_API_LEVELS));
    if (levels.length == 0)
        return "";
    if (levels.start[strspn(levels.start, DIGITS ";,. ")] || !cvc_text_is_digit(*levels.start))
        refuse_cell(from, row, PLAY_API_LEVELS, "33;34");
    from->with_several_levels += strpbrk(levels.start, ";,") != NULL;
    int32_t highest = 0;
    for (const char *at = levels.start; *at; at += strspn(at, ";, ")) {
        int32_t level = cvc_value_parse_int(cvc_slice_of(at));
        highest = level > highest ? level : highest;
        at += strcspn(at, ";, ");
    }
    if (highest >= FIRST_COUNTED)
        return arena_format(from->diags->memory, "%d", (int)(highest - FIRST_COUNTED + ITS_RELEASE));
    return highest >= FIRST_NAMED ? releases[highest - FIRST_NAMED] : "2.3";
}

/* The highest of a list. A spreadsheet may have changed the separator, made a decimal point a comma, and dropped ".0".
 */
static const char *gl_version_of(const play_export *from, const csv_row *row)
{
    int highest = 0;
    for (const char *at = cell_of(from, row, PLAY_GL_VERSIONS); *at; at += strspn(at, ";, ")) {
        bool has_minor = (at[1] == '.' || at[1] == ',') && cvc_text_is_digit(at[2]);
        size_t length = has_minor ? strlen("3.2") : 1;
        if (!cvc_text_is_digit(*at) || !strchr(";, ", at[length])) {
            refuse_cell(from, row, PLAY_GL_VERSIONS, "3.2");
            return "";
        }
        int tenths = (*at - '0') * 10 + (has_minor ? at[2] - '0' : 0);
        highest = tenths > highest ? tenths : highest;
        at += length;
    }
    return highest > 0 ? arena_format(from->diags->memory, "OpenGL ES %d.%d", highest / 10, highest % 10) : "";
}

/* ---- Rows ---- */

static bool has_fact(const fact_list *facts, const char *name)
{
    EACH(const cvc_fact, fact, *facts)
        if (same_name(fact->name, name) && *fact->text)
            return true;
    return false;
}

static void add_fact(const play_export *from, fact_list *facts, const char *name, const char *text)
{
    if (*text)
        PUSH(from->diags->memory, *facts, (cvc_fact){name, text});
}

void add_play_facts(play_export *from, const csv_row *row, fact_list *facts)
{
    if (!memory_fact_in(facts))
        add_fact(from, facts, "TotalPhysicalMB", megabytes_of(from, row));
    if (!has_fact(facts, "AndroidVersion"))
        add_fact(from, facts, "AndroidVersion", release_of(from, row));
    if (!has_fact(facts, "GlVersion"))
        add_fact(from, facts, "GlVersion", gl_version_of(from, row));
    add_fact(from, facts, "GpuFamily", gpu_of(from, row));
    if (!has_fact(facts, "DeviceMake"))
        add_fact(from, facts, "DeviceMake", maker_of(from, row));
}

double play_installs(const play_export *from, const csv_row *row)
{
    const char *written = cell_of(from, row, PLAY_INSTALLS);
    double installs = 0;
    /* A count is whole, so any point, comma or space in it groups thousands, but for a final ".0". */
    for (const char *at = written; *at && strcmp(at, ".0") != 0; at++) {
        if (cvc_text_is_digit(*at))
            installs = installs * 10 + (*at - '0');
        else if (!strchr(",. '", *at) || strspn(at + 1, DIGITS) != 3)
            refuse_cell(from, row, PLAY_INSTALLS, "1250");
    }
    return installs;
}

static void add_assumption(buffer *said, size_t rows, const char *text)
{
    if (rows > 0)
        buffer_add_format(said, "; %zu row%s %s", rows, plural(rows), text);
}

void report_play_assumptions(const play_export *from, place header, bool rules_read_maker)
{
    buffer said = {.memory = from->diags->memory};
    add_assumption(&said, from->with_memory_range, "with a range of memory got the least");
    add_assumption(&said, from->with_several_levels, "with several API levels got the highest");
    add_assumption(&said, from->without_gpu, "had no GPU");
    add_assumption(&said, from->with_series_only, "with only an Adreno's series got a low model of it, such as 710");
    add_assumption(&said, from->with_unknown_gpu, "kept Play's name for a GPU whose driver's name is not known");
    with_cure(from->diags,
              report_about(from->diags, CODE_ASSUMED, header, "Play",
                           "this is read as Google Play's export, which has no Vulkan facts, no driver version in "
                           "GlVersion and no DeviceModel%s",
                           buffer_text(&said)),
              "give a fact to every row with an option such as --fact VulkanAvailable=true");
    if (rules_read_maker && from->columns[PLAY_MAKER])
        report_about(from->diags, CODE_ASSUMED, header, "Manufacturer",
                     "DeviceMake is guessed from Play's Manufacturer, a name for display; a phone may report another");
}
