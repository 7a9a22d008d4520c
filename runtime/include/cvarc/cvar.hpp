/* Typed variables and listeners for C++17 and later, with or without exceptions:
 *
 *     CVC_VAR(int, shadow_size, "r.Shadow", 1024, "The side of a shadow map.", CVC_FLAG_SCALABILITY, 64, 8192);
 *
 * The rules of cvar.h on threads and failure hold here, and its calls can be mixed with these. Registries, variables
 * and listeners may be made and destroyed in any order, but not in the log hook or the render hook.
 * A module is one executable or one shared library. Load and unload those that use this header on the game thread. */
#ifndef CVC_CVAR_HPP
#define CVC_CVAR_HPP

#ifndef CVC_CVAR_H /* The runtime in two files has it in cvarc.h. */
#include "cvar.h"
#endif

#include <algorithm>
#include <exception>
#include <limits>
#include <memory>
#include <new>
#include <string>
#include <type_traits>
#include <utility>

#if defined(__cpp_constinit)
#define CVC_CONSTINIT constinit
#elif defined(__clang__)
#define CVC_CONSTINIT __attribute__((require_constant_initialization))
#elif defined(__GNUC__) && __GNUC__ >= 10
#define CVC_CONSTINIT __constinit
#else
#define CVC_CONSTINIT
#endif

/* Gives each module a copy of its own, as Windows does anyway. */
#if defined(__GNUC__) && !defined(_WIN32)
#define CVC_PER_MODULE __attribute__((visibility("hidden")))
#else
#define CVC_PER_MODULE
#endif

/* CVC_VAR(type, identifier, name, default [, help [, flags [, min, max]]]) defines a cvc::var<type>. The arguments
 * must be constants. `static` or `inline` may stand in front. The variable is complete before any code runs and has no
 * destructor; a second object enters it in its module's list, and takes it out again. */
#define CVC_VAR(type, identifier, ...)                                                                                 \
    CVC_CONSTINIT ::cvc::var<type> identifier(__VA_ARGS__);                                                            \
    static ::cvc::detail::entry cvc_entry_of_##identifier(::cvc::detail::this_module, identifier)

namespace cvc
{
namespace detail
{

/* Membership of a list that needs no memory. The list is a pointer to its first member. */
template <typename Member> struct list_links {
    Member *next = nullptr;
    Member **link = nullptr;

    void join(Member *&first, Member *self) noexcept
    {
        next = std::exchange(first, self);
        link = &first;
        if (next != nullptr)
            next->links.link = &next;
    }

    void leave() noexcept
    {
        if (link == nullptr)
            return;
        if (next != nullptr)
            next->links.link = link;
        *std::exchange(link, nullptr) = next;
    }
};

/* A listener's function. It is on the heap, so that its owner can move, and can go while it runs. */
struct subscriber {
    const char *subject = "A sink";
    list_links<subscriber> links; /* In its variable's list, which outlasts any one registry. */
    cvc_mirror life{};            /* Has the registry while that holds the subscription. */
    cvc_var *var = nullptr;       /* NULL for a sink. */
    cvc_subscription id = 0;
    unsigned owners = 1; /* The listener, and each call that is running. */

    virtual ~subscriber() = default;
    virtual void run(cvc_registry *registry) noexcept = 0;

    cvc_status subscribe(cvc_registry *registry, cvc_var *handle) noexcept
    {
        var = handle;
        cvc_status status = cvc_add_mirror(registry, nullptr, &life);
        if (status == CVC_OK && var != nullptr)
            status = cvc_add_listener(registry, var, on_change, this, &id);
        else if (status == CVC_OK)
            status = cvc_add_sink(registry, on_flush, this, &id);
        if (status != CVC_OK)
            cvc_remove_mirror(&life);
        return status;
    }

    void unsubscribe() noexcept
    {
        if (life.registry != nullptr && var != nullptr)
            cvc_remove_listener(life.registry, var, id);
        else if (life.registry != nullptr)
            cvc_remove_sink(life.registry, id);
        cvc_remove_mirror(&life);
    }

    void release() noexcept
    {
        if (--owners == 0)
            delete this;
    }

    static void on_flush(cvc_registry *registry, void *user) noexcept
    {
        auto *self = static_cast<subscriber *>(user);
        self->owners++;
        self->run(registry);
        self->release();
    }

    static void on_change(cvc_registry *registry, cvc_var * /*changed*/, void *user) noexcept
    {
        on_flush(registry, user);
    }
};

template <typename Function> struct subscriber_with final : subscriber {
    Function function;

    explicit subscriber_with(Function &&given) : function(std::move(given))
    {
    }

    void run([[maybe_unused]] cvc_registry *registry) noexcept override
    {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
        try {
            function();
        } catch (const std::exception &error) {
            cvc_write_log(registry, CVC_LOG_WARNING, subject, error.what());
        } catch (...) {
            cvc_write_log(registry, CVC_LOG_WARNING, subject, "an exception of an unknown type");
        }
#else
        function();
#endif
    }
};

struct end_subscription {
    void operator()(subscriber *ended) const noexcept
    {
        ended->unsubscribe();
        ended->links.leave();
        ended->release();
    }
};

using subscription = std::unique_ptr<subscriber, end_subscription>;

/* Empty without memory. */
template <typename Function> subscription make_subscription(Function function)
{
    return subscription(new (std::nothrow) subscriber_with<Function>(std::move(function)));
}

/* All of a variable that does not depend on its type. */
struct declaration {
    cvc_mirror mirror;
    const char *name, *help, *default_text;
    double default_number, min, max;
    cvc_type type;
    uint32_t flags;
    subscriber *listeners = nullptr;
    unsigned entries = 0;        /* An inline variable has one for each file that includes it. */
    bool has_registered = false; /* Rather than found its name registered by other code. */

    cvc_status find_or_register(cvc_registry *registry, cvc_var **handle) noexcept
    {
        *handle = cvc_find(registry, name);
        has_registered = *handle == nullptr;
        if (!has_registered) {
            cvc_var_info found;
            cvc_describe(*handle, &found);
            return found.type == type ? CVC_OK : CVC_ERR_CLASH;
        }
        cvc_var_desc desc{};
        desc.name = name;
        desc.type = type;
        desc.flags = flags;
        desc.default_number = default_number;
        desc.default_text = default_text;
        desc.help = help;
        desc.min = min;
        desc.max = max;
        return cvc_register(registry, &desc, handle);
    }

    /* Logs a failure too, since static initialisation has nobody to return it to. */
    cvc_status attach(cvc_registry *registry) noexcept
    {
        if (mirror.registry == registry)
            return CVC_OK;
        detach();
        cvc_var *handle = nullptr;
        cvc_status status = find_or_register(registry, &handle);
        if (status == CVC_OK)
            status = cvc_add_mirror(registry, handle, &mirror);
        for (subscriber *each = listeners; each != nullptr && status == CVC_OK; each = each->links.next)
            status = each->subscribe(registry, handle);
        if (status != CVC_OK) {
            detach();
            cvc_write_log(registry, CVC_LOG_WARNING, name, cvc_status_text(status));
        }
        return status;
    }

    void detach() noexcept
    {
        cvc_registry *registry = mirror.registry;
        cvc_var *handle = mirror.var;
        if (registry == nullptr)
            return;
        for (subscriber *each = listeners; each != nullptr; each = each->links.next)
            each->unsubscribe();
        const bool is_declared_elsewhere = cvc_remove_mirror(&mirror);
        if (has_registered && !is_declared_elsewhere)
            cvc_unregister(registry, handle);
    }

    /* At the end, so that listeners run in the order added, whenever the variable registers. */
    void add_listener(subscriber *added) noexcept
    {
        subscriber **end = &listeners;
        while (*end != nullptr)
            end = &(*end)->links.next;
        added->subject = name;
        added->links.join(*end, added);
    }
};

struct entry;

struct module_list {
    cvc_mirror life; /* Has the registry that this module's variables belong to. */
    entry *first;
};

CVC_PER_MODULE inline module_list this_module{};

struct entry {
    declaration &declared;
    list_links<entry> links;

    template <typename Variable> entry(module_list &list, Variable &variable) noexcept : declared(variable.declared)
    {
        declared.entries++;
        links.join(list.first, this);
        if (list.life.registry != nullptr)
            declared.attach(list.life.registry);
    }

    entry(const entry &) = delete;
    entry &operator=(const entry &) = delete;

    /* The variable's memory may go with its module, while listeners elsewhere stay. */
    ~entry()
    {
        links.leave();
        if (--declared.entries > 0)
            return;
        declared.detach();
        while (declared.listeners != nullptr)
            declared.listeners->links.leave();
    }
};

template <typename Value> constexpr cvc_type type_of() noexcept
{
    if constexpr (std::is_same_v<Value, bool>)
        return CVC_TYPE_BOOL;
    if constexpr (std::is_same_v<Value, int> || std::is_same_v<Value, int32_t>)
        return CVC_TYPE_INT;
    if constexpr (std::is_same_v<Value, float>)
        return CVC_TYPE_FLOAT;
    return std::is_same_v<Value, const char *> ? CVC_TYPE_STRING : CVC_TYPE_UNKNOWN;
}

template <typename Value>
constexpr declaration declare(const char *name, Value initial, const char *help, uint32_t flags, double min,
                              double max) noexcept
{
    declaration declared{{}, name, help, nullptr, 0, min, max, type_of<Value>(), flags};
    if constexpr (type_of<Value>() == CVC_TYPE_STRING) {
        declared.default_text = initial != nullptr ? initial : "";
    } else {
        declared.default_number = static_cast<double>(initial);
        declared.mirror.game.as_int = std::is_integral_v<Value> ? static_cast<int32_t>(initial) : 0;
        declared.mirror.game.as_float = static_cast<float>(initial);
        declared.mirror.game.as_bool = declared.mirror.game.as_int != 0 ? 1 : 0;
    }
    return declared;
}

struct destroy_registry {
    void operator()(cvc_registry *registry) const noexcept
    {
        cvc_destroy(registry);
    }
};

} // namespace detail

/* ---- Listeners ---- */

/* Keeps a function subscribed until it is destroyed, assigned to or reset, which that function may do itself.
 * An exception that leaves the function goes to the log as a warning, and no further. */
class [[nodiscard]] listener
{
  public:
    listener() = default;

    explicit listener(detail::subscription made) noexcept : held(std::move(made))
    {
    }

    /* False if it is empty, as it is when subscribing failed. */
    explicit operator bool() const noexcept
    {
        return held != nullptr;
    }

    void reset() noexcept
    {
        held.reset();
    }

  private:
    detail::subscription held;
};

/* Calls `function()` as a sink: in cvc_flush, once for any number of changes. */
template <typename Function> listener on_flush(cvc_registry *registry, Function function)
{
    detail::subscription made = detail::make_subscription(std::move(function));
    if (made && made->subscribe(registry, nullptr) != CVC_OK)
        made.reset();
    return listener(std::move(made));
}

/* ---- Variables ---- */

/* Define one with CVC_VAR. Other files may declare it `extern cvc::var<int> shadow_size;`. */
template <typename Value> class var
{
    static constexpr cvc_type TYPE = detail::type_of<Value>();
    static_assert(TYPE != CVC_TYPE_UNKNOWN, "a variable is a bool, an int, a float or a const char *");

  public:
    constexpr var(const char *name, Value initial, const char *help = nullptr, uint32_t flags = 0, double min = 0,
                  double max = 0) noexcept
        : declared(detail::declare(name, initial, help, flags, min, max))
    {
    }

    var(const var &) = delete;
    var &operator=(const var &) = delete;

    /* A number is one load, from any thread at any time: the default at first, and the last value once the registry
     * has gone. Text is for the game thread, lasts until the next write, and is the default without a registry. */
    [[nodiscard]] Value get() const noexcept
    {
        const cvc_number &number = declared.mirror.game;
        if constexpr (TYPE == CVC_TYPE_STRING) {
            return handle() != nullptr ? cvc_get_string(handle()) : declared.default_text;
        } else if constexpr (TYPE == CVC_TYPE_FLOAT) {
            float value;
            CVC_LOAD(float, &number.as_float, &value);
            return value;
        } else if constexpr (TYPE == CVC_TYPE_INT) {
            int32_t value;
            CVC_LOAD(int32_t, &number.as_int, &value);
            return value;
        } else {
            uint32_t value;
            CVC_LOAD(uint32_t, &number.as_bool, &value);
            return value != 0;
        }
    }

    /* The render copy, read through the handle: not while the variable registers or its registry goes. */
    [[nodiscard]] Value render() const noexcept
    {
        if (handle() == nullptr)
            return get();
        if constexpr (TYPE == CVC_TYPE_STRING)
            return cvc_render_string(handle());
        else if constexpr (TYPE == CVC_TYPE_FLOAT)
            return cvc_render_float(handle());
        else if constexpr (TYPE == CVC_TYPE_INT)
            return cvc_render_int(handle());
        else
            return cvc_render_bool(handle());
    }

    /* As cvc_set_int and its kin, and as cvc_unset. Both fail with CVC_ERR_NOT_FOUND while it is in no registry. */
    cvc_status set(Value value, cvc_set_by set_by = CVC_BY_CODE) noexcept
    {
        if (handle() == nullptr)
            return CVC_ERR_NOT_FOUND;
        if constexpr (TYPE == CVC_TYPE_STRING)
            return cvc_set_text(declared.mirror.registry, handle(), value, set_by, 0);
        else if constexpr (TYPE == CVC_TYPE_FLOAT)
            return cvc_set_float(declared.mirror.registry, handle(), value, set_by, 0);
        else
            return cvc_set_int(declared.mirror.registry, handle(), value, set_by, 0);
    }

    cvc_status unset(cvc_set_by set_by = CVC_BY_CODE) noexcept
    {
        return handle() != nullptr ? cvc_unset(declared.mirror.registry, handle(), set_by, 0) : CVC_ERR_NOT_FOUND;
    }

    /* Calls `function(value)` when a callback would run. It may be added before the variable is in a registry. */
    template <typename Function> listener on_change(Function function)
    {
        detail::subscription made =
            detail::make_subscription([this, call = std::move(function)]() mutable { call(get()); });
        if (made && handle() != nullptr && made->subscribe(declared.mirror.registry, handle()) != CVC_OK)
            made.reset();
        if (made)
            declared.add_listener(made.get());
        return listener(std::move(made));
    }

    /* For a menu: the ends of what a number's range and the limits in force allow. */
    [[nodiscard]] Value lowest() const noexcept
    {
        return (std::min)(allowed_end(CVC_LIMIT_MIN, std::numeric_limits<Value>::lowest()), highest());
    }

    [[nodiscard]] Value highest() const noexcept
    {
        return allowed_end(CVC_LIMIT_MAX, (std::numeric_limits<Value>::max)());
    }

    /* For a menu: a stronger tag than the player's holds the value. */
    [[nodiscard]] bool is_locked() const noexcept
    {
        return describe().is_locked;
    }

    [[nodiscard]] const char *name() const noexcept
    {
        return declared.name;
    }

    /* For the calls of cvar.h. NULL while it is in no registry. */
    [[nodiscard]] cvc_var *handle() const noexcept
    {
        return declared.mirror.var;
    }

  private:
    friend struct detail::entry;
    detail::declaration declared;

    [[nodiscard]] cvc_var_info describe() const noexcept
    {
        cvc_var_info info{};
        if (handle() != nullptr)
            cvc_describe(handle(), &info);
        return info;
    }

    [[nodiscard]] Value allowed_end(cvc_limit_kind kind, Value unlimited) const noexcept
    {
        static_assert(TYPE == CVC_TYPE_INT || TYPE == CVC_TYPE_FLOAT, "only an int or a float has a range");
        cvc_limit limit{};
        limit.value = static_cast<double>(unlimited);
        if (handle() != nullptr)
            cvc_get_limit(declared.mirror.registry, handle(), kind, &limit);
        const cvc_var_info info = describe();
        return static_cast<Value>(info.has_range ? std::clamp(limit.value, info.min, info.max) : limit.value);
    }
};

/* ---- Registries ---- */

/* Takes the calling module's variables out of their registry. Unloading the module does that too. */
CVC_PER_MODULE inline void unregister_all() noexcept
{
    for (detail::entry *each = detail::this_module.first; each != nullptr; each = each->links.next)
        each->declared.detach();
    cvc_remove_mirror(&detail::this_module.life);
}

/* Puts the calling module's variables into `registry`, and also those that are initialised later. They leave any other.
 * Returns the first failure, which the log names; the other variables are still registered. */
CVC_PER_MODULE inline cvc_status register_all(cvc_registry *registry) noexcept
{
    /* The registry must let go of the module's memory before that is unloaded. */
    static const std::unique_ptr<cvc_mirror, bool (*)(cvc_mirror *)> until_unloaded(&detail::this_module.life,
                                                                                    cvc_remove_mirror);
    cvc_remove_mirror(&detail::this_module.life);
    cvc_status first_failure = cvc_add_mirror(registry, nullptr, &detail::this_module.life);
    for (detail::entry *each = detail::this_module.first; each != nullptr; each = each->links.next) {
        const cvc_status status = each->declared.attach(registry);
        if (first_failure == CVC_OK)
            first_failure = status;
    }
    return first_failure;
}

using registry_ptr = std::unique_ptr<cvc_registry, detail::destroy_registry>;

/* Empty if cvc_create fails. */
inline registry_ptr create(const cvc_desc &desc = {}) noexcept
{
    cvc_registry *made = nullptr;
    cvc_create(&desc, &made);
    return registry_ptr(made);
}

/* cvc_save_settings into a string, which is left alone if the call fails. */
inline cvc_status save_settings(const cvc_registry *registry, std::string &text)
{
    std::string saved;
    size_t length = 0;
    cvc_status status = cvc_save_settings(registry, nullptr, 0, &length);
    if (status == CVC_ERR_TOO_SMALL) {
        saved.resize(length);
        status = cvc_save_settings(registry, saved.data(), length + 1, &length);
    }
    if (status >= CVC_OK)
        text = std::move(saved);
    return status;
}

} // namespace cvc

#endif
