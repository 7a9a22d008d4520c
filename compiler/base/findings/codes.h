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

// clang-format off
#define DIAGNOSTIC_CODES(X) \
    X(USAGE, "usage", STOP, "The command line is wrong or incomplete") \
    X(UNKNOWN_NAME, "unknown-name", STOP, "An option names something that does not exist") \
    X(CANNOT_READ, "cannot-read", STOP, "A file or folder is missing or unreadable") \
    X(CANNOT_WRITE, "cannot-write", STOP, "An output could not be written") \
    X(EMPTY_INPUT, "empty-input", STOP, "There is nothing to work on") \
    X(DIALECT_NEEDED, "dialect-needed", STOP, "An Unreal project does not say which version it is") \
    X(BAD_BLOB, "bad-blob", ERROR, "A blob is damaged, or has a newer format") \
    X(LIMIT, "limit", ERROR, "The input is past one of the limits") \
    X(AMBIGUOUS_FILE, "ambiguous-file", ERROR, "Two files claim the same place") \
    X(BAD_YAML, "bad-yaml", ERROR, "A manifest or a schema is malformed") \
    X(UNKNOWN_KEY, "unknown-key", ERROR, "A manifest or a schema has a key that means nothing") \
    X(BAD_INPUT, "bad-input", ERROR, "A device list, dump, log, baseline or descriptor (.uproject) is malformed") \
    X(CYCLE, "cycle", ERROR, "Profiles, platforms, levels, sections or includes refer to each other in a circle") \
    X(LEVEL_GAP, "level-gap", ERROR, "A group's levels are not numbered from 0 without gaps") \
    X(LEVEL_SETS_GROUP, "level-sets-group", ERROR, "A level sets a group's cvar") \
    X(BAD_RULE, "bad-rule", ERROR, "A device rule is malformed") \
    X(BAD_PATTERN, "bad-pattern", ERROR, "A pattern is malformed, or uses syntax that is not supported") \
    X(PROFILE_NEEDED, "profile-needed", ERROR, "A package leaves out a profile that a rule selects") \
    X(BAD_OVERLAY, "bad-overlay", ERROR, "Part of an overlay could not take effect on the game") \
    X(POLICY, "policy", GATE, "A resolved value breaks the manifest's policy") \
    X(UNEXPECTED_PROFILE, "unexpected-profile", GATE, "A device does not get the profile that its list expects") \
    X(VERSION_OUTSIDE_TABLE, "version-outside-table", CAVEAT, "The engine's version has no dialect of its own") \
    X(NO_ENGINE, "no-engine", CAVEAT, "An Unreal project is read without the engine's own config") \
    X(UNKNOWN_GROUP, "unknown-group", CAVEAT, "Level sections belong to no known group") \
    X(MATCHING_RULES, "matching-rules", CAVEAT, "A profile picks fragments by MatchingRules, which are not evaluated") \
    X(CONFIG_RULES, "config-rules", CAVEAT, "Android's config rules, which are not run, can set cvars") \
    X(BAD_PLUGIN, "bad-plugin", CAVEAT, "An engine plugin's descriptor is malformed, or a folder of plugins is missing") \
    X(SELECTOR_OFF, "selector-off", CAVEAT, "The plugin that runs Android's device rules is off") \
    X(IGNORED_OPTION, "ignored-option", CAVEAT, "A switch, fact or column has no effect here") \
    X(ASSUMED, "assumed", NOTICE, "Something was left out, and a default is used") \
    X(GAME_MAY_CHOOSE, "game-may-choose", NOTICE, "The game's own code may choose another profile") \
    X(ENCODING, "encoding", WARNING, "A file's bytes are not the text they were meant to be") \
    X(MERGE_CONFLICT, "merge-conflict", WARNING, "A file has the markers of an unfinished merge") \
    X(STRAY_CHARACTER, "stray-character", WARNING, "A line has an invisible character, or one that only looks right") \
    X(NOT_A_HEADER, "not-a-header", WARNING, "A line looks like a section header, but opens no such section") \
    X(COMMENT_IS_ENTRY, "comment-is-entry", WARNING, "A line looks like a comment, but is an entry") \
    X(COMMENT_IN_VALUE, "comment-in-value", WARNING, "A trailing comment is part of a value that is not a number") \
    X(OPEN_BRACE, "open-brace", WARNING, "A brace swallows the lines below it") \
    X(JOINED_LINE, "joined-line", WARNING, "A trailing backslash swallows the next line") \
    X(VALUE_CUT, "value-cut", WARNING, "Slashes, a bar, braces or quotes cut a line or its value") \
    X(IGNORED_LINE, "ignored-line", WARNING, "A line is ignored") \
    X(STRAY_OPERATOR, "stray-operator", WARNING, "An operator is read as part of a key, or a divider as an entry") \
    X(NAME_SUFFIX_CUT, "name-suffix-cut", WARNING, "A key loses its trailing number, and sets another cvar") \
    X(MALFORMED_CVAR_ENTRY, "malformed-cvar-entry", WARNING, "A CVars entry has spaces, quotes or no equals sign") \
    X(MISSING_PLUS, "missing-plus", WARNING, "A list entry without a plus replaces the one before it") \
    X(UNKNOWN_PARENT, "unknown-parent", WARNING, "BaseProfileName names no profile") \
    X(UNKNOWN_FRAGMENT, "unknown-fragment", WARNING, "An included fragment does not exist") \
    X(UNKNOWN_BUCKET, "unknown-bucket", WARNING, "A list is named after no memory bucket") \
    X(UNREAD_LEVEL, "unread-level", WARNING, "A level section is never read") \
    X(UNREAD_FILE, "unread-file", WARNING, "No layer reads a file") \
    X(PLUGIN_CONFLICT, "plugin-conflict", WARNING, "Two plugins give one key different values") \
    X(IDLE_AFTER_BOOT, "idle-after-boot", WARNING, "A line of a hotfix or a game feature changes no cvar") \
    X(UNKNOWN_PLATFORM, "unknown-platform", WARNING, "A folder, a header or a DeviceType is a near miss of a platform's name") \
    X(UNKNOWN_SECTION, "unknown-section", WARNING, "A header is a near miss of a section that boot reads") \
    X(WRONG_FILE, "wrong-file", WARNING, "A section is in a file where it does nothing") \
    X(WRONG_ENTRY_FORM, "wrong-entry-form", WARNING, "A cvar is written in the form of another kind of section") \
    X(UNAPPLIED_CVAR, "unapplied-cvar", WARNING, "A cvar is in a section that boot does not apply") \
    X(PROFILE_HEADER, "profile-header", WARNING, "A profile's header lacks ' DeviceProfile', or misspells the profile") \
    X(REMOVAL_MISSED, "removal-missed", WARNING, "A removal matches nothing, and the entry it meant stays") \
    X(BEATEN_BY_ENGINE, "beaten-by-engine", WARNING, "The engine's platform file or profile overrides a project's line") \
    X(RULE_WITHOUT_PROFILE, "rule-without-profile", WARNING, "A device rule selects a profile that does not exist") \
    X(DEAD_PATTERN, "dead-pattern", WARNING, "A pattern can never match") \
    X(UNKNOWN_FACT, "unknown-fact", WARNING, "A rule reads a fact whose name looks misspelt") \
    X(HIDDEN_RULE, "hidden-rule", WARNING, "Earlier rules take every device that a rule fits") \
    X(LEVEL_OUTRANKED, "level-outranked", WARNING, "A level's value loses on every profile of a platform") \
    X(NEVER_WINS, "never-wins", WARNING, "A line loses to another wherever it applies") \
    X(OPTION_LOCKED, "option-locked", WARNING, "Changing a group's level changes nothing") \
    X(STICKY_MEMBER, "sticky-member", WARNING, "Only some levels list a member, so its value depends on the level before") \
    X(SHARED_MEMBER, "shared-member", WARNING, "Two groups set one cvar") \
    X(SAVED_LEVELS_WIN, "saved-levels-win", WARNING, "Shipped [ScalabilityGroups] cancel a profile's levels") \
    X(SAVED_LIST_WINS, "saved-list-wins", WARNING, "A saved copy's list drops the entries that the layers gave it") \
    X(EARLY_GROUP_SET, "early-group-set", WARNING, "A group's cvar is set before its levels can be applied") \
    X(BAD_LEVEL, "bad-level", WARNING, "A group's cvar is set to something that is not one of its levels") \
    X(BAD_LIMIT, "bad-limit", WARNING, "A limit is not a number, crosses another, or can never matter") \
    X(UNKNOWN_CVAR, "unknown-cvar", WARNING, "A cvar's name is misspelt, or is not in a complete schema") \
    X(WRONG_TYPE, "wrong-type", WARNING, "A value is not of the cvar's type") \
    X(OUT_OF_RANGE, "out-of-range", WARNING, "A value is outside the cvar's range") \
    X(CHEAT_REFUSED, "cheat-refused", WARNING, "A cheat cvar is set where cheats are refused") \
    X(NOT_SCALABILITY, "not-scalability", WARNING, "A level sets a cvar that lacks the scalability flag") \
    X(UNKNOWN_TEXTURE_GROUP, "unknown-texture-group", WARNING, "A texture entry names no group of the engine's, and counts as World") \
    X(UNKNOWN_TEXTURE_FIELD, "unknown-texture-field", WARNING, "A texture entry has a field or a word that the engine skips") \
    X(MALFORMED_TEXTURE_ENTRY, "malformed-texture-entry", WARNING, "A texture entry is not a list of Field=Value") \
    X(CROSSED_TEXTURE_BOUNDS, "crossed-texture-bounds", WARNING, "A texture group's least size is above its largest") \
    X(DUPLICATE_TEXTURE_GROUP, "duplicate-texture-group", WARNING, "One section has two entries for one texture group") \
    X(BAD_WAIVER, "bad-waiver", WARNING, "A waiver names no code that can be waived") \
    X(REPEATED_ENTRY, "repeated-entry", NOTE, "One file gives a cvar two values in the same place") \
    X(IDLE_REMOVAL, "idle-removal", NOTE, "A removal matches nothing, and nothing that it meant stays") \
    X(IDLE_ENTRY, "idle-entry", NOTE, "An entry changes no value or tag on any platform, profile or bucket") \
    X(TEXTURE_FIELD_RESET, "texture-field-reset", NOTE, "A texture entry leaves out a field, which falls to its default") \
    X(TEXTURE_BIAS_IGNORED, "texture-bias-ignored", NOTE, "A cooked game ignores a device profile's LODBias") \
    X(TEXTURE_ABOVE_COOK, "texture-above-cook", NOTE, "A device profile allows larger textures than the cook keeps") \
    X(FRAME_CAP_LOST, "frame-cap-lost", NOTE, "A game overwrites t.MaxFPS with FrameRateLimit as it starts") \
    X(PINNED_MEMBER, "pinned-member", NOTE, "A profile fixes some of a group's members") \
    X(UNSELECTED_PROFILES, "unselected-profiles", NOTE, "No rule selects some profiles")
// clang-format on

typedef enum code {
#define X(id, name, class, summary) CODE_##id,
    DIAGNOSTIC_CODES(X)
#undef X
        CODE_COUNT
} code;

#endif
