/* A small, clean Unreal project in memory, which a test of a check adds its own files to. */
#ifndef CVARC_TEST_CHECK_TREE_H
#define CVARC_TEST_CHECK_TREE_H

#include "check/check.h"
#include "memory_tree.h"

#define ANDROID_ENGINE_INI "Config/Android/AndroidEngine.ini"
#define ANDROID_PROFILES_INI "Config/Android/AndroidDeviceProfiles.ini"

/* Headers. */
#define SYSTEM "[SystemSettings]\n"
#define PROFILE "[Android_Default DeviceProfile]\n"
#define RULES "[/Script/AndroidDeviceProfileSelector.AndroidDeviceProfileMatchingRules]\n"

#define WHEN(fact, compare, text) "(SourceType=SRC_" fact ",CompareType=CMP_" compare ",MatchString=\"" text "\")"
#define GPU WHEN("GpuFamily", "Regex", "Zeta")
#define MODEL WHEN("DeviceModel", "Equal", "X")
#define MATCH(profile, conditions) "MatchProfile=(Profile=\"" profile "\",Match=(" conditions "))\n"
#define RULE(profile, conditions) "+" MATCH(profile, conditions)

/* A cvarc.yaml up to its one policy, and a cvars.yaml. */
#define POLICY "platforms: [Android]\npolicy:\n  - "
#define SCHEMA "cvars:\n  r.Shadow.Size: {type: int, min: 1, max: 9}\n  r.Wire: {flags: [cheat]}\n  r.Mip1: {}"

/* The project is for Android, in ue5.4. Its engine has ShadowQuality's levels, which set r.A and r.B, and the profiles
 * Android_Default, which sets r.E=1.0, and its child Low. A file replaces an earlier one of the same path; one without
 * a path is left out. End with memory_tree_end. */
check_result check_stock_tree(memory_tree *held, const test_file *files, size_t count);

/* One fault, and the same tree with it cured. */
typedef struct fault {
    const char *code;
    severity severity;
    uint32_t line;    /* In `bad`. */
    const char *says; /* A part of the message. */
    test_file bad, cured;
    test_file beside; /* In both trees. May be left out. */
} fault;

/* Fails the test unless `bad` gives this one finding and `cured` does not. Neither may give other warnings. */
void expect_fault(const fault *row);

/* Fails the test if the files give an error or a warning. */
void expect_quiet(const test_file *files, size_t count);

#endif
