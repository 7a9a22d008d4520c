/* What a layer's file is called: <prefix><platform><type>.ini. */
#ifndef CVARC_PROJECT_LAYER_NAMES_H
#define CVARC_PROJECT_LAYER_NAMES_H

#include "project/project.h"

/* A server reads the layers of this platform too, which lie beside the shared ones and not in a folder. */
#define SERVER_PLATFORM "DedicatedServer"

typedef enum layer_prefix {
    PREFIX_NONE,
    PREFIX_BASE,
    PREFIX_GENERATED,
    PREFIX_DEFAULT,
    PREFIX_USER,
    PREFIX_PLUGIN_OVERRIDE
} layer_prefix;

/* In all of these, the empty platform stands for the layers that every platform reads. */
const char *layer_file_name(arena *memory, layer_prefix prefix, const char *platform_name, const char *type);

/* The type that a file of the project is a layer of, by its name without ".ini", if it lies with this platform's
 * layers. NULL if no layer is called so. */
const char *type_of_layer_file(const project *opened, const char *platform_name, const char *stem);

/* Whether a folder holds one of a platform's layers, of one of Unreal's types. `folder` may be NULL. */
bool holds_layer(project *opened, const char *folder, const char *platform_name);

/* Where a project usually keeps a layer, such as "Config/IOS/IOSEngine.ini". */
const char *usual_layer_path(arena *memory, const char *platform_name, const char *type);

/* Where git cannot make links, as on most Windows machines, it checks one out as a plain file that holds the link's
 * target. The layers behind it would then be missing without a word. */
bool is_text_link(session *run, const char *path);

/* Reports a file with this text, and returns true, if it is such a link. */
bool refuse_text_link(session *run, const char *path, cvc_slice text);

/* As find_path, for a folder that holds layers. NULL after reporting that such a link is in its place. */
const char *find_layer_folder(session *run, const char *folder, const char *name);

#endif
