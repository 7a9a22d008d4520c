/* The work that is timed on a config tree, by us and by the peers. Any failure ends the process. */
#ifndef CVARC_WORK_H
#define CVARC_WORK_H

#ifdef __cplusplus
extern "C" {
#endif

typedef struct workload workload;

/* `engine` and `dialect` may be NULL. The build is shipping. */
workload *load_workload(const char *source_path, const char *engine, const char *dialect_name,
                        const char *platform_name);
void free_workload(workload *w);

/* From the files to the bytes of a validated blob, and to the findings. */
void bake_tree(const workload *w);
void check_tree(const workload *w);

/* inih and libyaml read the same files, and keep nothing. */
void scan_tree(const workload *w);

/* cJSON reads the plugins' descriptors, from paths that are already known. */
void read_descriptors(const workload *w);

/* Both sides boot from bytes in memory, with every variable registered first. */
void reset_boots(workload *w);
void register_ours(workload *w);
void boot_ours(const workload *w);
void register_peer(workload *w);
void boot_peer(workload *w);

#ifdef __cplusplus
}
#endif

#endif
