/* Only looks for the folders; import/ reads them. */
#include "project/source_folders.h"

name_list find_source_folders(session *run, const char *game, const char *engine)
{
    const char *nested = probe_path(run, engine, "Engine/Source");
    const char *candidates[] = {probe_path(run, game, "Source"), nested ? nested : probe_path(run, engine, "Source")};
    name_list folders = {0};
    for (size_t i = 0; i < COUNT_OF(candidates); i++)
        if (candidates[i] && kind_of_path(run, candidates[i]) == OS_FOLDER)
            PUSH(&run->arena, folders, candidates[i]);
    return folders;
}
