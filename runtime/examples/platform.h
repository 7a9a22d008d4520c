/* What an engine has already: a way to read files, and facts about the device. */
#ifndef EXAMPLE_PLATFORM_H
#define EXAMPLE_PLATFORM_H

#include <cvarc/blob.h>

#include <stdio.h>
#include <stdlib.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

static const cvc_fact DEVICE[] = {{"GpuFamily", "Zeta 650"}, {"AndroidVersion", "13"}, {"TotalPhysicalGB", "6"}};

typedef struct file {
    char *bytes; /* For the caller to free. NULL if the file could not be read. */
    size_t size;
} file;

static inline file read_file(const char *path)
{
    file contents = {NULL, 0};
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return contents;
    long size = fseek(stream, 0, SEEK_END) == 0 ? ftell(stream) : -1;
    if (size >= 0 && fseek(stream, 0, SEEK_SET) == 0)
        contents.bytes = malloc((size_t)size + 1);
    if (contents.bytes)
        contents.size = fread(contents.bytes, 1, (size_t)size, stream);
    fclose(stream);
    return contents;
}

static inline void require(cvc_status status, const char *what)
{
    if (status < 0) {
        fprintf(stderr, "%s: %s\n", what, cvc_status_text(status));
        exit(EXIT_FAILURE);
    }
}

#endif
