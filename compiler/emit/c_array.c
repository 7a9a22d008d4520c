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

static void add_declarations(buffer *out, const char *symbol)
{
    buffer_add_format(out,
                      "#ifdef __cplusplus\nextern \"C\" {\n#endif\n"
                      "extern const unsigned char %s[];\n"
                      "extern const size_t %s_size;\n"
                      "#ifdef __cplusplus\n}\n#endif\n\n",
                      symbol, symbol);
}

cvc_slice blob_as_c_array(arena *memory, cvc_slice bytes, const cvc_blob_info *info, const char *symbol, bool is_header)
{
    buffer out = {.memory = memory};
    const char *title =
        arena_format(memory, "Written by `cvarc bake` for %s, %s. Do not edit.", info->platform, info->build);
    buffer_add_format(&out, "%s\n#include <stddef.h>\n\n", c_comment(memory, title));
    if (is_header)
        buffer_add_format(&out, "#ifndef CVARC_GENERATED_%s_H\n#define CVARC_GENERATED_%s_H\n", symbol, symbol);
    else
        add_declarations(&out, symbol);
    const char *linkage = is_header ? "static " : "";
    buffer_add_format(&out, "%sconst size_t %s_size = %zu;\n", linkage, symbol, bytes.length);
    buffer_add_format(&out, "%sconst unsigned char %s[] = {", linkage, symbol);
    add_bytes(&out, bytes);
    buffer_add_text(&out, is_header ? "\n};\n#endif\n" : "\n};\n");
    return buffer_slice(&out);
}
