/* Which platforms a tree has, and how they inherit from each other. */
#ifndef CVARC_PLATFORMS_H
#define CVARC_PLATFORMS_H

#include "project/load.h"

typedef struct platform {
    const char *name;
    name_list chain;     /* The most distant ancestor first, itself last. */
    config_list configs; /* Those loaded so far. */
} platform;

/* Any name will do; the empty one has no platform layers. A cycle among its parents is reported, and cut. */
platform *platform_named(project *opened, const char *name);

/* A type's layers and then the -ini: switches, loaded once. Empty, never NULL, if there are no files. */
config *load_config(project *opened, platform *target, const char *type);

/* Sorted. The manifest's, else every device type and every folder with a platform layer, but for those that the engine
 * calls fake. */
name_list list_platforms(project *opened);

/* The TargetPlatforms of a .uproject, which may be NULL. If there are any, the engine adds each folder of Platforms/.
 */
name_list declared_platforms(session *run, const char *uproject);

/* The platform that the user named. NULL after reporting that there is none. */
platform *choose_platform(project *opened, const char *name);

/* "Windows" for "Win64" or "WindowsNoEditor". NULL for none. */
const char *platform_of_device_type(const char *device_type);

/* Whether it is one of the platforms that every engine has. */
bool is_unreal_platform(const char *name);

/* Whether any platform could be called so, going by Unreal's names and by the tree's folders. */
bool is_plausible_platform(project *opened, const char *name);

bool is_desktop_platform(const char *name);

/* What the engine calls this build of a platform, such as WindowsNoEditor. */
const char *build_name_of(const project *opened, const char *name);

/* The profile that the engine falls back to on a platform: its name, with a suffix on desktops and Android. */
const char *engines_default_profile(const project *opened, const char *name);

/* The platform of Unreal's or of the manifest that an unknown name is a slip for, or NULL. */
const char *misspelt_platform(project *opened, const char *name);

typedef VECTOR(platform *) platform_list;

/* Each named platform once, or all of them if none is named. A tree that has none has one, called Default.
 * Empty after reporting an unknown name. */
platform_list platforms_named_or_all(project *opened, const name_list *names);

void refuse_several_platforms(diagnostics *diags, const platform_list *platforms, const char *cure);

#endif
