/* The pages use little of Markdown: a title, headings, paragraphs and fenced blocks. */
#include "output/code_page.h"

#include "output/terminal.h"

/* A link is [text](target), and only its text means anything outside the manual. */
static const char *without_links(arena *memory, const char *text)
{
    buffer plain = {.memory = memory};
    for (const char *middle; (middle = strstr(text, "](")) != NULL && strchr(middle, ')');) {
        const char *label = middle;
        while (label > text && label[-1] != '[')
            label--;
        buffer_add(&plain, cvc_slice_at(text, label > text ? (size_t)(label - 1 - text) : 0));
        buffer_add(&plain, cvc_slice_at(label, (size_t)(middle - label)));
        text = strchr(middle, ')') + 1;
    }
    buffer_add_text(&plain, text);
    return buffer_text(&plain);
}

const char *code_page_body(arena *memory, code which)
{
    const char *body = CODE_PAGES[which];
    if (!body)
        return CODES[which].summary;
    take_line(&body);
    return without_links(memory, body + strspn(body, "\r\n"));
}

const char *code_description(arena *memory, code which)
{
    buffer joined = {.memory = memory};
    const char *rest = code_page_body(memory, which);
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
    for (const char *rest = code_page_body(memory, which); *rest;) {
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

void print_code_list(arena *memory)
{
    static const struct {
        code_class class;
        const char *heading;
    } parts[] = {{CLASS_WARNING, "Warnings"},
                 {CLASS_NOTE, "Notes"},
                 {CLASS_CAVEAT, "Warnings about cvarc's own answer"},
                 {CLASS_NOTICE, "Notes about cvarc's own answer"},
                 {CLASS_GATE, "Errors that can be waived"},
                 {CLASS_ERROR, "Errors that leave no result, and exit with 1"},
                 {CLASS_STOP, "Errors that leave no result, and exit with 2"}};
    table rows = {0};
    for (size_t part = 0; part < COUNT_OF(parts); part++) {
        rows.count = 0;
        for (int i = 0; i < CODE_COUNT; i++)
            if (CODES[i].class == parts[part].class)
                PUSH(memory, rows, (table_row){.cells = {CODES[i].name, CODES[i].summary}});
        print_line(memory, stdout, BOLD, "%s", parts[part].heading);
        print_table(stdout, &rows, 2);
        putchar('\n');
    }
    puts("`cvarc help CODE` explains one, with an example and its cure.");
}
