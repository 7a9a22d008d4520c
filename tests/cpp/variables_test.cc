/* cvar.hpp: typed variables and listeners, through every order of making and destroying them. */
#include "demo_blob.h"
#include "variables.h"

#include <csetjmp>
#include <cstdarg>
#include <cstdlib>
#include <dlfcn.h>
#include <stdexcept>

extern "C" {
#include <cmocka.h>
}

CVC_VAR(int, shadow_size, "r.Shadow.MaxResolution", 2048, "Side.", CVC_FLAG_SCALABILITY, 128, 8192);
static CVC_VAR(float, max_fps, "t.MaxFPS", 0.5F, "Limit.", CVC_FLAG_PLAYER, 0, 480);
static CVC_VAR(bool, motion_blur, "r.MotionBlur", true, "Blur.", CVC_FLAG_SCALABILITY | CVC_FLAG_RENDER_THREAD_SAFE);
static CVC_VAR(const char *, upscaler, "r.Upscaler", "none");
static CVC_VAR(float, huge, "test.Huge", 1e30F);

static_assert(std::is_trivially_destructible_v<cvc::var<int>>);

static std::string logged;

static cvc::registry_ptr empty_registry(cvc_allocator allocator = {})
{
    cvc_desc desc{};
    desc.allocator = allocator;
    desc.log = [](void *, cvc_log_level level, const char *message) {
        if (level == CVC_LOG_WARNING)
            logged.append(message).append("\n");
    };
    logged.clear();
    return cvc::create(desc);
}

static cvc::registry_ptr full_registry()
{
    cvc::registry_ptr registry = empty_registry();
    assert_int_equal(cvc::register_all(registry.get()), CVC_OK);
    return registry;
}

static cvc_status boot_demo(cvc_registry *registry)
{
    const cvc_fact gpu = {"GpuFamily", "Zeta 650"};
    return cvc_boot(registry, demo_blob, demo_blob_size, &gpu, 1);
}

static void defaults_hold_before_any_registry(void ** /*state*/)
{
    assert_int_equal(size_before_its_file, 2048);
    assert_true(max_fps.get() == 0.5F && huge.get() == 1e30F && motion_blur.get() && motion_blur.render());
    assert_string_equal(upscaler.get(), "none");
    assert_int_equal(shadow_size.set(256), CVC_ERR_NOT_FOUND);
    assert_int_equal(shadow_size.unset(), CVC_ERR_NOT_FOUND);
}

static void variables_follow_the_registry(void ** /*state*/)
{
    const cvc::registry_ptr registry = empty_registry();
    assert_int_equal(cvc_boot(registry.get(), demo_blob, demo_blob_size - 1, nullptr, 0), CVC_ERR_TRUNCATED);
    assert_int_equal(boot_demo(registry.get()), CVC_OK);
    assert_int_equal(cvc::register_all(registry.get()), CVC_OK);
    assert_int_equal(shadow_size.get(), 1024);
    assert_string_equal(upscaler.get(), "spatial");
    assert_true(upscaler.is_locked() && !max_fps.is_locked() && !motion_blur.get());
    assert_ptr_equal(cvc_find(registry.get(), "test.InHeader"), is_in_header.handle());

    assert_int_equal(shadow_size.set(1), CVC_CLAMPED);
    assert_int_equal(shadow_size.get(), 128);
    assert_int_equal(size_heard_by_early_listener, 128);
    assert_int_equal(shadow_size.unset(), CVC_OK);
    assert_int_equal(shadow_size.get(), 1024);
    assert_int_equal(upscaler.set("temporal"), CVC_OK);
    assert_string_equal(upscaler.get(), "temporal");

    static CVC_VAR(int, voices, "a.MaxVoices", 32);
    assert_int_equal(voices.get(), 24);
}

static void a_menu_gets_limits_and_saved_text(void ** /*state*/)
{
    const cvc::registry_ptr registry = full_registry();
    assert_true(max_fps.lowest() == 0 && max_fps.highest() == 480 && huge.highest() > 1e38F);
    assert_int_equal(boot_demo(registry.get()), CVC_OK);
    assert_int_equal(max_fps.set(50, CVC_BY_GAME_SETTING), CVC_OK);
    assert_int_equal(cvc_enter_state(registry.get(), "Hot"), CVC_OK);
    assert_true(max_fps.lowest() == 20 && max_fps.highest() == 24 && max_fps.get() == 24);
    std::string text;
    assert_int_equal(cvc::save_settings(registry.get(), text), CVC_OK);
    assert_true(text.size() > 12 && text.substr(text.size() - 12) == "t.MaxFPS=50\n");
}

static void a_listener_sees_all_of_a_change(void ** /*state*/)
{
    const cvc::registry_ptr registry = full_registry();
    int size_seen = 0;
    float fps_seen = 0;
    const cvc::listener of_fps = max_fps.on_change([&](float) { size_seen = shadow_size.get(); });
    const cvc::listener of_size = shadow_size.on_change([&](int) { fps_seen = max_fps.get(); });
    assert_int_equal(boot_demo(registry.get()), CVC_OK);
    assert_true(size_seen == 1024 && fps_seen == 30);
}

static void the_render_copy_waits_for_its_update(void ** /*state*/)
{
    const cvc::registry_ptr registry = full_registry();
    static cvc_render_update queued;
    const cvc_render_hook queue = [](void *, cvc_render_update update) { queued = update; };
    cvc_set_render_hook(registry.get(), queue, nullptr);
    motion_blur.set(false);
    assert_true(!motion_blur.get() && motion_blur.render());
    cvc_render_apply(queued);
    assert_false(motion_blur.render());
}

static void listeners_end_with_their_owner(void ** /*state*/)
{
    std::string heard;
    const cvc::listener first = max_fps.on_change([&](float) { heard += "1"; });
    cvc::listener once;
    once = max_fps.on_change([&, mark = std::string("2")](float) {
        once.reset();
        heard += mark;
    });
    const cvc::registry_ptr registry = full_registry();
    {
        cvc::listener made = max_fps.on_change([&](float) { heard += "3"; });
        const cvc::listener moved = std::move(made);
        const cvc::listener sink = cvc::on_flush(registry.get(), [&] { heard += "s"; });
        max_fps.set(1);
        max_fps.set(2);
        cvc_flush(registry.get());
    }
    max_fps.set(3);
    cvc_flush(registry.get());
    assert_string_equal(heard.c_str(), "12313s1");
}

static void everything_outlives_its_registry(void ** /*state*/)
{
    int calls = 0;
    cvc::registry_ptr registry = full_registry();
    const cvc::listener listener = max_fps.on_change([&](float) { calls++; });
    const cvc::listener sink = cvc::on_flush(registry.get(), [] {});
    max_fps.set(7);
    upscaler.set("gone");
    registry.reset();
    assert_true(max_fps.get() == 7 && max_fps.handle() == nullptr);
    assert_string_equal(upscaler.get(), "none");

    registry = full_registry();
    const cvc::registry_ptr another = full_registry();
    assert_null(cvc_find(registry.get(), "t.MaxFPS"));
    max_fps.set(8);
    assert_int_equal(calls, 2);
    cvc::unregister_all();
    assert_null(cvc_find(another.get(), "t.MaxFPS"));
}

static void a_name_that_c_registered_is_shared_or_clashes(void ** /*state*/)
{
    const cvc::registry_ptr registry = empty_registry();
    float bound = 60;
    cvc_var_desc desc{};
    desc.name = "r.Upscaler";
    desc.type = CVC_TYPE_FLOAT;
    assert_int_equal(cvc_register(registry.get(), &desc, nullptr), CVC_OK);
    desc.name = "t.MaxFPS";
    desc.storage = &bound;
    assert_int_equal(cvc_register(registry.get(), &desc, nullptr), CVC_OK);

    assert_int_equal(cvc::register_all(registry.get()), CVC_ERR_CLASH);
    assert_string_equal(logged.c_str(), (std::string("r.Upscaler: ") + cvc_status_text(CVC_ERR_CLASH) + "\n").c_str());
    assert_true(max_fps.get() == 60 && max_fps.set(30) == CVC_OK && bound == 30);
    cvc::unregister_all();
    assert_non_null(cvc_find(registry.get(), "t.MaxFPS"));
}

static void each_allocation_may_fail(void ** /*state*/)
{
    static int left;
    const cvc_allocator failing = {[](void *, size_t size) { return left-- == 0 ? nullptr : std::malloc(size); },
                                   [](void *, void *memory) { std::free(memory); }, nullptr};
    for (int allowed = 0;; allowed++) {
        left = -1;
        const cvc::registry_ptr registry = empty_registry(failing);
        left = allowed;
        cvc_status status = cvc::register_all(registry.get());
        if (status == CVC_OK)
            status = boot_demo(registry.get());
        if (left >= 0)
            break;
        assert_int_equal(status, CVC_ERR_NO_MEMORY);
        assert_int_equal(cvc::register_all(registry.get()), CVC_OK);
        assert_int_equal(boot_demo(registry.get()), CVC_OK);
        assert_int_equal(shadow_size.get(), 1024);
        shadow_size.set(200 + allowed);
        assert_int_equal(size_heard_by_early_listener, 200 + allowed);
    }
}

static cvc::var<int> &start(void *plugin, cvc_registry *registry)
{
    if (plugin == nullptr)
        fail_msg("%s", dlerror());
    auto *start_plugin = reinterpret_cast<cvc::var<int> *(*)(cvc_registry *)>(dlsym(plugin, "start_plugin"));
    cvc::var<int> *waves = start_plugin(registry);
    assert_non_null(waves);
    return *waves;
}

static void a_plugin_unloads_and_loads_again(void ** /*state*/)
{
    cvc::registry_ptr registry = full_registry();
    void *plugin = dlopen(PLUGIN, RTLD_NOW);
    int heard = 0;
    const cvc::listener outlasting = start(plugin, registry.get()).on_change([&](int waves) { heard = waves; });
    shadow_size.set(300);
    assert_int_equal(heard, 300);

    dlclose(plugin);
    assert_null(dlopen(PLUGIN, RTLD_NOW | RTLD_NOLOAD));
    assert_null(cvc_find(registry.get(), "plugin.Waves"));
    assert_int_equal(shadow_size.set(400), CVC_OK);
    assert_int_equal(size_heard_by_early_listener, 400);

    plugin = dlopen(PLUGIN, RTLD_NOW);
    assert_int_equal(start(plugin, registry.get()).get(), 300);
    registry.reset();
    dlclose(plugin);
}

#ifdef __cpp_exceptions
static void an_exception_ends_in_the_log(void ** /*state*/)
{
    const cvc::registry_ptr registry = full_registry();
    int later_calls = 0;
    const cvc::listener thrower = max_fps.on_change([](float) { throw std::runtime_error("no display"); });
    const cvc::listener later = max_fps.on_change([&](float) { later_calls++; });
    const cvc::listener sink = cvc::on_flush(registry.get(), [] { throw 1; });
    for (int round = 0; round <= CVC_MAX_CALLBACK_DEPTH; round++) {
        logged.clear();
        assert_int_equal(max_fps.set(1), CVC_OK);
        assert_int_equal(cvc_flush(registry.get()), CVC_OK);
        assert_string_equal(logged.c_str(), "t.MaxFPS: no display\nA sink: an exception of an unknown type\n");
    }
    assert_int_equal(later_calls, CVC_MAX_CALLBACK_DEPTH + 1);
}
#endif

int main()
{
    const CMUnitTest tests[] = {
        cmocka_unit_test(defaults_hold_before_any_registry),
        cmocka_unit_test(variables_follow_the_registry),
        cmocka_unit_test(a_menu_gets_limits_and_saved_text),
        cmocka_unit_test(a_listener_sees_all_of_a_change),
        cmocka_unit_test(the_render_copy_waits_for_its_update),
        cmocka_unit_test(listeners_end_with_their_owner),
        cmocka_unit_test(everything_outlives_its_registry),
        cmocka_unit_test(a_name_that_c_registered_is_shared_or_clashes),
        cmocka_unit_test(each_allocation_may_fail),
        cmocka_unit_test(a_plugin_unloads_and_loads_again),
#ifdef __cpp_exceptions
        cmocka_unit_test(an_exception_ends_in_the_log),
#endif
    };
    const int failures = cmocka_run_group_tests(tests, nullptr, nullptr);

    /* This one goes before the variables, which early.cc then reads. */
    static const cvc::registry_ptr last_registry = full_registry();
    shadow_size.set(777);
    return failures;
}
