/* Every diagnostic. Names are permanent: scripts, waivers and baselines rely on them. docs/diagnostics/ explains
 * each. */
#ifndef CVARC_CODES_H
#define CVARC_CODES_H

/* STOP: the command could not run. ERROR: the input cannot be compiled. GATE: an error that may be waived.
 * CAVEAT and NOTICE: a warning and a note about our own answer, shown even when they point at the engine's files. */
typedef enum code_class {
    CLASS_STOP,
    CLASS_ERROR,
    CLASS_GATE,
    CLASS_CAVEAT,
    CLASS_WARNING,
    CLASS_NOTICE,
    CLASS_NOTE
} code_class;

/* All else that depends on a finding's code. */
typedef enum code_trait {
    IN_ONE_ENTRY = 1 << 0,   /* The fault cannot reach beyond its entry, */
    IN_ONE_SECTION = 1 << 1, /* or beyond its section. Any other may bear on any answer. */
    OF_DESIGN = 1 << 2,      /* The line is well formed, and fares badly among the others on some platforms. */
    NAMES_DEVICES = 1 << 3,  /* The message says on which platform or profiles it was first met. */
    UNKNOWN_TO_CHECK =
        1 << 4,              /* It is about a command's own input, such as a device list, so `check` cannot list it. */
    ALWAYS_LISTED = 1 << 5,  /* Text neither folds these nor cuts them short. */
    WARNS_IN_CHECK = 1 << 6, /* A caveat that is also a line that fails. */
    DOUBTS_PROJECT = 1 << 7, /* It is raised once for all platforms, and every blob carries it. */
    DOUBTS_SELECTION = 1 << 8, /* A blob says it only when asked to choose a profile, */
    DOUBTS_VALUES = 1 << 9,    /* or only when asked for values. */
    OF_EITHER_LINE = 1 << 10,  /* It is the author's doing if either of its two lines is. */
    DELETES_LINES = 1 << 11    /* Its edits must leave every result as it is. */
} code_trait;

/* The id, the name, the class, the traits and a summary. */
// clang-format off
#define DIAGNOSTIC_CODES(X) \
    X(USAGE, "usage", STOP, 0, "The command line is wrong or incomplete") \
    X(UNKNOWN_NAME, "unknown-name", STOP, 0, "An option names something that does not exist") \
    X(CANNOT_READ, "cannot-read", STOP, 0, "A file or folder is missing or unreadable") \
    X(CANNOT_WRITE, "cannot-write", STOP, 0, "An output could not be written") \
    X(EMPTY_INPUT, "empty-input", STOP, 0, "There is nothing to work on") \
    X(DIALECT_NEEDED, "dialect-needed", STOP, 0, "An Unreal project does not say which version it is") \
    X(BAD_BLOB, "bad-blob", ERROR, 0, "A blob is damaged, or has a newer format") \
    X(LIMIT, "limit", ERROR, 0, "The input is past one of the limits") \
    X(AMBIGUOUS_FILE, "ambiguous-file", ERROR, 0, "Two files claim the same place") \
    X(BAD_YAML, "bad-yaml", ERROR, 0, "A manifest or a schema is malformed") \
    X(UNKNOWN_KEY, "unknown-key", ERROR, 0, "A manifest or a schema has a key that means nothing") \
    X(BAD_INPUT, "bad-input", ERROR, UNKNOWN_TO_CHECK, "A device list, dump, log, baseline or descriptor (.uproject) is malformed") \
    X(CYCLE, "cycle", ERROR, 0, "Profiles, platforms, levels, sections or includes refer to each other in a circle") \
    X(LEVEL_GAP, "level-gap", ERROR, 0, "A group's levels are not numbered from 0 without gaps") \
    X(LEVEL_SETS_GROUP, "level-sets-group", ERROR, 0, "A level sets a group's cvar") \
    X(BAD_RULE, "bad-rule", ERROR, 0, "A device rule is malformed") \
    X(BAD_PATTERN, "bad-pattern", ERROR, 0, "A pattern is malformed, or uses syntax that is not supported") \
    X(PROFILE_NEEDED, "profile-needed", ERROR, 0, "A package leaves out a profile that a rule selects") \
    X(BAD_OVERLAY, "bad-overlay", ERROR, 0, "Part of an overlay could not take effect on the game") \
    X(POLICY, "policy", GATE, 0, "A resolved value breaks the manifest's policy") \
    X(UNEXPECTED_PROFILE, "unexpected-profile", GATE, UNKNOWN_TO_CHECK | ALWAYS_LISTED, "A device does not get the profile that its list expects") \
    X(VERSION_OUTSIDE_TABLE, "version-outside-table", CAVEAT, DOUBTS_PROJECT, "The engine's version has no dialect of its own") \
    X(NO_ENGINE, "no-engine", CAVEAT, DOUBTS_PROJECT, "An Unreal project is read without the engine's own config") \
    X(UNKNOWN_GROUP, "unknown-group", CAVEAT, WARNS_IN_CHECK, "Level sections belong to no known group") \
    X(MATCHING_RULES, "matching-rules", CAVEAT, 0, "A profile picks fragments by MatchingRules, which are not evaluated") \
    X(CONFIG_RULES, "config-rules", CAVEAT, DOUBTS_VALUES, "Android's config rules, which are not run, can set cvars") \
    X(BAD_PLUGIN, "bad-plugin", CAVEAT, DOUBTS_PROJECT, "An engine plugin's descriptor is malformed, or a folder of plugins is missing") \
    X(SELECTOR_OFF, "selector-off", CAVEAT, OF_DESIGN | DOUBTS_SELECTION | WARNS_IN_CHECK, "The plugin that runs Android's device rules is off") \
    X(IGNORED_OPTION, "ignored-option", CAVEAT, UNKNOWN_TO_CHECK | ALWAYS_LISTED, "A switch, fact or column has no effect here") \
    X(SAVED_SETTINGS, "saved-settings", CAVEAT, UNKNOWN_TO_CHECK | ALWAYS_LISTED, "A change alters what players' saved settings mean") \
    X(ASSUMED, "assumed", NOTICE, UNKNOWN_TO_CHECK | ALWAYS_LISTED, "Something was left out, and a default is used") \
    X(STALE_BASELINE, "stale-baseline", NOTICE, 0, "An entry of the baseline no longer excuses anything") \
    X(GAME_MAY_CHOOSE, "game-may-choose", NOTICE, DOUBTS_SELECTION, "The game's own code may choose another profile") \
    X(ENCODING, "encoding", WARNING, 0, "A file's bytes are not the text they were meant to be") \
    X(MERGE_CONFLICT, "merge-conflict", WARNING, 0, "A file has the markers of an unfinished merge") \
    X(STRAY_CHARACTER, "stray-character", WARNING, IN_ONE_ENTRY, "A line has an invisible character, or one that only looks right") \
    X(NOT_A_HEADER, "not-a-header", WARNING, 0, "A line looks like a section header, but opens no such section") \
    X(COMMENT_IS_ENTRY, "comment-is-entry", WARNING, IN_ONE_ENTRY, "A line looks like a comment, but is an entry") \
    X(COMMENT_IN_VALUE, "comment-in-value", WARNING, IN_ONE_ENTRY, "A trailing comment is part of a value that is not a number") \
    X(OPEN_BRACE, "open-brace", WARNING, 0, "A brace swallows the lines below it") \
    X(JOINED_LINE, "joined-line", WARNING, 0, "Two lines are read as one") \
    X(VALUE_CUT, "value-cut", WARNING, IN_ONE_ENTRY, "Slashes, a bar, braces or quotes cut a line or its value") \
    X(IGNORED_LINE, "ignored-line", WARNING, IN_ONE_ENTRY, "A line is ignored") \
    X(STRAY_OPERATOR, "stray-operator", WARNING, IN_ONE_ENTRY, "An operator is read as part of a key, or a divider as an entry") \
    X(NAME_SUFFIX_CUT, "name-suffix-cut", WARNING, IN_ONE_ENTRY, "A key loses its trailing number, and sets another cvar") \
    X(MALFORMED_CVAR_ENTRY, "malformed-cvar-entry", WARNING, IN_ONE_ENTRY, "A CVars entry has spaces, quotes or no equals sign") \
    X(MISSING_PLUS, "missing-plus", WARNING, IN_ONE_SECTION, "A list entry without a plus replaces the one before it") \
    X(UNKNOWN_PARENT, "unknown-parent", WARNING, IN_ONE_SECTION, "BaseProfileName names no profile") \
    X(UNKNOWN_FRAGMENT, "unknown-fragment", WARNING, IN_ONE_SECTION, "An included fragment does not exist") \
    X(UNKNOWN_BUCKET, "unknown-bucket", WARNING, IN_ONE_SECTION, "A list is named after no memory bucket") \
    X(UNREAD_LEVEL, "unread-level", WARNING, 0, "A level section is never read") \
    X(UNREAD_FILE, "unread-file", WARNING, 0, "No layer reads a file") \
    X(PLUGIN_CONFLICT, "plugin-conflict", WARNING, 0, "Two plugins give one key different values, or have one name") \
    X(IDLE_AFTER_BOOT, "idle-after-boot", WARNING, 0, "A line of a hotfix or a game feature changes no cvar") \
    X(UNKNOWN_PLATFORM, "unknown-platform", WARNING, 0, "A folder, a header or a DeviceType is a near miss of a platform's name") \
    X(UNKNOWN_SECTION, "unknown-section", WARNING, 0, "A header is a near miss of a section that boot reads") \
    X(WRONG_FILE, "wrong-file", WARNING, 0, "A section is in a file where it does nothing") \
    X(WRONG_ENTRY_FORM, "wrong-entry-form", WARNING, 0, "A line has a key or a form that its section does not take") \
    X(UNAPPLIED_CVAR, "unapplied-cvar", WARNING, 0, "A cvar is in a section that boot does not apply") \
    X(PROFILE_HEADER, "profile-header", WARNING, 0, "A profile's header lacks ' DeviceProfile', or misspells the profile") \
    X(REMOVAL_MISSED, "removal-missed", WARNING, 0, "A removal matches nothing, and the entry it meant stays") \
    X(BEATEN_BY_ENGINE, "beaten-by-engine", WARNING, OF_EITHER_LINE | OF_DESIGN | NAMES_DEVICES, "The engine's platform file or profile overrides a project's line") \
    X(RULE_WITHOUT_PROFILE, "rule-without-profile", WARNING, 0, "A device rule selects a profile that does not exist") \
    X(DEAD_PATTERN, "dead-pattern", WARNING, 0, "A pattern can never match") \
    X(UNKNOWN_FACT, "unknown-fact", WARNING, 0, "A rule reads a fact whose name looks misspelt") \
    X(ABSENT_FACT, "absent-fact", WARNING, 0, "A long rule also fits every device that does not give its fact") \
    X(HIDDEN_RULE, "hidden-rule", WARNING, 0, "Earlier rules take every device that a rule fits") \
    X(LEVEL_OUTRANKED, "level-outranked", WARNING, OF_EITHER_LINE | OF_DESIGN | NAMES_DEVICES, "A level's value loses on every profile of a platform") \
    X(NEVER_WINS, "never-wins", WARNING, OF_DESIGN | NAMES_DEVICES, "A line loses to another wherever it applies") \
    X(OPTION_LOCKED, "option-locked", WARNING, OF_DESIGN | NAMES_DEVICES, "Changing a group's level or a player's option changes nothing") \
    X(STICKY_MEMBER, "sticky-member", WARNING, OF_DESIGN, "Only some levels list a member, so its value depends on the level before") \
    X(SHARED_MEMBER, "shared-member", WARNING, OF_DESIGN, "Two groups set one cvar") \
    X(SAVED_LEVELS_WIN, "saved-levels-win", WARNING, OF_DESIGN | NAMES_DEVICES, "Shipped [ScalabilityGroups] cancel a profile's levels") \
    X(SAVED_LIST_WINS, "saved-list-wins", WARNING, 0, "A saved copy's list drops the entries that the layers gave it") \
    X(EARLY_GROUP_SET, "early-group-set", WARNING, 0, "A group's cvar is set before its levels can be applied") \
    X(BAD_LEVEL, "bad-level", WARNING, 0, "A group's cvar is set to something that is not one of its levels") \
    X(BAD_LIMIT, "bad-limit", WARNING, 0, "A limit is not a number, crosses another, or can never matter") \
    X(UNKNOWN_CVAR, "unknown-cvar", WARNING, 0, "A cvar's name is misspelt or retired, or is not in a complete schema") \
    X(WRONG_TYPE, "wrong-type", WARNING, 0, "A value is not of the cvar's type") \
    X(OUT_OF_RANGE, "out-of-range", WARNING, 0, "A value is outside the cvar's range") \
    X(CHEAT_REFUSED, "cheat-refused", WARNING, 0, "A cheat cvar is set where cheats are refused") \
    X(NOT_SCALABILITY, "not-scalability", WARNING, 0, "A level sets a cvar that lacks the scalability flag") \
    X(UNKNOWN_TEXTURE_GROUP, "unknown-texture-group", WARNING, 0, "A texture entry names no group of the engine's, and counts as World") \
    X(UNKNOWN_TEXTURE_FIELD, "unknown-texture-field", WARNING, 0, "A texture entry has a field or a word that the engine skips") \
    X(MALFORMED_TEXTURE_ENTRY, "malformed-texture-entry", WARNING, 0, "A texture entry is not a list of Field=Value") \
    X(CROSSED_TEXTURE_BOUNDS, "crossed-texture-bounds", WARNING, 0, "A texture group's least size is above its largest") \
    X(DUPLICATE_TEXTURE_GROUP, "duplicate-texture-group", WARNING, 0, "One section has two entries for one texture group") \
    X(BAD_WAIVER, "bad-waiver", WARNING, 0, "A waiver names no code that can be waived") \
    X(REPEATED_ENTRY, "repeated-entry", NOTE, 0, "One file gives a cvar two values in the same place") \
    X(IDLE_REMOVAL, "idle-removal", NOTE, 0, "A removal matches nothing, and nothing that it meant stays") \
    X(IDLE_ENTRY, "idle-entry", NOTE, DELETES_LINES, "An entry changes no value or tag on any platform, profile or bucket") \
    X(TEXTURE_FIELD_RESET, "texture-field-reset", NOTE, 0, "A texture entry leaves out a field, which falls to its default") \
    X(TEXTURE_BIAS_IGNORED, "texture-bias-ignored", NOTE, 0, "A cooked game ignores a device profile's LODBias") \
    X(TEXTURE_ABOVE_COOK, "texture-above-cook", NOTE, 0, "A device profile allows larger textures than the cook keeps") \
    X(TEXTURE_CAP_NOT_COOKED, "texture-cap-not-cooked", NOTE, 0, "A cap on texture size is in a file that the cook does not read") \
    X(FRAME_CAP_LOST, "frame-cap-lost", NOTE, 0, "A game overwrites t.MaxFPS with FrameRateLimit as it starts") \
    X(PINNED_MEMBER, "pinned-member", NOTE, OF_DESIGN, "A profile fixes some of a group's members") \
    X(UNSELECTED_PROFILES, "unselected-profiles", NOTE, 0, "No rule selects some profiles")
// clang-format on

typedef enum code {
#define X(id, name, class, traits, summary) CODE_##id,
    DIAGNOSTIC_CODES(X)
#undef X
        CODE_COUNT
} code;

#endif
