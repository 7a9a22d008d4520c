/* Picks the lines about config out of an Unreal log, whatever prefix each has. */
#include "syntax/engine_log.h"

#include "syntax/dialect.h"

/* How far a line that names the profile or the platform is believed. The first of the best kind counts. */
typedef enum trust { UNSAID, HINTED, STATED, CERTAIN } trust;

typedef struct log_reader {
    arena *memory;
    engine_log log;
    uint32_t line, last_known_line;
    trust profile_trust, platform_trust;
    bool has_categories, is_past_profile;
    bool is_among_facts;
} log_reader;

static bool take(cvc_slice *text, const char *prefix)
{
    bool found = cvc_text_starts_with(*text, prefix);
    if (found)
        *text = cvc_slice_from(*text, strlen(prefix));
    return found;
}

/* Moves what precedes `mark` to *head, and drops both from *rest. Changes nothing if there is no mark. */
static bool take_until(cvc_slice *rest, const char *mark, cvc_slice *head)
{
    size_t length = strlen(mark);
    for (size_t at = 0; at + length <= rest->length; at++) {
        if (rest->start[at] == *mark && memcmp(rest->start + at, mark, length) == 0) {
            *head = cvc_slice_at(rest->start, at);
            *rest = cvc_slice_from(*rest, at + length);
            return true;
        }
    }
    return false;
}

static bool drop_suffix(cvc_slice *text, const char *suffix)
{
    size_t length = strlen(suffix);
    bool found = text->length >= length && cvc_text_equals(cvc_slice_from(*text, text->length - length), suffix);
    text->length -= found ? length : 0;
    return found;
}

static bool mentions(cvc_slice text, const char *part)
{
    cvc_slice head;
    return take_until(&text, part, &head);
}

static logged *add_line(log_reader *reader, logged_kind kind, cvc_slice name)
{
    PUSH(reader->memory, reader->log.lines,
         (logged){.kind = kind,
                  .name = arena_copy(reader->memory, name),
                  .line = reader->line,
                  .follows_gap = reader->last_known_line + 1 != reader->line});
    reader->last_known_line = reader->line;
    reader->log.goes_on = false;
    return &LAST(reader->log.lines);
}

static void note_platform(log_reader *reader, const char *name, trust level)
{
    if (level > reader->platform_trust) {
        reader->platform_trust = level;
        reader->log.platform = name;
    }
}

static void note_profile(log_reader *reader, cvc_slice name, trust level)
{
    if (level > reader->profile_trust && name.length > 0) {
        reader->profile_trust = level;
        reader->log.profile = arena_copy(reader->memory, name);
        reader->log.profile_line = reader->line;
    }
}

/* ---- Lines about cvars ---- */

/* N:V]], where V may hold anything. */
static bool read_set(log_reader *reader, cvc_slice text)
{
    static const struct {
        const char *prefix;
        logged_kind kind;
        bool shows_old_value;
    } forms[] = {
        {"Setting CVar [[", LOGGED_ATTEMPT, false},
        {"Set CVar [[", LOGGED_CHANGE, false},
        {"CVar [[", LOGGED_DEFERRED, false},
        {"Pushing Device Profile CVar: [[", LOGGED_ENTRY, true},
        {"Setting Device Profile CVar: [[", LOGGED_ENTRY, false},
        {"Setting CommandLine Device Profile CVar: [[", LOGGED_ENTRY, false},
        {"Creating unregistered Device Profile CVar: [[", LOGGED_LATE_ENTRY, false},
        {"Setting ConfigRules Device Profile CVar: [[", LOGGED_CONFIG_RULE, false},
    };
    size_t i = 0;
    while (i < COUNT_OF(forms) && !take(&text, forms[i].prefix))
        i++;
    cvc_slice name;
    cvc_slice old;
    if (i == COUNT_OF(forms) || !take_until(&text, ":", &name))
        return false;
    logged *made = add_line(reader, forms[i].kind, name);
    bool is_whole = drop_suffix(&text, made->kind == LOGGED_DEFERRED ? "]] deferred - dummy variable created" : "]]");
    if (is_whole && (!forms[i].shows_old_value || take_until(&text, " -> ", &old)))
        made->value = arena_copy(reader->memory, text);
    reader->log.has_attempts |= made->kind == LOGGED_ATTEMPT;
    reader->log.has_changes |= made->kind == LOGGED_CHANGE;
    reader->log.has_deferrals |= made->kind == LOGGED_DEFERRED && is_whole;
    return true;
}

static bool take_tag(log_reader *reader, cvc_slice *text, cvc_set_by *tag)
{
    cvc_slice word;
    return take_until(text, "'SetBy", &word) && take_until(text, "'", &word) &&
           cvc_set_by_from_name(arena_copy(reader->memory, word), tag) == CVC_OK;
}

static bool read_rejection(log_reader *reader, cvc_slice text)
{
    cvc_slice name;
    cvc_slice words;
    cvc_set_by tried;
    cvc_set_by held;
    if (!take(&text, "Setting the console variable '") || !take_until(&text, "'", &name) ||
        !take_tag(reader, &text, &tried) || !take_tag(reader, &text, &held))
        return false;
    /* A placeholder that is replaced prints the same line under this name, and nothing is rejected. */
    if (cvc_text_equals(name, "unknown?")) {
        reader->last_known_line += reader->last_known_line + 1 == reader->line;
        return true;
    }
    logged *made = add_line(reader, LOGGED_REJECTION, name);
    made->tried = tried;
    made->held = held;
    if (take_until(&text, "Value remains '", &words) && drop_suffix(&text, "'"))
        made->value = arena_copy(reader->memory, text);
    return true;
}

bool is_editor_variables(const logged *header)
{
    return same_name(header->name, "ConsoleVariables") &&
           (has_suffix(header->value, "Editor.ini") || same_name(header->value, "Editor"));
}

static bool read_section(log_reader *reader, cvc_slice text)
{
    cvc_slice name;
    if (!take(&text, "Applying CVar settings from Section [") || !take_until(&text, "] File [", &name))
        return false;
    drop_suffix(&text, "]");
    logged *made = add_line(reader, LOGGED_SECTION, name);
    made->value = arena_copy(reader->memory, text);
    reader->log.is_editor |= same_name(made->name, "/Script/UnrealEd.CookerSettings") || is_editor_variables(made);
    reader->is_past_profile |= same_name(made->name, "ConsoleVariables");
    if (has_prefix(made->name, "Startup_"))
        note_platform(reader, made->name + strlen("Startup_"), CERTAIN);
    return true;
}

static bool read_profile_line(log_reader *reader, cvc_slice text)
{
    cvc_slice name;
    bool is_applied = take(&text, "Applying CVar settings loaded from the selected device profile: [");
    if (is_applied || take(&text, "Selected Device Profile: [") || take(&text, "Using ConfigRules Profile: [")) {
        if (!take_until(&text, "]", &name))
            return false;
        note_profile(reader, name, is_applied ? CERTAIN : STATED);
        add_line(reader, LOGGED_PROFILE, name);
        reader->is_among_facts = false;
    } else if (take(&text, "Going up to parent DeviceProfile [") && take_until(&text, "]", &name)) {
        add_line(reader, LOGGED_PARENT, name);
    } else if (take(&text, "Active device profile: [") && take_until(&text, "] ", &name)) {
        note_profile(reader, text, HINTED);
    } else {
        return false;
    }
    return true;
}

/* An editor goes on to run the rules of each profile that it can preview. */
static bool read_fragments(log_reader *reader, cvc_slice text)
{
    if (!take(&text, "MatchesRules:"))
        return false;
    const char *known = reader->log.fragments;
    if (reader->is_past_profile || (known && *known))
        return true;
    if (take(&text, "Fragment string "))
        reader->log.fragments = arena_copy(reader->memory, cvc_text_trim(text));
    else if (take(&text, " rule "))
        reader->log.fragments = "";
    return true;
}

/* ---- Lines about the build and the device ---- */

static void read_platform_hint(log_reader *reader, cvc_slice text, bool is_folder)
{
    static const char *const folders[][2] = {
        {"/Binaries/Win", "Windows"},
        {"/Binaries/LinuxArm64", "LinuxArm64"},
        {"/Binaries/LinuxAArch64", "LinuxAArch64"},
        {"/Binaries/Linux", "Linux"},
        {"/Binaries/Mac", "Mac"},
    };
    static const char *const systems[][2] = {
        {"Windows", "Windows"}, {"Android", "Android"}, {"macOS", "Mac"}, {"iOS", "IOS"}, {"tvOS", "TVOS"},
    };
    for (size_t i = 0; is_folder && i < COUNT_OF(folders); i++)
        if (mentions(text, folders[i][0]))
            note_platform(reader, folders[i][1], STATED);
    for (size_t i = 0; !is_folder && i < COUNT_OF(systems); i++)
        if (cvc_text_starts_with(text, systems[i][0]))
            note_platform(reader, systems[i][1], HINTED);
}

static void read_version(log_reader *reader, cvc_slice text)
{
    int major;
    int minor;
    if (parse_engine_version(arena_copy(reader->memory, text), &major, &minor)) {
        reader->log.version = arena_format(reader->memory, "%d.%d", major, minor);
        const char *whole = arena_copy(reader->memory, text);
        reader->log.release = arena_copy(reader->memory, cvc_slice_at(whole, strspn(whole, "0123456789.")));
        reader->log.version_line = reader->line;
    }
}

static void add_fact(log_reader *reader, cvc_slice name, cvc_slice text)
{
    PUSH(reader->memory, reader->log.facts,
         (cvc_fact){arena_copy(reader->memory, name), arena_copy(reader->memory, cvc_text_trim(text))});
}

/* NAME: TEXT, where a name is one word. */
static void read_rule_fact(log_reader *reader, cvc_slice text)
{
    cvc_slice name;
    if (reader->is_among_facts && take_until(&text, ":", &name) && name.length > 0 && !mentions(name, " "))
        add_fact(reader, name, text);
}

static void start_rule_facts(log_reader *reader)
{
    note_platform(reader, "Android", STATED);
    reader->is_among_facts = reader->profile_trust < STATED;
}

/* G GB [bytes / address limit / GiB], which maps to BUCKET [thresholds */
static void read_bucket(log_reader *reader, cvc_slice text)
{
    cvc_slice name;
    cvc_slice sizes = text;
    cvc_slice bytes;
    cvc_slice limit;
    if (take_until(&sizes, "[", &name) && take_until(&sizes, " / ", &bytes) && take_until(&sizes, " / ", &limit)) {
        add_fact(reader, cvc_slice_of("TotalPhysicalBytes"), bytes);
        add_fact(reader, cvc_slice_of("AddressLimitBytes"), limit);
    }
    if (take_until(&text, "which maps to ", &name) && take_until(&text, " [", &name)) {
        reader->log.bucket = arena_copy(reader->memory, name);
        if (mentions(text, "SmallestMinGB"))
            reader->log.thresholds = arena_copy(reader->memory, text);
        reader->log.bucket_line = reader->line;
    }
}

static void read_executable(log_reader *reader, cvc_slice name)
{
    reader->log.names_executable = true;
    reader->log.is_editor |= cvc_text_starts_with(name, "UnrealEditor") || cvc_text_starts_with(name, "UE4Editor");
}

static bool read_fact(log_reader *reader, cvc_slice text)
{
    if (!reader->log.version && take(&text, "Engine Version: "))
        read_version(reader, text);
    else if (!reader->log.configuration && take(&text, "Build Configuration: "))
        reader->log.configuration = arena_copy(reader->memory, text);
    else if (!reader->log.command_line && take(&text, "Command Line:"))
        reader->log.command_line = arena_copy(reader->memory, cvc_text_trim(text));
    else if (!reader->log.bucket && take(&text, "Platform has ~ "))
        read_bucket(reader, text);
    else if (take(&text, "ExecutableName: "))
        read_executable(reader, text);
    else if (take(&text, "Base Directory: "))
        read_platform_hint(reader, text, true);
    else if (take(&text, "OS: "))
        read_platform_hint(reader, text, false);
    else if (take(&text, "Checking ") && mentions(text, " rules from DeviceProfile ini file"))
        start_rule_facts(reader);
    else
        return false;
    return true;
}

static bool read_start(log_reader *reader, cvc_slice text)
{
    if (!cvc_text_equals(text, "Object subsystem initialized"))
        return false;
    if (reader->log.has_start)
        reader->log.next_boot_line = reader->line;
    else
        add_line(reader, LOGGED_START, cvc_slice_of(""));
    reader->log.has_start = true;
    return true;
}

/* ---- Finding the message in a line ---- */

static bool read_message(log_reader *reader, cvc_slice text)
{
    static const char *const verbosities[] = {"Display: ", "Warning: ", "Error: ", "Verbose: "};
    for (size_t i = 0; i < COUNT_OF(verbosities); i++)
        take(&text, verbosities[i]);
    return read_set(reader, text) || read_section(reader, text) || read_rejection(reader, text) ||
           read_profile_line(reader, text) || read_fragments(reader, text) || read_start(reader, text) ||
           read_fact(reader, text);
}

/* Logcat, Xcode and build servers each put something else in front, so the category is searched for. */
static bool take_category(cvc_slice *text, cvc_slice *category)
{
    for (cvc_slice rest = *text; take_until(&rest, "Log", category);) {
        size_t length = 0;
        while (length < rest.length && cvc_text_is_word(rest.start[length]))
            length++;
        *category = cvc_slice_at(rest.start, length);
        rest = cvc_slice_from(rest, length);
        if (length > 0 && take(&rest, ":")) {
            *text = cvc_text_trim(rest);
            return true;
        }
    }
    return false;
}

/* The text before `mark`, or all of it. The mark stays in *rest. */
static cvc_slice take_before(cvc_slice *rest, const char *mark)
{
    cvc_slice taken = cvc_slice_at(rest->start, 0);
    for (; rest->length > 0 && !cvc_text_starts_with(*rest, mark); taken.length++)
        *rest = cvc_slice_from(*rest, 1);
    return taken;
}

/* A log that was pasted from a web page has no-break spaces. Those in a cvar's name or value are the config's own. */
static cvc_slice with_plain_wording(arena *memory, cvc_slice line)
{
    if (!mentions(line, NO_BREAK_SPACE))
        return line;
    buffer plain = {.memory = memory};
    while (line.length > 0) {
        cvc_slice outside = take_before(&line, "[[");
        buffer_add(&plain, with_plain_spaces(memory, outside));
        buffer_add(&plain, take_before(&line, "]]"));
    }
    return buffer_slice(&plain);
}

/* Returns whether the engine wrote the line, and not another program that shares logcat with it. */
static bool read_line(log_reader *reader, cvc_slice line)
{
    cvc_slice part;
    cvc_slice text = cvc_text_trim(line);
    while (cvc_text_starts_with(text, "[") && take_until(&text, "]", &part))
        text = cvc_text_trim(text);
    if (read_message(reader, text))
        return true;
    reader->log.has_refusals |= mentions(line, "ECVF_Cheat") || mentions(line, "can only set ECVF_Scalability");
    if (!take_category(&line, &part)) {
        if (!reader->has_categories)
            read_rule_fact(reader, text);
        return !reader->has_categories;
    }
    reader->has_categories = true;
    if (cvc_text_equals(part, "Android") || cvc_text_equals(part, "IOS") || cvc_text_equals(part, "Linux"))
        note_platform(reader, arena_copy(reader->memory, part), HINTED);
    if (!read_message(reader, line) && cvc_text_equals(part, "Android"))
        read_rule_fact(reader, line);
    return true;
}

engine_log read_log(arena *memory, source *file)
{
    log_reader reader = {.memory = memory, .log.file = file};
    for (const char *at = file->text.start; *at && !reader.log.next_boot_line;) {
        cvc_slice line = take_line(&at);
        reader.line++;
        if (cvc_text_trim(line).length == 0) {
            reader.last_known_line += reader.last_known_line + 1 == reader.line;
            continue;
        }
        bool is_engines = read_line(&reader, with_plain_wording(memory, line));
        bool may_be_cut = at[-1] != '\n' && at[-1] != '\r';
        reader.log.goes_on |= is_engines && !may_be_cut && reader.last_known_line != reader.line;
    }
    return reader.log;
}

const char *with_logged_fragments(arena *memory, const engine_log *log, const char *launch)
{
    if (!log->fragments)
        return launch;
    /* The first such switch counts. The comma keeps an empty list from reading as no switch. */
    return arena_format(memory, "%s -DPFragments=%s,", launch ? launch : "", log->fragments);
}
