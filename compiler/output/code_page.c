/* The pages use little of Markdown: a title, headings, paragraphs and fenced blocks. */
#include "output/code_page.h"

#include "output/terminal.h"

const char *code_page_body(code which)
{
    const char *body = CODE_PAGES[which];
    if (!body)
        return CODES[which].summary;
    take_line(&body);
    return body + strspn(body, "\r\n");
}

const char *code_description(arena *memory, code which)
{
    buffer joined = {.memory = memory};
    const char *rest = code_page_body(which);
    for (cvc_slice line = take_line(&rest); line.length > 0; line = take_line(&rest)) {
        if (joined.count > 0)
            buffer_add_char(&joined, ' ');
        buffer_add(&joined, line);
    }
    return buffer_text(&joined);
}

void print_code_page(arena *memory, code which)
{
    print_line(memory, stdout, BOLD, "%s (%s)", CODES[which].name, severity_name(default_severity(which)));
    putchar('\n');
    bool is_in_block = false;
    for (const char *rest = code_page_body(which); *rest;) {
        const char *line = arena_copy(memory, take_line(&rest));
        if (has_prefix(line, "```"))
            is_in_block = !is_in_block;
        else if (is_in_block && *line)
            print_line(memory, stdout, CYAN, "    %s", line);
        else if (has_prefix(line, "## "))
            print_line(memory, stdout, BOLD, "%s", line + strlen("## "));
        else
            puts(line);
    }
}
