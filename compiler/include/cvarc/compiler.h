/* The compiler as a library, for editors and cookers: open a project, bake it to memory, check it, ask what a profile
 * gets, close it. Link cvarc::compiler. No call prints, exits or writes a file.
 *
 * Files. A project holds its options and buffers, and nothing that was read. Every call reads the files as they are at
 * that moment, and keeps none open. To take up an edit, call again.
 *
 * Ownership. Descriptors are read only during the call, and what is kept of them is copied. Each call gives a result,
 * which is the caller's to free, and which may outlive the project. Text is UTF-8.
 *
 * Threads. Only closing changes a project, so threads may share one, if its cvc_files allow that.
 *
 * Failures. Each call that returns a status can fail with:
 *   CVC_ERR_CONFIG     The command would fail too: for an error in a file, a file that cannot be read, or an unknown
 *                      name in a descriptor. The result holds the findings that say why, and no answer.
 *   CVC_ERR_NO_MEMORY  The result is NULL, nothing has leaked, and the project is still usable.
 *   CVC_ERR_INVALID    A pointer is NULL that may not be, a pair lacks its "NAME=", or `reserved` is not zero. The
 *                      result is NULL.
 *
 * Growth. In a descriptor, zero selects the default, and a NULL descriptor is all defaults. Later releases take new
 * fields out of `reserved`. They add fields to the end of the structs that the library hands out, so never allocate
 * one of those. */
#ifndef CVC_COMPILER_H
#define CVC_COMPILER_H

#include <cvarc/blob.h>

#if defined(_WIN32) && defined(CVC_BUILDING_COMPILER)
#define CVC_COMPILER_API __declspec(dllexport)
#elif defined(_WIN32)
#define CVC_COMPILER_API __declspec(dllimport)
#elif defined(__GNUC__)
#define CVC_COMPILER_API __attribute__((visibility("default")))
#else
#define CVC_COMPILER_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Results ---- */

typedef enum cvc_severity { CVC_SEVERITY_ERROR = 0, CVC_SEVERITY_WARNING = 1, CVC_SEVERITY_NOTE = 2 } cvc_severity;

typedef struct cvc_place {
    const char *file; /* NULL if there is no place. It can also name an option, such as "--engine". */
    uint32_t line;    /* From 1, or 0 for the whole file. */
} cvc_place;

typedef struct cvc_finding {
    const char *code; /* Such as "unknown-cvar". Codes are permanent; the wording of messages is not. */
    cvc_severity severity;
    cvc_place at;
    const char *message;
    const char *cure;       /* May be NULL, and may have several lines. */
    cvc_place other;        /* A second line that is involved, */
    const char *other_role; /* and its part, such as "wins here". May be NULL. */
} cvc_finding;

typedef struct cvc_profile_value {
    const char *name, *text;
    cvc_set_by set_by;
    cvc_place at;
} cvc_profile_value;

/* Everything that it points to lives until it is freed. What a call does not give is zero. */
typedef struct cvc_result {
    const cvc_finding *const *findings; /* Worst first. Even after success, a note may qualify the answer. */
    size_t finding_count;
    const void *bytes; /* A baked blob, for cvc_blob_open. */
    size_t size;
    const cvc_profile_value *const *values; /* Sorted by name. */
    size_t value_count;
    const char *platform, *profile, *bucket; /* Whose values they are. */
} cvc_result;

/* Does nothing for NULL. */
CVC_COMPILER_API void cvc_result_free(cvc_result *result);

/* ---- The caller's files ---- */

typedef enum cvc_file_kind { CVC_FILE_MISSING = 0, CVC_FILE_REGULAR = 1, CVC_FILE_FOLDER = 2 } cvc_file_kind;

/* Takes the answer of a `list` or a `read`, and lasts only as long as that call. */
typedef struct cvc_file_reply cvc_file_reply;

/* Copies one name of a listing, or the next piece of a file. False if no more is wanted, because memory ran out or the
 * file is too large: the callback may then stop, and what it returns is ignored. */
CVC_COMPILER_API bool cvc_file_reply_add(cvc_file_reply *reply, const void *bytes, size_t size);

/* Stands in for the disk. All three are called on the thread that called the library, and must return, not throw.
 * The paths that they get are absolute, with `/` and without `.` or `..`; a relative path of yours counts from "/".
 * `list` and `read` return NULL for success, and otherwise the reason in words, which is copied at once. */
typedef struct cvc_files {
    cvc_file_kind (*stat)(void *user, const char *path);
    const char *(*list)(void *user, const char *folder, cvc_file_reply *reply); /* In any order. */
    const char *(*read)(void *user, const char *path, cvc_file_reply *reply);
    void *user; /* Must stay valid until the project is closed. */
    void *reserved[4];
} cvc_files;

/* Unsaved bytes, which are read in place of the file. Neither the file nor its folders need exist. */
typedef struct cvc_buffer {
    const char *path;
    const void *bytes;
    size_t size;
} cvc_buffer;

/* ---- Projects ---- */

typedef struct cvc_project cvc_project;

typedef struct cvc_text_list {
    const char *const *items;
    size_t count;
} cvc_text_list;

/* Each text and list is the command's option of that name, with the same values and the same default. Each call takes
 * those that its command does: `cvarc bake` has no `user_settings`, `hotfix` or `features`, and only `cvarc show` has
 * `sets`, `states` and `overlays`. As with the commands, only baking does not search for an engine that is not named.
 */
typedef struct cvc_project_desc {
    const char *source; /* The project, as the command takes it. Default: the current folder. */
    const char *engine, *dialect, *build, *target, *launch, *user_settings;
    cvc_text_list schemas;
    cvc_text_list layers, saved; /* "TYPE=FILE" */
    cvc_text_list sets;          /* "NAME=VALUE" */
    cvc_files files;             /* All three functions or none. Default: the disk. */
    const cvc_buffer *buffers;   /* Laid over the files. To change them, open the project again, which is cheap. */
    size_t buffer_count;
    const char *hotfix;
    cvc_text_list features, states, overlays;
    void *reserved[9];
} cvc_project_desc;

/* Finds the project and its engine, and reads the manifest and the schema. *opened is NULL after any failure.
 * Here, `result` may be NULL. */
CVC_COMPILER_API cvc_status cvc_project_open(const cvc_project_desc *desc, cvc_project **opened, cvc_result **result);

/* Does nothing for NULL. */
CVC_COMPILER_API void cvc_project_close(cvc_project *opened);

typedef struct cvc_bake_desc {
    const char *platform;   /* Default: the project's only one. */
    cvc_text_list profiles; /* Keep only these and the default profile. Default: all. */
    void *reserved[8];
} cvc_bake_desc;

/* Gives `bytes` and `size`: the blob that `cvarc bake` writes. */
CVC_COMPILER_API cvc_status cvc_project_bake(const cvc_project *opened, const cvc_bake_desc *desc, cvc_result **result);

typedef struct cvc_check_desc {
    cvc_text_list platforms; /* Default: all. */
    bool engine_findings;    /* Also give those that lie wholly in the engine's files. */
    void *reserved[8];
} cvc_check_desc;

/* Gives the findings of `cvarc check --notes`. Fails with CVC_ERR_CONFIG if any is an error. */
CVC_COMPILER_API cvc_status cvc_project_check(const cvc_project *opened, const cvc_check_desc *desc,
                                              cvc_result **result);

typedef struct cvc_values_desc {
    const char *platform; /* Default: the project's only one, or else the profile's. */
    const char *profile;  /* Default: the one that the facts choose, or else the platform's own. */
    const char *bucket;   /* Such as "Smaller". Default: the one that the facts or `launch` choose, or "Default". */
    cvc_text_list facts;  /* "NAME=TEXT". Not together with `profile`. */
    void *reserved[8];
} cvc_values_desc;

/* Gives `values`, `platform`, `profile` and `bucket`: what `cvarc show` prints. */
CVC_COMPILER_API cvc_status cvc_project_values(const cvc_project *opened, const cvc_values_desc *desc,
                                               cvc_result **result);

#ifdef __cplusplus
}
#endif

#endif
