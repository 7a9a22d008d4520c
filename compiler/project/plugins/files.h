/* A plugin's ini files: which of them boot merges, and what the others are. */
#ifndef CVARC_PROJECT_PLUGIN_FILES_H
#define CVARC_PROJECT_PLUGIN_FILES_H

#include "project/layers/layer_list.h"
#include "project/plugins/choice.h"

/* The files of a type in the plugins that boot merges, weakest first. */
layer_list list_plugin_layers(project *opened, const name_list *chain, const char *type);

/* The plugin that a layer's file belongs to, or NULL. */
const plugin *plugin_of_layer(const project *opened, const source *file);

/* Warns where two plugins give one key different values, in a section that boot reads. */
void warn_of_plugin_conflicts(project *opened, config *merged);

/* An ini file under the Config/ of one of the project's plugins. */
typedef struct plugin_file {
    const plugin *plugin;
    const char *path;
    const char *platform; /* Whose folder it is in, or empty. */
    const char *type;     /* If boot merges it while its plugin is on; otherwise NULL. */
    bool is_features;     /* It is named as a game feature's files are. */
} plugin_file;

typedef VECTOR(plugin_file) plugin_files;

plugin_files list_project_plugin_files(project *opened);

/* Why a platform's boot does not read the file, where its plugin is the cause. May be NULL. */
const char *why_plugin_file_is_unread(project *opened, const name_list *chain, const plugin_file *file);

#endif
