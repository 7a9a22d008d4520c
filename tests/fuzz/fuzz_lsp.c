/* The language server: the input as the bytes that an editor sends, and then as a buffer of the sample tree. */
#include "lsp/server.h"
#include "support.h"

#include <stdlib.h>

typedef struct script {
    cvc_slice unread;
    size_t piece; /* The most that one read gives. */
    unsigned long announced;
    size_t replies;
} script;

static size_t read_piece(void *user, char *bytes, size_t room)
{
    script *own = user;
    size_t count = own->unread.length < own->piece ? own->unread.length : own->piece;
    count = count < room ? count : room;
    memcpy(bytes, own->unread.start, count);
    own->unread = cvc_slice_from(own->unread, count);
    return count;
}

static bool has_no_input(void *user)
{
    (void)user;
    return false;
}

/* Headers and bodies take turns. */
static void check_output(void *user, cvc_slice bytes)
{
    script *own = user;
    if (own->announced == 0) {
        REQUIRE(cvc_text_starts_with(bytes, "Content-Length: "));
        own->announced = strtoul(bytes.start + strlen("Content-Length: "), NULL, 10);
        return;
    }
    cJSON *message = cJSON_ParseWithLength(bytes.start, bytes.length);
    REQUIRE(bytes.length == own->announced && cJSON_IsObject(message));
    own->replies += cJSON_HasObjectItem(message, "result") != 0;
    own->announced = 0;
    cJSON_Delete(message);
}

/* Gives the number of requests that got a result. */
static size_t play(cvc_slice bytes, size_t piece)
{
    script own = {.unread = bytes, .piece = piece};
    channel link = {.read = read_piece, .has_input = has_no_input, .write = check_output, .user = &own};
    serve(&link, &(analysis_options){0}, &(device_choice){0});
    REQUIRE(own.announced == 0);
    return own.replies;
}

static void add_message(buffer *out, const char *body)
{
    buffer_add_format(out, "Content-Length: %zu\r\n\r\n%s", strlen(body), body);
}

#define INITIALIZE "{\"id\":0,\"method\":\"initialize\"}"

/* No URI of the input may lead to the disk. */
static void play_as_stream(sandbox *box, cvc_slice input)
{
    buffer stream = {.memory = box->memory};
    add_message(&stream, INITIALIZE);
    buffer_add(&stream, input);
    for (size_t at = 0; at < stream.count; at++)
        if (cvc_text_starts_with(cvc_slice_at(stream.items + at, stream.count - at), "file"))
            stream.items[at] = 'n';
    REQUIRE(play(buffer_slice(&stream), input.length % 64 + 1) > 0);
}

static void play_as_buffer(sandbox *box)
{
    static const char *const methods[] = {"hover",      "definition", "references",    "completion",
                                          "codeAction", "inlayHint",  "documentSymbol"};
    const char *uri =
        uri_of_path(box->memory, path_join(box->memory, SAMPLE_FOLDER, "Config/DefaultDeviceProfiles.ini"));
    cJSON *opening = json_object(NULL, NULL);
    json_text(opening, "method", "textDocument/didOpen");
    cJSON *item = json_object(json_object(opening, "params"), "textDocument");
    json_text(item, "uri", uri);
    json_text(item, "text", box->text);

    buffer stream = {.memory = box->memory};
    add_message(&stream, INITIALIZE);
    add_message(&stream, json_finish(box->memory, opening, false));
    text_position end = position_of(box->memory, box->file, (uint32_t)box->file->text.length);
    const char *cursor =
        arena_format(box->memory, "{\"line\":%u,\"character\":%u}", (unsigned)end.line - 1, (unsigned)end.column);
    for (size_t i = 0; i < COUNT_OF(methods); i++)
        add_message(
            &stream,
            arena_format(box->memory,
                         "{\"id\":1,\"method\":\"textDocument/%s\",\"params\":{\"textDocument\":{\"uri\":\"%s\"},"
                         "\"position\":%s,\"range\":{\"start\":{\"line\":0,\"character\":0},\"end\":%s}}}",
                         methods[i], uri, cursor, cursor));
    REQUIRE(play(buffer_slice(&stream), SIZE_MAX) == 1 + COUNT_OF(methods));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    sandbox box;
    sandbox_start(&box, data, size, DECODE_AS_MEANT);
    play_as_stream(&box, cvc_slice_at(box.bytes, size));
    if (*box.text == '[')
        play_as_buffer(&box);
    sandbox_end(&box);
    return 0;
}
