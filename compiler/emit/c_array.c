#include "emit/c_array.h"

#include "emit/c_text.h"

enum { BYTES_PER_LINE = 16 };

static void add_bytes(buffer *out, cvc_slice bytes)
{
    static const char digits[] = "0123456789abcdef";
    for (size_t i = 0; i < bytes.length; i++) {
        unsigned char byte = (unsigned char)bytes.start[i];
        const char item[] = {' ', '0', 'x', digits[byte >> 4], digits[byte & 15], ','};
        if (i % BYTES_PER_LINE == 0)
            buffer_add_text(out, "\n   ");
        buffer_add(out, cvc_slice_at(item, sizeof item));
    }
}

cvc_slice blob_as_c_array(arena *memory, cvc_slice bytes, const cvc_blob_info *info, const char *symbol)
{
    buffer out = {.memory = memory};
    const char *title =
        arena_format(memory, "Written by `cvarc bake` for %s, %s. Do not edit.", info->platform, info->build);
    buffer_add_format(&out,
                      "%s\n#include <stddef.h>\n\n"
                      "#ifdef __cplusplus\nextern \"C\" {\n#endif\n"
                      "extern const unsigned char %s[];\n"
                      "extern const size_t %s_size;\n"
                      "#ifdef __cplusplus\n}\n#endif\n\n",
                      c_comment(memory, title), symbol, symbol);
    buffer_add_format(&out, "const size_t %s_size = %zu;\nconst unsigned char %s[] = {", symbol, bytes.length, symbol);
    add_bytes(&out, bytes);
    buffer_add_text(&out, "\n};\n");
    return buffer_slice(&out);
}
