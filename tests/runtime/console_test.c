/* Console lines, the built-in commands, completion and history. */
#include "support.h"

#define GAP "      LastSetBy: "

static transcript screen;

static void print(void *user, const char *line)
{
    add_line(user, "%s", line);
}

static const cvc_output OUTPUT = {print, &screen};

static cvc_status echo_arguments(const cvc_call *call)
{
    for (size_t i = 0; i < call->arg_count; i++)
        add_line(&screen, "<%s>", call->args[i]);
    add_line(&screen, "%s %s: %s", (const char *)call->user, (const char *)call->context, call->rest);
    return CVC_OK;
}

static bool run_host_command(void *user, const char *line, void *context, const cvc_output *output)
{
    (void)user;
    (void)context;
    bool is_known = strncmp(line, "stat", 4) == 0;
    if (is_known)
        output->print(output->user, line);
    return is_known;
}

static void send_to_server(void *user, const char *line, void *context, const cvc_output *output)
{
    (void)context;
    (void)output;
    add_line(user, "to the server: %s", line);
}

static bool run_benchmark(void *user, float *cpu_score, float *gpu_score)
{
    (void)user;
    *cpu_score = 5;
    *gpu_score = 50;
    return true;
}

static bool write_file(void *user, const char *path, const char *text, size_t length)
{
    add_line(user, "%s: %.*s", path, (int)length, text);
    return true;
}

static cvc_console *open_console(world *w)
{
    static char user[] = "user";
    static const cvc_var_desc table[] = {
        {.name = "t.MaxFPS", .type = CVC_TYPE_FLOAT, .help = "Caps the rate.\n0: off\n", .max = 240},
        {.name = "r.Name", .type = CVC_TYPE_STRING, .help = "A \"name\", any."},
        {.name = "r.Shadow", .type = CVC_TYPE_INT, .flags = CVC_FLAG_SCALABILITY | CVC_FLAG_RENDER_THREAD_SAFE},
        {.name = "r.Fixed", .type = CVC_TYPE_BOOL, .flags = CVC_FLAG_READ_ONLY, .help = "Fixed."},
        {.name = "g.God", .type = CVC_TYPE_BOOL, .flags = CVC_FLAG_CHEAT},
    };
    cvc_console_desc desc = {.user = &screen,
                             .host_command = run_host_command,
                             .server_exec = send_to_server,
                             .benchmark = run_benchmark,
                             .write_file = write_file,
                             .history_size = 3};
    cvc_console *console;
    load_game(w, NATIVE, NULL);
    cvc_register_table(w->registry, table, COUNT(table));
    cvc_register_command(w->registry,
                         &(cvc_command_desc){.name = "say", .help = "Says.", .handler = echo_arguments, .user = user});
    cvc_register_command(w->registry, &(cvc_command_desc){.name = "stat", .help = "Stats."});
    assert_int_equal(cvc_console_create(w->registry, &desc, &console), CVC_OK);
    clear(&screen);
    return console;
}

typedef struct exchange {
    const char *typed, *reply;
    cvc_status status;
} exchange;

/* Each in a fresh game. */
static void expect_exchanges(world *w, const exchange *rows, size_t count)
{
    static char context[] = "context";
    for (size_t i = 0; i < count; i++, reset_world(w)) {
        cvc_console *console = open_console(w);
        cvc_status status = cvc_console_input(console, rows[i].typed, context, &OUTPUT);
        cvc_console_destroy(console);
        if (status != rows[i].status || strcmp(screen.text, rows[i].reply) != 0)
            fail_msg("%s: %s\n%s", rows[i].typed, cvc_status_text(status), screen.text);
    }
}

static void lines_get_unreals_replies(void **state)
{
    static const exchange rows[] = {
        {"  t.maxfps", "t.MaxFPS = \"0\"" GAP "Constructor\n", CVC_OK},
        {"t.maxfps 50.0", "t.MaxFPS = \"50\"\n", CVC_OK},
        {"t.maxfps ?", "HELP for 't.MaxFPS':\nCaps the rate.\n0: off\nt.MaxFPS = \"0\"" GAP "Constructor\n", CVC_OK},
        {"r.Fixed?", "HELP for 'r.Fixed'(ReadOnly):\nFixed.\nr.Fixed = \"false\"" GAP "Constructor\n", CVC_OK},
        {"r.Shadow? on",
         "r.Shadow = \"1\"\nHELP for 'r.Shadow':\n\nHISTORY\nConstructor: 0\nScalability: 2048\nConsole: 1\n"
         "r.Shadow = \"1\"" GAP "Console\n",
         CVC_OK},
        {"r.Fixed 1", "Error: r.Fixed is read only!\n", CVC_ERR_READ_ONLY},
        {"r.Name  two  words ; more ", "r.Name = \"two  words ; more\"\n", CVC_OK},
        {"r.Name \"a|b // c\" | r.Name \"\"", "r.Name = \"a|b // c\"\nr.Name = \"\"\n", CVC_OK},
        {"r.Name = // one | r.Name \"x\r\n\n// all", "r.Name = \"=\"\nr.Name = \"\"x\"\n", CVC_OK},
        {"t.MaxFPS = 5",
         "Warning: Processing the console input parameters the leading '=' is ignored (only needed for "
         "ini files).\nt.MaxFPS = \"5\"\n",
         CVC_OK},
        {"t.MaxFPS=5 | g.God yes", "Command not recognized: t.MaxFPS=5\ng.God = \"true\"\n", CVC_ERR_UNHANDLED},
        {"r.Soft", "Command not recognized: r.Soft\n", CVC_ERR_UNHANDLED},
        {"r.Shadow 1.5", "Error: r.Shadow takes an int, not \"1.5\"\n", CVC_ERR_BAD_VALUE},
        {"t.MaxFPS 241", "Error: t.MaxFPS takes 0 to 240, not \"241\"\n", CVC_ERR_BAD_VALUE},
        {"say a \"b c\" \"\" d=\"e f\"", "<a>\n<b c>\n<>\n<d=e f>\nuser context: a \"b c\" \"\" d=\"e f\"\n", CVC_OK},
        {"say ? | stat? | stat fps", "HELP for 'say':\nSays.\nHELP for 'stat':\nStats.\nstat fps\n", CVC_OK},
    };
    expect_exchanges(*state, rows, COUNT(rows));
}

static void built_in_commands_do_their_jobs(void **state)
{
    static const exchange rows[] = {
        {"SetCVar r.Shadow 7 -setby=Code | UnsetCVar r.Shadow -setby=SetByCode",
         "r.Shadow = \"7\"" GAP "Code\nr.Shadow = \"2048\"" GAP "Scalability\n", CVC_OK},
        {"SetCVar r.Fixed 1 | UnsetCVar r.Fixed", "Error: r.Fixed is read only!\nError: r.Fixed is read only!\n",
         CVC_ERR_READ_ONLY},
        {"SetCVar say 1", "No CVar named say\n", CVC_ERR_NOT_FOUND},
        {"SetCVar r.Name x -setby=Me", "Usage: SetCVar NAME VALUE [-setby=TAG]\n", CVC_ERR_INVALID},
        {"r.Shadow 1 | explain r.shadow",
         "r.Shadow = \"1\"\nr.Shadow = \"1\"" GAP "Console\n  Constructor         \"0\"  the default\n"
         "  Scalability         \"2048\"  Test.ini:10\n* Console             \"1\"  set at run time\n",
         CVC_OK},
        {"explain r.Soft",
         "r.Soft = \"1\"" GAP "Scalability\n* Scalability         \"1\"  Test.ini:11\n"
         "It is not registered, so these values wait.\n",
         CVC_OK},
        {"scalability 0 | scalability shadow cine",
         "Shadow: 0 of 0 to 2\nEffects: 0 of 0 to 1\nShadow: 2 of 0 to 2\nEffects: 0 of 0 to 1\n", CVC_OK},
        {"sg.Shadow 1 | r.Shadow 3 | scalability auto",
         "sg.Shadow = \"1\"\nr.Shadow = \"3\"\nShadow: 1 of 0 to 2, custom, locked by Console\nEffects: 0 of 0 to 1\n",
         CVC_OUTRANKED},
        {"UnsetCVar r.Shadow -setby=Scalability | scalability reapply | DumpCVars r.Sh",
         "r.Shadow = \"0\"" GAP "Constructor\nShadow: 2 of 0 to 2\nEffects: 1 of 0 to 1\nr.Shadow = \"2048\"" GAP
         "Scalability\n",
         CVC_OK},
        {"scalability high", "Usage: scalability [[GROUP] LEVEL | auto | reapply]\n", CVC_ERR_INVALID},
        {"scalability Sky 1", "No group named Sky\n", CVC_ERR_NOT_FOUND},
        {"dp.Override phone | DumpCVars t. | dp.Override.Restore",
         "Device profile: Phone, overriding Desktop\nt.MaxFPS = \"30\"" GAP "DeviceProfile\nDevice profile: Desktop\n",
         CVC_OK},
        {"dp.Override Watch", "No device profile named Watch\n", CVC_ERR_NOT_FOUND},
        {"ServerExec kick \"A B\"", "to the server: kick \"A B\"\n", CVC_OK},
    };
    expect_exchanges(*state, rows, COUNT(rows));
}

static void dumps_are_sorted_and_safe_for_spreadsheets(void **state)
{
    static const exchange rows[] = {
        {"DumpCVars -setby=scalability", "r.Shadow = \"2048\"" GAP "Scalability\n", CVC_OK},
        {"DumpCVars T. -showhelp -showtypes",
         "t.MaxFPS = \"0\"" GAP "Constructor\n  float, default \"0\", 0 to 240\nCaps the rate.\n0: off\n \n", CVC_OK},
        {"DumpCVars r. -csv -showtypes -showhelp",
         "NAME,VALUE,SETBY,TYPE,DEFAULT,MIN,MAX,FLAGS,HELP\nr.Fixed,false,Constructor,bool,false,,,read_only,Fixed.\n"
         "r.Name,,Constructor,string,,,,,\"A \"\"name\"\", any.\"\n"
         "r.Shadow,2048,Scalability,int,0,,,render_thread_safe scalability,\n",
         CVC_OK},
        {"r.Name -1+2,3 | DumpCVars r.N -csv", "r.Name = \"-1+2,3\"\nNAME,VALUE,SETBY\nr.Name,\"'-1+2,3\",Console\n",
         CVC_OK},
        {"r.Name -1.5 | DumpCVars r.N -csv", "r.Name = \"-1.5\"\nNAME,VALUE,SETBY\nr.Name,-1.5,Console\n", CVC_OK},
        {"r.Name 'a | DumpCVars r.N -csv", "r.Name = \"'a\"\nNAME,VALUE,SETBY\nr.Name,''a,Console\n", CVC_OK},
        {"DumpCCmds sa -showhelp -csv=\"my file\"", "my file: NAME,HELP\nsay,Says.\n\nDumping to CSV file: 'my file'\n",
         CVC_OK},
        {"DumpCCmds -showtypes", "Usage: DumpCCmds [PREFIX] [-showhelp] [-csv[=PATH]]\n", CVC_ERR_INVALID},
        {"DumpConsoleCommands s",
         "DumpConsoleCommands: "
         "s*\n\nsay\nscalability\nServerExec\nSetCVar\nsg.Effects\nsg.Shadow\nstat\nstate\n\n",
         CVC_OK},
    };
    expect_exchanges(*state, rows, COUNT(rows));
}

static void a_plain_console_echoes_and_explains_what_it_lacks(void **state)
{
    world *w = *state;
    cvc_console *console;
    cvc_console *second;
    assert_int_equal(cvc_console_create(w->registry, &(cvc_console_desc){.echo = true}, &console), CVC_OK);
    assert_int_equal(cvc_console_create(w->registry, NULL, &second), CVC_ERR_CLASH);
    clear(&screen);
    assert_int_equal(cvc_console_input(console, "scalability|DumpCVars -csv=x|ServerExec x", NULL, &OUTPUT),
                     CVC_ERR_NO_BLOB);
    assert_transcript(
        &screen, ">>> scalability <<<\nError: no blob is loaded\n>>> DumpCVars -csv=x <<<\nError: could not write 'x'\n"
                 ">>> ServerExec x <<<\nError: there is no server to send this to\n");
    assert_int_equal(cvc_console_execute(console, "help", NULL, &OUTPUT), CVC_OK);
    assert_non_null(strstr(screen.text, "\n  explain NAME\n"));
    cvc_console_destroy(console);
    assert_null(find_any(w, "Help"));
}

static void long_replies_arrive_whole(void **state)
{
    cvc_console *console = open_console(*state);
    char line[2000];
    snprintf(line, sizeof line, "r.Name %01900d", 7);
    assert_int_equal(cvc_console_execute(console, line, NULL, &OUTPUT), CVC_OK);
    assert_int_equal(screen.length, strlen("r.Name = \"\"\n") + 1900);
    cvc_console_destroy(console);
}

static void disabled_cheats_are_unknown(void **state)
{
    world *w = *state;
    cvc_console *console = open_console(w);
    cvc_register_command(w->registry,
                         &(cvc_command_desc){.name = "g.Fly", .handler = echo_arguments, .flags = CVC_FLAG_CHEAT});
    assert_int_equal(cvc_console_complete(console, "g.", CVC_SEARCH_PREFIX, NULL, 0), 2);
    cvc_enable_cheats(w->registry, false);
    assert_int_equal(cvc_console_complete(console, "g.", CVC_SEARCH_PREFIX, NULL, 0), 0);
    cvc_console_input(console, "g.God 1|g.Fly|SetCVar g.God 1|explain g.God|DumpCVars g.", NULL, &OUTPUT);
    assert_transcript(&screen, "Command not recognized: g.God 1\nCommand not recognized: g.Fly\n"
                               "No CVar named g.God\nNo CVar named g.God\n");
    assert_int_equal(cvc_set_named(w->registry, "g.God", "1", CVC_BY_CODE, 0), CVC_OK);
    cvc_console_destroy(console);
}

static cvc_status run_once(const cvc_call *call)
{
    assert_int_equal(cvc_unregister_command(call->registry, "R.SOFT"), CVC_OK);
    return cvc_reply(call, call->rest);
}

static cvc_status run_forever(const cvc_call *call)
{
    return cvc_console_execute(call->user, "again", NULL, NULL);
}

static void a_command_takes_its_name_from_the_blob_but_not_from_the_host(void **state)
{
    world *w = *state;
    cvc_console *console = open_console(w);
    assert_int_equal(cvc_register_command(w->registry, &(cvc_command_desc){.name = "r.Name"}), CVC_ERR_CLASH);
    assert_int_equal(cvc_set_named(w->registry, "say", "1", CVC_BY_CODE, 0), CVC_ERR_CLASH);
    assert_int_equal(cvc_register_command(w->registry, &(cvc_command_desc){.name = "r.Soft", .handler = run_once}),
                     CVC_OK);
    assert_transcript(&w->log, "W The blob's value for 'r.Soft' was ignored as that is a command\n");
    cvc_apply_profile(w->registry, NULL, CVC_BUCKET_DEFAULT);
    assert_transcript(&w->log, "W The blob's value for 'r.Soft' was ignored as that is a command\n");

    cvc_console_input(console, "r.Soft once | r.Soft twice", NULL, &OUTPUT);
    assert_transcript(&screen, "once\nCommand not recognized: r.Soft twice\n");
    expect_values(w, "the blob's value is back", "r.Soft=1@Scalability");
    cvc_register_command(w->registry, &(cvc_command_desc){.name = "again", .handler = run_forever, .user = console});
    assert_int_equal(cvc_console_execute(console, "again", NULL, NULL), CVC_ERR_LOOP);
    cvc_console_destroy(console);
}

static void completion_gives_the_first_names_in_order(void **state)
{
    static const struct {
        const char *typed, *names;
        cvc_search search;
        size_t total;
    } rows[] = {
        {"R.", "r.Fixed\nr.Name\n", CVC_SEARCH_PREFIX, 3},
        {"shadow", "", CVC_SEARCH_PREFIX, 0},
        {"shadow", "r.Shadow\nsg.Shadow\n", CVC_SEARCH_SUBSTRING, 2},
        {"cvar set", "SetCVar\nUnsetCVar\n", CVC_SEARCH_SUBSTRING, 2},
        {"t", "t.MaxFPS\n", CVC_SEARCH_SUBSTRING, 1},
        {"", "", CVC_SEARCH_SUBSTRING, 0},
        {"dp.override P", "dp.Override\n", CVC_SEARCH_PREFIX, 1},
    };
    cvc_console *console = open_console(*state);
    for (size_t i = 0; i < COUNT(rows); i++) {
        cvc_var *found[2];
        size_t total = cvc_console_complete(console, rows[i].typed, rows[i].search, found, COUNT(found));
        for (size_t k = 0; k < total && k < COUNT(found); k++) {
            cvc_var_info info;
            cvc_describe(found[k], &info);
            add_line(&screen, "%s", info.name);
        }
        assert_transcript(&screen, rows[i].names);
        assert_int_equal(total, rows[i].total);
    }
    cvc_console_destroy(console);
}

static void the_history_keeps_the_newest_lines_once(void **state)
{
    static const char *const typed[] = {"one", "two", "three", " ", "four", "THREE"};
    cvc_console *console = open_console(*state);
    for (size_t i = 0; i < COUNT(typed); i++)
        cvc_console_input(console, typed[i], NULL, NULL);
    cvc_console_input(console, cvc_console_history(console, 0), NULL, NULL);
    cvc_console_execute(console, "five", NULL, NULL);
    for (size_t i = 0; cvc_console_history(console, i); i++)
        add_line(&screen, "%s", cvc_console_history(console, i));
    assert_transcript(&screen, "four\nTHREE\ntwo\n");
    cvc_console_destroy(console);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(lines_get_unreals_replies),
        WORLD_TEST(built_in_commands_do_their_jobs),
        WORLD_TEST(dumps_are_sorted_and_safe_for_spreadsheets),
        WORLD_TEST(a_plain_console_echoes_and_explains_what_it_lacks),
        WORLD_TEST(long_replies_arrive_whole),
        WORLD_TEST(disabled_cheats_are_unknown),
        WORLD_TEST(a_command_takes_its_name_from_the_blob_but_not_from_the_host),
        WORLD_TEST(completion_gives_the_first_names_in_order),
        WORLD_TEST(the_history_keeps_the_newest_lines_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
