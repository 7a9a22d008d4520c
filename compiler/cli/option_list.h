/* Every option, in the order of --help. A new one needs a row here, and TAKES(ID) in each command that takes it. */
#ifndef CVARC_OPTION_LIST_H
#define CVARC_OPTION_LIST_H

/* X(id, name, letter or 0, what its value is or NULL, ONCE or REPEATS, help) */
// clang-format off
#define EVERY_OPTION(X) \
    X(OUTPUT, "output", 'o', "PATH", ONCE, "where to write") \
    X(PLATFORM, "platform", 0, "NAME", ONCE, "the platform, such as Android") \
    X(PROFILE, "profile", 0, "NAME", ONCE, "the device profile") \
    X(AGAINST, "against", 0, "NAME", ONCE, "the profile to compare --profile with") \
    X(BUCKET, "bucket", 0, "NAME", ONCE, "the memory bucket, from Largest to Tiniest; Default unless given") \
    X(FACT, "fact", 0, "NAME=TEXT", REPEATS, "a fact about the device, such as GpuFamily; facts choose the profile") \
    X(DEVICES, "devices", 0, "FILE", ONCE, "a CSV of devices, with a column for each fact") \
    X(TYPE, "type", 0, "TYPE", ONCE, "the ini type, such as Engine, Scalability or DeviceProfiles") \
    X(SECTION, "section", 0, "NAME", ONCE, "only this section") \
    X(KEY, "key", 0, "NAME", ONCE, "only this key of the section") \
    X(ONLY, "only", 0, "PATTERN", ONCE, "only the cvars whose names match, such as r.Shadow.*") \
    X(WHY, "why", 0, NULL, ONCE, "show every line behind the result, and what became of it") \
    X(SET, "set", 0, "NAME=VALUE", REPEATS, "a console set after boot") \
    X(USER_SETTINGS, "user-settings", 0, "FILE", ONCE, "the player's saved settings") \
    X(HOTFIX, "hotfix", 0, "DIR", ONCE, "a hotfix's ini files, applied after boot as this engine would") \
    X(FEATURE, "feature", 0, "NAME", REPEATS, "a game feature plugin that the game activates after boot") \
    X(STATE, "state", 0, "NAME", REPEATS, "a state that is active, such as Hot") \
    X(OVERLAY, "overlay", 0, "PATH", REPEATS, "a baked overlay to lay over the game; for bake, the folder to make one from") \
    X(SET_BY, "set-by", 0, "TAG", ONCE, "the tag of an overlay's entries; PluginHighPriority unless given") \
    X(DEPFILE, "depfile", 0, "FILE", ONCE, "also write what the output depends on, for Make or Ninja") \
    X(STAMP, "stamp", 0, "FILE", ONCE, "touch this file on success, and make it the depfile's target") \
    X(SYMBOL, "symbol", 0, "NAME", ONCE, "the name of the C array, when PATH ends in .c or .h") \
    X(PREFIX, "prefix", 0, "NAME", ONCE, "what the generated C names start with") \
    X(NOTES, "notes", 0, NULL, ONCE, "list the notes too") \
    X(FIX, "fix", 0, NULL, ONCE, "make each cure that has one right answer; with --notes, those of notes too") \
    X(DRY_RUN, "dry-run", 0, NULL, ONCE, "with --fix: print a patch, and write nothing") \
    X(ALL, "all", 0, NULL, ONCE, "list everything, not only the first few of each kind") \
    X(ENGINE_FINDINGS, "engine-findings", 0, NULL, ONCE, "also list findings that lie wholly in the engine's files") \
    X(WERROR, "werror", 0, NULL, ONCE, "fail on warnings too") \
    X(BASELINE, "baseline", 0, "FILE", ONCE, "leave out the findings that this file holds") \
    X(WRITE_BASELINE, "write-baseline", 0, "FILE", ONCE, "record the present findings in this file") \
    X(AGAINST_ENGINE, "against-engine", 0, "DIR", ONCE, "the engine folder of the second side") \
    X(AGAINST_LAYER, "against-layer", 0, "TYPE=FILE", REPEATS, "one more file to merge on the second side") \
    X(AGAINST_SET, "against-set", 0, "NAME=VALUE", REPEATS, "a console set after boot on the second side") \
    X(AGAINST_HOTFIX, "against-hotfix", 0, "DIR", ONCE, "a hotfix's ini files, applied after boot on the second side") \
    X(AGAINST_OVERLAY, "against-overlay", 0, "FILE", REPEATS, "a baked overlay to lay over the second side only") \
    X(ENGINE, "engine", 0, "DIR", ONCE, "the folder that holds the engine's Config/, or its parent") \
    X(DIALECT, "dialect", 0, "NAME", ONCE, "native, ue4.26, ue4.27, or ue5.0 to ue5.8") \
    X(SCHEMA, "schema", 0, "FILE", REPEATS, "a cvars.yaml, in place of the manifest's") \
    X(BUILD, "build", 0, "KIND", ONCE, "development, test, shipping or editor") \
    X(TARGET, "target", 0, "KIND", ONCE, "game, client or server") \
    X(LAYER, "layer", 0, "TYPE=FILE", REPEATS, "one more file to merge, above the project's and the plugins'") \
    X(SAVED, "saved", 0, "TYPE=FILE", REPEATS, "a saved copy, whose keys replace the layers'") \
    X(LAUNCH, "launch", 0, "ARGS", ONCE, "the game's own switches, such as -dp= and -dpcvars=") \
    X(STDIO, "stdio", 0, NULL, ONCE, "talk on standard input and output, as it does anyway; some editors pass this") \
    X(FORMAT, "format", 0, "FORMAT", ONCE, "how to print") \
    X(HELP, "help", 'h', NULL, ONCE, "show this help")
// clang-format on

#endif
