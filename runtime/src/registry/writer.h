/* Appends to a buffer, and counts what does not fit too, so that a first pass without one can measure. */
#ifndef CVC_WRITER_H
#define CVC_WRITER_H

#include <stddef.h>

typedef struct cvc_writer {
    char *buffer;
    size_t size, length;
} cvc_writer;

static inline void cvc_write_char(cvc_writer *writer, char character)
{
    if (writer->length < writer->size)
        writer->buffer[writer->length] = character;
    writer->length++;
}

static inline void cvc_write_text(cvc_writer *writer, const char *text)
{
    while (*text)
        cvc_write_char(writer, *text++);
}

#endif
