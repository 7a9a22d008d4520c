/* Files, streams and text, on POSIX systems. */
#define _XOPEN_SOURCE 700
/* NOLINTNEXTLINE(bugprone-reserved-identifier): without it, listing a folder can fail on 32-bit systems */
#define _FILE_OFFSET_BITS 64

#include "base/os/posix.h"

#include <assert.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <iconv.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#if defined(__linux__)
#include <sys/xattr.h>
#elif defined(__APPLE__)
#include <copyfile.h>
#endif

/* NOLINTNEXTLINE(readability-non-const-parameter): the Win32 twin writes to them */
void os_start(arena *memory, int *argc, char ***argv)
{
    (void)memory;
    (void)argc;
    (void)argv;
    /* A size limit should fail the write, which is then cleaned up, and not kill the process. */
    signal(SIGXFSZ, SIG_IGN);
}

os_kind os_kind_of(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return OS_MISSING;
    if (S_ISDIR(status.st_mode))
        return OS_FOLDER;
    return S_ISREG(status.st_mode) ? OS_FILE : OS_OTHER;
}

bool os_is_same_file(const char *path, const char *other)
{
    struct stat left;
    struct stat right;
    return stat(path, &left) == 0 && stat(other, &right) == 0 && left.st_dev == right.st_dev &&
           left.st_ino == right.st_ino;
}

bool os_is_terminal(FILE *stream)
{
    return isatty(fileno(stream)) == 1;
}

size_t os_terminal_width(FILE *stream)
{
    struct winsize size = {0};
    return ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

bool os_is_separator(char character)
{
    return character == '/';
}

bool os_is_absolute(const char *path)
{
    return path[0] == '/';
}

const char *os_absolute(arena *memory, const char *path)
{
    char *resolved = realpath(path, NULL);
    if (!resolved && errno == ENOMEM)
        out_of_memory();
    if (!resolved)
        return path;
    hold(resolved, free);
    const char *result = copy_text(memory, resolved);
    release_held(resolved);
    return result;
}

static void close_listing(void *listing)
{
    closedir(listing);
}

static void close_file(void *file)
{
    close(*(int *)file);
}

const char *os_list(arena *memory, const char *folder, name_list *names)
{
    DIR *listing = opendir(folder);
    if (!listing && errno == ENOMEM)
        out_of_memory();
    if (!listing)
        return strerror(errno);
    hold(listing, close_listing);
    for (const struct dirent *item; errno = 0, (item = readdir(listing)) != NULL;)
        if (strcmp(item->d_name, ".") != 0 && strcmp(item->d_name, "..") != 0)
            PUSH(memory, *names, copy_text(memory, item->d_name));
    int reason = errno;
    release_held(listing);
    return reason ? strerror(reason) : NULL;
}

static void free_matches(void *matches)
{
    globfree(matches);
}

void os_expand(arena *memory, const char *pattern, name_list *paths)
{
    glob_t matches = {0};
    hold(&matches, free_matches);
    if (glob(pattern, GLOB_NOSORT, NULL, &matches) == GLOB_NOSPACE)
        out_of_memory();
    for (size_t i = 0; i < matches.gl_pathc; i++)
        PUSH(memory, *paths, copy_text(memory, matches.gl_pathv[i]));
    release_held(&matches);
}

/* The size is only a hint: a pipe has none. */
static const char *read_all(buffer *out, int file, size_t expected, size_t limit)
{
    RESERVE(out->memory, *out, expected + 2);
    while (out->count <= limit) {
        RESERVE(out->memory, *out, 2);
        ssize_t got = read(file, out->items + out->count, out->capacity - out->count - 1);
        if (got == 0)
            break;
        if (got < 0 && errno != EINTR)
            return strerror(errno);
        out->count += got > 0 ? (size_t)got : 0;
    }
    return NULL;
}

const char *os_read(arena *memory, const char *path, size_t limit, cvc_slice *bytes, bool *too_large)
{
    *too_large = false;
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return strerror(errno);
    hold(&file, close_file);
    struct stat status;
    uint64_t size = fstat(file, &status) == 0 && S_ISREG(status.st_mode) ? (uint64_t)status.st_size : 4096;
    buffer out = {.memory = memory};
    const char *failure = size > limit ? NULL : read_all(&out, file, (size_t)size, limit);
    release_held(&file);
    *too_large = size > limit || out.count > limit;
    *bytes = buffer_slice(&out);
    return failure;
}

size_t read_some(int file, char *bytes, size_t room)
{
    ssize_t count;
    do
        count = read(file, bytes, room);
    while (count < 0 && errno == EINTR);
    return count > 0 ? (size_t)count : 0;
}

size_t os_read_input(char *bytes, size_t room)
{
    return read_some(STDIN_FILENO, bytes, room);
}

bool os_has_input(void)
{
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    return poll(&input, 1, 0) > 0 && (input.revents & POLLIN);
}

const char *os_make_folder(const char *path)
{
    if (mkdir(path, 0777) == 0)
        return NULL;
    int reason = errno;
    return os_kind_of(path) == OS_FOLDER ? NULL : strerror(reason);
}

static const char *write_and_close(int file, cvc_slice bytes, bool sync)
{
    const char *failure = NULL;
    while (bytes.length > 0 && !failure) {
        ssize_t written = write(file, bytes.start, bytes.length);
        if (written >= 0)
            bytes = cvc_slice_from(bytes, (size_t)written);
        else if (errno != EINTR)
            failure = strerror(errno);
    }
    if (!failure && sync && fsync(file) != 0 && errno != EINVAL)
        failure = strerror(errno);
    if (close(file) != 0 && !failure)
        failure = strerror(errno);
    return failure;
}

const char *os_write_beside(arena *memory, const char *path, cvc_slice bytes, const char **temporary)
{
    int file = -1;
    for (unsigned attempt = 0; file < 0; attempt++) {
        *temporary = arena_format(memory, "%s.%ld-%u.tmp", path, (long)getpid(), attempt);
        file = open(*temporary, O_WRONLY | O_CREAT | O_EXCL, 0666);
        if (file < 0 && errno != EEXIST)
            return strerror(errno);
    }
    const char *failure = write_and_close(file, bytes, true);
    if (failure)
        os_remove(*temporary);
    return failure;
}

bool os_is_read_only(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && (!(status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) || access(path, W_OK) != 0);
}

#if defined(__linux__)
/* An access control list is an extended attribute. Others, such as a security label, may be refused without harm. */
static bool copy_attributes(const char *from, const char *to)
{
    enum { LARGEST = 65536 }; /* The kernel's limit, for the list of names and for a value. */
    /* A new file takes its folder's default list, which the old one may not have. */
    removexattr(to, "system.posix_acl_access");
    char *names = malloc((size_t)2 * LARGEST);
    if (!names)
        return false;
    char *value = names + LARGEST;
    ssize_t length = listxattr(from, names, LARGEST);
    bool is_copied = length >= 0 || errno == ENOTSUP;
    for (ssize_t at = 0; is_copied && at < length; at += (ssize_t)strlen(names + at) + 1) {
        ssize_t size = getxattr(from, names + at, value, LARGEST);
        bool is_access_list = strstr(names + at, "_acl") != NULL;
        is_copied = (size >= 0 && setxattr(to, names + at, value, (size_t)size, 0) == 0) || !is_access_list;
    }
    int error = errno;
    free(names);
    errno = error;
    return is_copied;
}
#elif defined(__APPLE__)
static bool copy_attributes(const char *from, const char *to)
{
    return copyfile(from, to, NULL, COPYFILE_ACL | COPYFILE_XATTR) == 0;
}
#else
static bool copy_attributes(const char *from, const char *to)
{
    (void)from;
    (void)to;
    return true;
}
#endif

const char *os_copy_mode(const char *from, const char *to)
{
    struct stat status;
    if (stat(from, &status) != 0)
        return strerror(errno);
    /* Only root may give a file away, but a member of its group may keep the group. */
    bool is_owned_alike = chown(to, status.st_uid, status.st_gid) == 0 || chown(to, (uid_t)-1, status.st_gid) == 0;
    (void)is_owned_alike;
    return copy_attributes(from, to) && chmod(to, status.st_mode & 07777) == 0 ? NULL : strerror(errno);
}

const char *os_replace(const char *from, const char *to)
{
    return rename(from, to) == 0 ? NULL : strerror(errno);
}

const char *os_write_through(const char *path, cvc_slice bytes)
{
    int file = open(path, O_WRONLY);
    return file < 0 ? strerror(errno) : write_and_close(file, bytes, false);
}

const char *os_touch(const char *path)
{
    return utimensat(AT_FDCWD, path, NULL, 0) == 0 ? NULL : strerror(errno);
}

void os_remove(const char *path)
{
    unlink(path);
}

/* In UTF-8, a control from 0x80 to 0x9F is this byte and then its own number. */
static const char CONTROL_LEAD = '\xC2';
static const char STOPPER = '\xFF';

/* musl writes '*' for a control that Windows-1252 lacks, and goes on. Every iconv stops at a byte that is not UTF-8. */
static void stop_at_controls(char *text, size_t length)
{
    for (size_t i = 0; i + 1 < length; i++)
        if (text[i] == CONTROL_LEAD && (unsigned char)text[i + 1] < 0xA0)
            text[i] = STOPPER;
}

/* What to write for the character at which iconv stopped, and how many of its bytes to pass over. */
static cvc_slice substitute_for(charset from, const char *at, char spare[2], size_t *skipped)
{
    bool is_utf16 = from == CHARSET_UTF16LE || from == CHARSET_UTF16BE;
    *skipped = is_utf16 ? 2 : 1;
    if (is_utf16)
        return cvc_slice_of("\xEF\xBF\xBD");
    if (from == CHARSET_UTF8)
        return cvc_slice_at(at, at[0] == STOPPER ? 0 : 1);
    spare[0] = CONTROL_LEAD;
    spare[1] = at[0];
    return cvc_slice_at(spare, 2);
}

const char *os_convert(arena *memory, charset from, charset to, cvc_slice text, cvc_slice *converted)
{
    enum { MOST_GROWTH = 3 };
    static const char *const names[] = {"UTF-8", "UTF-16LE", "UTF-16BE", "WINDOWS-1252"};
    size_t room = text.length * MOST_GROWTH;
    char *start = arena_uninitialized(memory, room + 1);
    char *in = arena_copy(memory, text); /* iconv does not take it as const. */
    if (to == CHARSET_WINDOWS_1252)
        stop_at_controls(in, text.length);
    iconv_t converter = iconv_open(names[to], names[from]);
    bool is_open = (intptr_t)converter != -1;
    if (!is_open && errno == ENOMEM)
        out_of_memory();
    if (!is_open)
        return errno == EINVAL ? "this system's iconv lacks its encoding" : strerror(errno);

    char *out = start;
    while (iconv(converter, &in, &text.length, &out, &room) == (size_t)-1) {
        char spare[2];
        size_t skipped;
        cvc_slice substitute = substitute_for(from, in, spare, &skipped);
        assert(skipped <= text.length && substitute.length <= room);
        memcpy(out, substitute.start, substitute.length);
        out += substitute.length;
        room -= substitute.length;
        in += skipped;
        text.length -= skipped;
    }
    iconv_close(converter);
    *out = '\0';
    *converted = cvc_slice_at(start, (size_t)(out - start));
    return NULL;
}

const char *os_environment(arena *memory, const char *name)
{
    const char *text = getenv(name);
    return text && *text ? copy_text(memory, text) : NULL;
}

os_settings os_user_registry(arena *memory, const char *key)
{
    (void)memory;
    (void)key;
    return (os_settings){0};
}
