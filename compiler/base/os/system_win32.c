/* Files, streams, text and the registry, on Windows. */
#include "base/os/win32.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <wchar.h>

enum { LARGEST_TRANSFER = 1 << 24, REPLACE_ATTEMPTS = 20, REPLACE_PAUSE_MS = 25 };

/* The system's own messages need a buffer and follow its language, so the common ones are worded here. */
const char *reason_for(DWORD error)
{
    static char other[32];
    switch (error) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
        return "No such file or directory";
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT:
        return "Permission denied";
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
        return "Another program has it open";
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return "No space left on device";
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return "File exists";
    case ERROR_DIRECTORY:
        return "Not a directory";
    case ERROR_INVALID_NAME:
    case ERROR_FILENAME_EXCED_RANGE:
        return "Windows does not allow this name";
    default:
        snprintf(other, sizeof other, "Windows error %lu", error);
        return other;
    }
}

const char *failure_unless(BOOL succeeded)
{
    return succeeded ? NULL : reason_for(GetLastError());
}

char *narrow(arena *memory, const wchar_t *text)
{
    int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *result = NEW_ARRAY(memory, char, (size_t)size + 1);
    WideCharToMultiByte(CP_UTF8, 0, text, -1, result, size, NULL, NULL);
    return result;
}

wchar_t *wide(arena *memory, const char *text)
{
    int size = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *result = NEW_ARRAY(memory, wchar_t, (size_t)size + 1);
    MultiByteToWideChar(CP_UTF8, 0, text, -1, result, size);
    return result;
}

/* In the form \\?\C:\..., which may be longer than MAX_PATH. */
static const wchar_t *system_path(arena *memory, const char *path)
{
    const wchar_t *given = wide(memory, path);
    DWORD size = GetFullPathNameW(given, 0, NULL, NULL);
    wchar_t *full = NEW_ARRAY(memory, wchar_t, (size_t)size + 1);
    if (size == 0 || GetFullPathNameW(given, size, full, NULL) == 0)
        return given;
    if (wcsncmp(full, L"\\\\.\\", 4) == 0 || wcsncmp(full, L"\\\\?\\", 4) == 0)
        return full;
    const char *text = narrow(memory, full);
    bool is_share = text[0] == '\\';
    return wide(memory, arena_format(memory, "\\\\?\\%s%s", is_share ? "UNC" : "", text + is_share));
}

/* Opens a file or a folder. On failure, *error says why. */
static HANDLE open_path(const char *path, DWORD access, DWORD how, DWORD *error)
{
    arena scratch = {0};
    DWORD flags = how == OPEN_EXISTING ? FILE_FLAG_BACKUP_SEMANTICS : FILE_ATTRIBUTE_NORMAL;
    HANDLE file = CreateFileW(system_path(&scratch, path), access, SHARE_ALL, NULL, how, flags, NULL);
    *error = file == INVALID_HANDLE_VALUE ? GetLastError() : 0;
    arena_free(&scratch);
    return file;
}

static UINT code_page_before;

static void restore_code_page(void)
{
    SetConsoleOutputCP(code_page_before);
}

/* Output is the same bytes as on other systems, and a console is told to read them as UTF-8 with colour. */
static void prepare_stream(FILE *stream, DWORD id)
{
    DWORD mode;
    if (GetConsoleMode(GetStdHandle(id), &mode))
        SetConsoleMode(GetStdHandle(id), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    else
        (void)_setmode(_fileno(stream), _O_BINARY);
}

void os_start(arena *memory, int *argc, char ***argv)
{
    prepare_stream(stdout, STD_OUTPUT_HANDLE);
    prepare_stream(stderr, STD_ERROR_HANDLE);
    code_page_before = GetConsoleOutputCP();
    if (code_page_before != 0 && SetConsoleOutputCP(CP_UTF8))
        atexit(restore_code_page);

    int count;
    wchar_t **words = CommandLineToArgvW(GetCommandLineW(), &count);
    if (!words)
        return;
    *argc = count;
    *argv = NEW_ARRAY(memory, char *, (size_t)count + 1);
    for (int i = 0; i < count; i++)
        (*argv)[i] = narrow(memory, words[i]);
    LocalFree(words);
}

/* Fails, with *kind set all the same, for anything that is not on a disk. */
static bool describe(const char *path, os_kind *kind, BY_HANDLE_FILE_INFORMATION *info)
{
    DWORD error;
    HANDLE file = open_path(path, 0, OPEN_EXISTING, &error);
    *kind = error ? OS_MISSING : OS_OTHER;
    if (error)
        return false;
    bool is_on_disk = GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, info);
    CloseHandle(file);
    if (is_on_disk)
        *kind = info->dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? OS_FOLDER : OS_FILE;
    return is_on_disk;
}

os_kind os_kind_of(const char *path)
{
    os_kind kind;
    BY_HANDLE_FILE_INFORMATION info;
    describe(path, &kind, &info);
    return kind;
}

bool os_is_same_file(const char *a, const char *b)
{
    os_kind kind;
    BY_HANDLE_FILE_INFORMATION left;
    BY_HANDLE_FILE_INFORMATION right;
    return describe(a, &kind, &left) && describe(b, &kind, &right) &&
           left.dwVolumeSerialNumber == right.dwVolumeSerialNumber && left.nFileIndexHigh == right.nFileIndexHigh &&
           left.nFileIndexLow == right.nFileIndexLow;
}

bool os_is_terminal(FILE *stream)
{
    DWORD mode;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the C library hands out handles as integers */
    return GetConsoleMode((HANDLE)_get_osfhandle(_fileno(stream)), &mode) != 0;
}

size_t os_terminal_width(FILE *stream)
{
    CONSOLE_SCREEN_BUFFER_INFO screen;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the C library hands out handles as integers */
    if (!GetConsoleScreenBufferInfo((HANDLE)_get_osfhandle(_fileno(stream)), &screen))
        return 0;
    return (size_t)(screen.srWindow.Right - screen.srWindow.Left) + 1;
}

bool os_is_separator(char c)
{
    return c == '/' || c == '\\';
}

bool os_is_absolute(const char *path)
{
    int drive = cvc_text_lower(path[0]);
    return os_is_separator(path[0]) || (drive >= 'a' && drive <= 'z' && path[1] == ':');
}

static const char *plain_path(char *path)
{
    for (char *at = path; (at = strchr(at, '\\')) != NULL;)
        *at = '/';
    if (!has_prefix(path, "//?/UNC/"))
        return has_prefix(path, "//?/") ? path + strlen("//?/") : path;
    char *share = path + strlen("//?/UN");
    *share = '/';
    return share;
}

static void close_file(void *file)
{
    CloseHandle(file);
}

static void close_listing(void *listing)
{
    FindClose(listing);
}

const char *os_absolute(arena *memory, const char *path)
{
    DWORD error;
    HANDLE file = open_path(path, 0, OPEN_EXISTING, &error);
    if (error)
        return path;
    hold(file, close_file);
    DWORD size = GetFinalPathNameByHandleW(file, NULL, 0, 0) + 1;
    wchar_t *resolved = NEW_ARRAY(memory, wchar_t, size);
    DWORD length = GetFinalPathNameByHandleW(file, resolved, size, 0);
    release_held(file);
    return length > 0 && length < size ? plain_path(narrow(memory, resolved)) : path;
}

static const char *list_matches(arena *memory, const char *pattern, name_list *names)
{
    WIN32_FIND_DATAW item;
    HANDLE listing = FindFirstFileW(system_path(memory, pattern), &item);
    if (listing == INVALID_HANDLE_VALUE)
        return failure_unless(GetLastError() == ERROR_FILE_NOT_FOUND);
    hold(listing, close_listing);
    do {
        if (wcscmp(item.cFileName, L".") != 0 && wcscmp(item.cFileName, L"..") != 0)
            PUSH(memory, *names, narrow(memory, item.cFileName));
    } while (FindNextFileW(listing, &item));
    const char *failure = failure_unless(GetLastError() == ERROR_NO_MORE_FILES);
    release_held(listing);
    return failure;
}

const char *os_list(arena *memory, const char *folder, name_list *names)
{
    return list_matches(memory, arena_format(memory, "%s/*", folder), names);
}

void os_expand(arena *memory, const char *pattern, name_list *paths)
{
    int folder_length = (int)strlen(pattern);
    while (folder_length > 0 && !os_is_separator(pattern[folder_length - 1]))
        folder_length--;
    name_list names = {0};
    list_matches(memory, pattern, &names);
    EACH(const char *, name, names)
        PUSH(memory, *paths, arena_format(memory, "%.*s%s", folder_length, pattern, *name));
}

static DWORD transfer_size(size_t wanted)
{
    return wanted < LARGEST_TRANSFER ? (DWORD)wanted : LARGEST_TRANSFER;
}

/* The size is only a hint: a pipe has none. */
static const char *read_all(buffer *out, HANDLE file, size_t expected, size_t limit)
{
    RESERVE(out->memory, *out, expected + 2);
    for (DWORD got = 1; got > 0 && out->count <= limit; out->count += got) {
        RESERVE(out->memory, *out, 2);
        if (!ReadFile(file, out->items + out->count, transfer_size(out->capacity - out->count - 1), &got, NULL))
            return failure_unless(GetLastError() == ERROR_BROKEN_PIPE || GetLastError() == ERROR_HANDLE_EOF);
    }
    return NULL;
}

const char *os_read(arena *memory, const char *path, size_t limit, cvc_slice *bytes, bool *too_large)
{
    *too_large = false;
    DWORD error;
    HANDLE file = open_path(path, GENERIC_READ, OPEN_EXISTING, &error);
    if (error)
        return reason_for(error);
    hold(file, close_file);
    LARGE_INTEGER known;
    uint64_t size = GetFileType(file) == FILE_TYPE_DISK && GetFileSizeEx(file, &known) ? (uint64_t)known.QuadPart : 0;
    buffer out = {.memory = memory};
    const char *failure = size > limit ? NULL : read_all(&out, file, (size_t)size, limit);
    release_held(file);
    *too_large = size > limit || out.count > limit;
    *bytes = buffer_slice(&out);
    return failure && os_kind_of(path) == OS_FOLDER ? "Is a directory" : failure;
}

size_t os_read_input(char *bytes, size_t room)
{
    DWORD count = 0;
    DWORD wanted = room < LARGEST_TRANSFER ? (DWORD)room : LARGEST_TRANSFER;
    return ReadFile(GetStdHandle(STD_INPUT_HANDLE), bytes, wanted, &count, NULL) ? count : 0;
}

bool os_has_input(void)
{
    DWORD count = 0;
    return PeekNamedPipe(GetStdHandle(STD_INPUT_HANDLE), NULL, 0, NULL, &count, NULL) && count > 0;
}

const char *os_make_folder(const char *path)
{
    arena scratch = {0};
    const char *failure = failure_unless(CreateDirectoryW(system_path(&scratch, path), NULL));
    arena_free(&scratch);
    return failure && os_kind_of(path) == OS_FOLDER ? NULL : failure;
}

static const char *write_and_close(HANDLE file, cvc_slice bytes, bool sync)
{
    const char *failure = NULL;
    while (bytes.length > 0 && !failure) {
        DWORD written = 0;
        failure = failure_unless(WriteFile(file, bytes.start, transfer_size(bytes.length), &written, NULL));
        bytes = cvc_slice_from(bytes, written);
    }
    if (!failure && sync)
        failure = failure_unless(FlushFileBuffers(file));
    CloseHandle(file);
    return failure;
}

const char *os_write_beside(arena *memory, const char *path, cvc_slice bytes, const char **temporary)
{
    HANDLE file = INVALID_HANDLE_VALUE;
    DWORD error = ERROR_FILE_EXISTS;
    for (unsigned attempt = 0; error == ERROR_FILE_EXISTS; attempt++) {
        *temporary = arena_format(memory, "%s.%lu-%u.tmp", path, GetCurrentProcessId(), attempt);
        file = open_path(*temporary, GENERIC_WRITE, CREATE_NEW, &error);
    }
    if (error)
        return reason_for(error);
    const char *failure = write_and_close(file, bytes, true);
    if (failure)
        os_remove(*temporary);
    return failure;
}

bool os_is_read_only(const char *path)
{
    arena scratch = {0};
    DWORD attributes = GetFileAttributesW(system_path(&scratch, path));
    arena_free(&scratch);
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_READONLY) != 0;
}

/* A volume without access control lists has none to lose. */
static bool copy_access_list(arena *memory, const wchar_t *from, const wchar_t *to)
{
    DWORD size = 0;
    if (GetFileSecurityW(from, DACL_SECURITY_INFORMATION, NULL, 0, &size) || size == 0)
        return GetLastError() != ERROR_ACCESS_DENIED;
    PSECURITY_DESCRIPTOR rights = NEW_ARRAY(memory, uint64_t, size / sizeof(uint64_t) + 1);
    if (!GetFileSecurityW(from, DACL_SECURITY_INFORMATION, rights, size, &size))
        return false;
    return SetFileSecurityW(to, DACL_SECURITY_INFORMATION, rights) || GetLastError() == ERROR_NOT_SUPPORTED;
}

const char *os_copy_mode(const char *from, const char *to)
{
    arena scratch = {0};
    const wchar_t *old_name = system_path(&scratch, from);
    const wchar_t *new_name = system_path(&scratch, to);
    DWORD attributes = GetFileAttributesW(old_name);
    const char *failure =
        failure_unless(attributes != INVALID_FILE_ATTRIBUTES && SetFileAttributesW(new_name, attributes) &&
                       copy_access_list(&scratch, old_name, new_name));
    arena_free(&scratch);
    return failure;
}

/* A virus scanner or a running game may hold the old file open for a moment, so a refusal is tried again. */
const char *os_replace(const char *from, const char *to)
{
    arena scratch = {0};
    const wchar_t *old_name = system_path(&scratch, from);
    const wchar_t *new_name = system_path(&scratch, to);
    DWORD error = 0;
    for (int attempt = 0; attempt < REPLACE_ATTEMPTS; attempt++) {
        bool moved = MoveFileExW(old_name, new_name, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != 0;
        error = moved ? 0 : GetLastError();
        if (error != ERROR_ACCESS_DENIED && error != ERROR_SHARING_VIOLATION)
            break;
        Sleep(REPLACE_PAUSE_MS);
    }
    arena_free(&scratch);
    return error ? reason_for(error) : NULL;
}

const char *os_write_through(const char *path, cvc_slice bytes)
{
    DWORD error;
    HANDLE file = open_path(path, GENERIC_WRITE, OPEN_EXISTING, &error);
    return error ? reason_for(error) : write_and_close(file, bytes, false);
}

const char *os_touch(const char *path)
{
    DWORD error;
    HANDLE file = open_path(path, FILE_WRITE_ATTRIBUTES, OPEN_EXISTING, &error);
    if (error)
        return reason_for(error);
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    const char *failure = failure_unless(SetFileTime(file, NULL, NULL, &now));
    CloseHandle(file);
    return failure;
}

void os_remove(const char *path)
{
    arena scratch = {0};
    DeleteFileW(system_path(&scratch, path));
    arena_free(&scratch);
}

/* Windows converts only to and from its own UTF-16, so the other two are code pages, and big-endian is a swap. */
const char *os_convert(arena *memory, charset from, charset to, cvc_slice text, cvc_slice *converted)
{
    static const UINT code_pages[] = {[CHARSET_UTF8] = CP_UTF8, [CHARSET_WINDOWS_1252] = 1252};
    wchar_t *units = NEW_ARRAY(memory, wchar_t, text.length + 1);
    int count = (int)text.length / 2;
    if (code_pages[from])
        count = MultiByteToWideChar(code_pages[from], 0, text.start, (int)text.length, units, (int)text.length);
    else
        memcpy(units, text.start, text.length);
    for (int i = 0; (from == CHARSET_UTF16BE || to == CHARSET_UTF16BE) && i < count; i++)
        units[i] = _byteswap_ushort(units[i]);

    *converted = cvc_slice_at((const char *)units, (size_t)count * 2);
    if (code_pages[to]) {
        int room = count * 3;
        char *bytes = NEW_ARRAY(memory, char, (size_t)room + 1);
        int size = WideCharToMultiByte(code_pages[to], 0, units, count, bytes, room, NULL, NULL);
        *converted = cvc_slice_at(bytes, (size_t)size);
    }
    return failure_unless(converted->length > 0 || text.length == 0);
}

const char *os_environment(arena *memory, const char *name)
{
    const wchar_t *text = _wgetenv(wide(memory, name));
    return text && *text ? narrow(memory, text) : NULL;
}

static void close_key(void *key)
{
    RegCloseKey(key);
}

os_settings os_user_registry(arena *memory, const char *key)
{
    enum { LONGEST = 32767 }; /* Of a path, and twice that of a value's name. */
    os_settings values = {0};
    HKEY opened;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): Windows defines its root keys so */
    if (RegOpenKeyExW(HKEY_CURRENT_USER, wide(memory, key), 0, KEY_READ, &opened) != ERROR_SUCCESS)
        return values;
    hold(opened, close_key);
    wchar_t *name = NEW_ARRAY(memory, wchar_t, LONGEST + 1);
    wchar_t *text = NEW_ARRAY(memory, wchar_t, LONGEST + 1);
    LSTATUS status = ERROR_SUCCESS;
    for (DWORD index = 0; status == ERROR_SUCCESS || status == ERROR_MORE_DATA; index++) {
        DWORD name_length = LONGEST;
        DWORD size = LONGEST * sizeof *text;
        DWORD type;
        status = RegEnumValueW(opened, index, name, &name_length, NULL, &type, (BYTE *)text, &size);
        if (status != ERROR_SUCCESS || type != REG_SZ)
            continue;
        text[size / sizeof *text] = L'\0';
        PUSH(memory, values, (os_setting){narrow(memory, name), narrow(memory, text)});
    }
    release_held(opened);
    return values;
}
