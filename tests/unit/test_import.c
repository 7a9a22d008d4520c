/* What an import takes from C++ sources. */
#include "import/import.h"
#include "memory_tree.h"

static const char *flags_text(arena *memory, const schema_entry *entry)
{
    if (!entry->flags_known)
        return "unknown";
    name_list names = {0};
    for (size_t i = 0; i < FLAG_NAME_COUNT; i++)
        if (entry->flags & FLAG_NAMES[i].flag)
            PUSH(memory, names, FLAG_NAMES[i].name);
    return arena_format(memory, "[%s]", join_names(memory, &names, names.count));
}

/* The code must declare only r.A. `wanted` is "type default flags", with - for what is unknown, and any range. */
static void expect_declared(const char *code_text, const char *wanted)
{
    memory_tree held;
    memory_tree_start(&held, (test_file[]){{"Source/a.cpp", code_text}, {"Source/other.csv", "a,b\n"}, {0}});
    arena *memory = &held.run.arena;
    const char *folder = "Source";
    imported_cvars cvars = import_schema(&held.run, &(name_list){&folder, 1, 1});
    const char *got = findings_text(&held);
    if (cvars.count == 1 && strcmp(cvars.items[0].name, "r.A") == 0) {
        const schema_entry *entry = &cvars.items[0];
        const char *type = entry->type == CVC_TYPE_UNKNOWN ? "-" : cvc_type_name(entry->type);
        got = arena_format(memory, "%s %s %s", type, entry->default_text ? entry->default_text : "-",
                           flags_text(memory, entry));
        if (entry->min || entry->max)
            got = arena_format(memory, "%s %s..%s", got, entry->min ? entry->min : "", entry->max ? entry->max : "");
    }
    expect_text(code_text, got, wanted);
    memory_tree_end(&held);
}

static void each_form_of_declaration_is_read(void **state)
{
    (void)state;
    static const struct {
        const char *code, *declared;
    } rows[] = {
        {"static TAutoConsoleVariable<int32> V(TEXT(\"r.A\"), -3, TEXT(\"h\"));", "int -3 []"},
        {"TAutoConsoleVariable<float> N::V{TEXT(\"r.A\"), 2, \"h\", ECVF_Cheat | ECVF_Preview};", "float 2 [cheat]"},
        {"auto V = TAutoConsoleVariable<bool>(TEXT(\"r.A\"), 1, \"h\", (ECVF_ReadOnly));", "bool true [read_only]"},
        {"TAutoConsoleVariable<FString> V(TEXT(\"r.A\"), TEXT(\"a,b\"), \"h\");", "string a,b []"},
        {"TAutoConsoleVariable<int> V(TEXT(\"r.A\"), 0x1'0u, \"h\", MY_FLAGS);", "int 16 unknown"},
        {"TAutoConsoleVariable<int32> V(TEXT(\"r.A\"), Max(1, 2), \"h\", B ? ECVF_Cheat : 0);", "int - unknown"},
        {"TAutoConsoleVariable<int32> V(TEXT(\"r.A\"), 0, \"h\", ECVF_Scalability | ECVF_Cheat);", "int 0 unknown"},
        {"FAutoConsoleVariable V(TEXT(\"r.A\"), .5f, \"h\");", "float 0.5 []"},
        {"FAutoConsoleVariable V(TEXT(\"r.A\"), SOME_MACRO, \"h\");", "- - []"},
        {"M::Get().RegisterConsoleVariable(TEXT(\"r.A\"), false, \"h\", ECVF_Default);", "bool false []"},
        {"FAutoConsoleVariable V(TEXT(\"r.A\"), 1, \"h\", FConsoleVariableDelegate::CreateLambda([](V* a) { f(a, "
         "\")\", ')'); }), ECVF_Scalability);",
         "int 1 [scalability]"},
        {"FAutoConsoleVariable V(TEXT(\"r.A\"), 1, \"h\", FConsoleVariableDelegate::CreateStatic(&F));", "int 1 []"},
        {"FAutoConsoleVariable V(TEXT(\"r.A\"),\n#if A\n1,\n#else\n2,\n#endif\n\"h\", ECVF_Cheat);", "int - [cheat]"},
        {"FAutoConsoleVariable V(TEXT(\"r.A\"), 1, \"h\", ECVF_Cheat\n#if A\n| ECVF_ReadOnly\n#endif\n);",
         "int 1 unknown"},
        {"#if 0\nFAutoConsoleVariable V(TEXT(\"r.A\"), 1, \"h\");\n#else\nFAutoConsoleVariable V(TEXT(\"r.A\"), 2, "
         "\"h\");\n#endif",
         "int 2 []"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        expect_declared(rows[i].code, rows[i].declared);
}

static void a_reference_takes_what_is_certain_from_its_variable(void **state)
{
    (void)state;
    static const struct {
        const char *variables, *argument, *declared;
    } rows[] = {
        {"static float G = 1.5f;", "G", "float 1.5 []"},
        {"extern int32 G; int32 N::G{7};", "N::G", "int 7 []"},
        {"static" NO_BREAK_SPACE "float" NO_BREAK_SPACE "G = 2;", "G", "float 2 []"},
        {"extern bool G;", "G", "bool - []"},
        {"int32 G = Compute();", "G", "int - []"},
        {"#if A\nint32 G = 1;\n#else\nint32 G = 2;\n#endif\n", "G", "int - []"},
        {"namespace A { int32 G = 1; } namespace B { float G = 1; }", "G", "- - []"},
        {"void F(int32 G = 4); int32 g = 1;", "G", "- - []"},
        {"int32 G = 1;", "Other.G", "- - []"},
    };
    static const char *const forms[] = {"FAutoConsoleVariableRef V", "M.RegisterConsoleVariableRef"};
    arena memory = {0};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        for (size_t form = 0; form < COUNT_OF(forms); form++)
            expect_declared(arena_format(&memory, "%s %s(TEXT(\"r.A\"), %s, \"h\");", rows[i].variables, forms[form],
                                         rows[i].argument),
                            rows[i].declared);
    arena_free(&memory);
}

static void a_name_may_be_held_in_a_constant(void **state)
{
    (void)state;
    static const struct {
        const char *constants, *argument;
    } rows[] = {
        {"const TCHAR* Name = TEXT(\"r.A\");", "Name"},
        {"static constexpr TCHAR Name[] = TEXT(\"r.\" \"A\");", "::Name"},
        {"extern const TCHAR* const Name; TCHAR const* const N::Name{L\"r.A\"};", "N::Name"},
        {"static const FString Name(TEXT(\"r.A\"));", "*Name"},
        {"constexpr auto Name = TEXT(\"r.A\"); bool B = Name == Other;", "Name"},
    };
    arena memory = {0};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        expect_declared(
            arena_format(&memory, "%s FAutoConsoleVariable V(%s, 1, \"h\");", rows[i].constants, rows[i].argument),
            "int 1 []");
    arena_free(&memory);
}

static void the_runtimes_own_forms_are_read(void **state)
{
    (void)state;
    static const struct {
        const char *code, *declared;
    } rows[] = {
        {"CVC_VAR(int, v, \"r.A\", -3);", "int -3 []"},
        {"static CVC_VAR(std::int32_t, v, \"r.A\", 2, \"h\", CVC_FLAG_PLAYER | CVC_FLAG_READ_ONLY, 1, 8);",
         "int 2 [read_only and player] 1..8"},
        {"inline CVC_VAR(float, v, \"r.A\", 0.5F, \"h\", 0, 0, 2.5);", "float 0.5 [] 0..2.5"},
        {"CVC_VAR(bool, v, \"r.A\", true, \"h\", MY_FLAGS);", "bool true unknown"},
        {"constexpr char N[] = \"r.A\"; CVC_VAR(const char *, v, N, \"a,b\", \"h\");", "string a,b []"},
        {"CVC_VAR(my_int, v, \"r.A\", 1, \"h\", 0, 1, 2);", "- - []"},
        {"CVC_VAR(int, v, \"r.A\", 4 * 2, \"h\", 0, 1, MOST);", "int - [] 1.."},
        {"CVC_VAR(int, v, \"r.A\", 1, \"h\", 0, 0, MOST);", "int 1 []"},
        {"CVC_VAR(int, v, \"r.A\", 1, \"h\", 0, 0.5, 4.0);", "int 1 [] ..4"},
        {"static const cvc_var_desc t[] = {{.name = \"r.A\", .type = CVC_TYPE_INT, .max = 4,},};", "int 0 [] 0..4"},
        {"cvc_var_desc t[2] = {[1] = {.type = CVC_TYPE_BOOL, .name = \"r.A\", .default_number = 1}};", "bool true []"},
        {"cvc_register(r, &(cvc_var_desc){.name = \"r.A\", .type = CVC_TYPE_STRING}, NULL);", "string  []"},
        {"f((const cvc_var_desc[]){{.name = \"r.A\", CVC_TYPE_INT, CVC_FLAG_CHEAT}});", "int 0 [cheat]"},
        {"std::array<cvc_var_desc, 1> t{{{\"r.A\", CVC_TYPE_FLOAT, 0, 7, nullptr, \"h\"}}};", "float 7 []"},
        {"cvc_var_desc t[] = {{\"r.A\", CVC_TYPE_INT, 0, 0, \"5\", NULL, 0, 0, NULL, 0, NULL, NULL, NULL, {NULL}}};",
         "int 5 []"},
        {"float g = 60; cvc_var_desc d{.name = \"r.A\", .type = CVC_TYPE_FLOAT, .storage = &g};", "float 60 []"},
        {"cvc_var_desc d = {.name = \"r.A\", .type = CVC_TYPE_INT, .default_number = 1, .storage = &a.b};", "int - []"},
        {"cvc_var_desc t[] = {\n#if A\n{\"r.A\", CVC_TYPE_INT, 0, 1},\n#else\n{\"r.A\", CVC_TYPE_INT, 0, "
         "2},\n#endif\n};",
         "int - []"},
        {"cvc_var_desc d = {\"r.A\", CVC_TYPE_INT,\n#if A\n.flags = CVC_FLAG_CHEAT,\n#endif\n};", "int 0 unknown"},
        {"cvc_var_desc d = {\"r.A\",\n#if A\n#if B\n.flags = 1,\n#endif\n#endif\n.type = CVC_TYPE_INT};",
         "- - unknown"},
        {"struct cvc_var_desc { const char *name; }; cvc_var_desc none = {0}; cvc_var_desc f() { return none; }"
         "CVC_VAR(int, v, \"r.A\", 1);",
         "int 1 []"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        expect_declared(rows[i].code, rows[i].declared);
}

static void an_own_form_without_a_readable_name_is_reported(void **state)
{
    (void)state;
    static const char text[] = "CVC_VAR(int, v, \"r.A\", 1, \"Help.\");\n"
                               "CVC_VAR(int, w, PREFIX \"B\", 1);\n"
                               "cvc_var_desc t[] = {{.name = names[0]},\nROW(\"r.C\")};";
    memory_tree held;
    memory_tree_start(&held, (test_file[]){{"a.c", text}, {0}});
    const char *path = "a.c";
    imported_cvars cvars = import_schema(&held.run, &(name_list){&path, 1, 1});
    assert_int_equal(cvars.count, 1);
    assert_string_equal(cvars.items[0].help, "Help.");
    assert_int_equal(held.run.diags.findings.count, 3);
    memory_tree_end(&held);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_form_of_declaration_is_read),
        cmocka_unit_test(a_reference_takes_what_is_certain_from_its_variable),
        cmocka_unit_test(a_name_may_be_held_in_a_constant),
        cmocka_unit_test(the_runtimes_own_forms_are_read),
        cmocka_unit_test(an_own_form_without_a_readable_name_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
