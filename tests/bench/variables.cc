#include "race.h"

#include <cvarc/cvar.h>

#include <absl/flags/flag.h>
#include <absl/flags/reflection.h>
#include <gflags/gflags.h>

#include <cstdlib>
#include <deque>
#include <memory>
#include <random>
#include <string>

namespace
{

constexpr size_t VARIABLES = 5000;
constexpr size_t ROUNDS = 201;
constexpr int WARMING_PASSES = 4;
constexpr size_t READS = 200000;

volatile int32_t plain_global = 1;
volatile uint32_t sink;

void require(bool holds)
{
    if (!holds)
        std::abort();
}

std::vector<std::string> make_names()
{
    const char *const systems[] = {
        "r.Shadow.", "r.Lumen.Reflections.", "fx.", "r.Streaming.", "p.Cloth.", "net.", "r.Mobile.", "a."};
    const char *const settings[] = {"MaxResolution", "Quality", "DistanceScale", "PoolSize", "AllowAsyncUpdate"};
    std::vector<std::string> names;
    for (size_t i = 0; i < VARIABLES; i++)
        names.push_back(std::string(systems[i % std::size(systems)]) + settings[i % std::size(settings)] +
                        std::to_string(i / 40));
    return names;
}

// ABSL_FLAG takes only identifiers, so the flags are made as that macro makes them.
void register_with_peers(const std::vector<std::string> &names)
{
    namespace internal = absl::flags_internal;
    static std::deque<int32_t> values;
    static std::deque<internal::Flag<int32_t>> flags;
    for (const std::string &name : names) {
        flags.emplace_back(
            name.c_str(), __FILE__, internal::FlagHelpArg{internal::FlagHelpMsg(""), internal::FlagHelpKind::kLiteral},
            internal::FlagDefaultArg{internal::FlagDefaultSrc(int32_t{0}), internal::FlagDefaultKind::kOneWord});
        internal::FlagRegistrar<int32_t, true> registrar(flags.back(), __FILE__);
        int32_t *current = &values.emplace_back();
        gflags::FlagRegisterer registerer(name.c_str(), "", __FILE__, current, &values.emplace_back());
    }
}

struct Heap {
    size_t bytes = 0, calls = 0;
};

// Each block starts with its size.
void *counting_allocate(void *user, size_t size)
{
    auto *block = static_cast<std::max_align_t *>(std::malloc(sizeof(std::max_align_t) + size));
    require(block != nullptr);
    *reinterpret_cast<size_t *>(block) = size;
    static_cast<Heap *>(user)->bytes += size;
    static_cast<Heap *>(user)->calls++;
    return block + 1;
}

void counting_release(void *user, void *memory)
{
    if (memory == nullptr)
        return;
    std::max_align_t *block = static_cast<std::max_align_t *>(memory) - 1;
    static_cast<Heap *>(user)->bytes -= *reinterpret_cast<size_t *>(block);
    std::free(block);
}

cvc_registry *make_registry(const std::vector<std::string> &names, const cvc_desc *desc)
{
    cvc_registry *registry = nullptr;
    require(cvc_create(desc, &registry) == CVC_OK);
    for (const std::string &name : names) {
        cvc_var_desc var = {};
        var.name = name.c_str();
        var.type = CVC_TYPE_INT;
        require(cvc_register(registry, &var, nullptr) == CVC_OK);
    }
    return registry;
}

void measure_heap(const std::vector<std::string> &names)
{
    Heap heap;
    cvc_desc desc = {};
    desc.allocator = {counting_allocate, counting_release, &heap};
    cvc_registry *registry = make_registry(names, &desc);
    size_t text = 0;
    for (const std::string &name : names) {
        text += name.size() + 1;
        for (cvc_set_by set_by : {CVC_BY_SCALABILITY, CVC_BY_DEVICE_PROFILE, CVC_BY_CONSOLE})
            require(cvc_set_named(registry, name.c_str(), "1", set_by, 0) == CVC_OK);
    }
    size_t calls = heap.calls;
    for (const std::string &name : names) {
        require(cvc_set_named(registry, name.c_str(), "2", CVC_BY_CONSOLE, 0) == CVC_OK);
        require(cvc_get_int(cvc_find(registry, name.c_str())) == 2);
    }
    std::printf("heap_per_variable\t%zu\nheap_calls\t%zu\n", (heap.bytes - text) / names.size(), heap.calls - calls);
    cvc_destroy(registry);
}

template <typename Read> void read_many(Read read)
{
    uint32_t sum = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < READS; i++)
        sum += static_cast<uint32_t>(read());
    sink = sum;
}

// Untimed passes fill the caches, so that no contestant pays for the one before it. Each pass has a new order,
// because a processor learns the branches of an order that repeats.
template <typename Work> Contestant over_names(const char *label, const std::vector<std::string> &names, Work work)
{
    auto order = std::make_shared<std::vector<const char *>>();
    for (const std::string &name : names)
        order->push_back(name.c_str());
    auto pass = [order, work] {
        for (const char *name : *order)
            require(work(name));
    };
    auto prepare = [order, pass, random = std::minstd_rand(1)]() mutable {
        for (int i = 0; i < WARMING_PASSES; i++) {
            pass();
            std::shuffle(order->begin(), order->end(), random);
        }
    };
    return {label, pass, prepare};
}

} // namespace

void race_variables()
{
    static const std::vector<std::string> names = make_names();
    register_with_peers(names);
    cvc_registry *registry = make_registry(names, nullptr);
    // Copies, as a console would have. The peers keep pointers into `names`.
    const std::vector<std::string> asked(names.begin(), names.end());
    std::vector<std::string> lowered = names;
    for (std::string &name : lowered)
        std::transform(name.begin(), name.end(), name.begin(),
                       [](char c) { return static_cast<char>(std::tolower(c)); });

    const cvc_var *var = cvc_find(registry, names[0].c_str());
    race({{"read", [var] { read_many([var] { return cvc_get_int(var); }); }},
          {"read_global", [] { read_many([] { return plain_global; }); }}},
         ROUNDS, READS);

    auto find = [registry](const char *name) { return cvc_find(registry, name) != nullptr; };
    auto find_absl = [](const char *name) { return absl::FindCommandLineFlag(name) != nullptr; };
    auto set = [registry](const char *name) {
        return cvc_set_named(registry, name, "1024", CVC_BY_CONSOLE, 0) == CVC_OK;
    };
    auto set_absl = [](const char *name) {
        std::string error;
        return absl::FindCommandLineFlag(name)->ParseFrom("1024", &error);
    };
    auto set_gflags = [](const char *name) { return !gflags::SetCommandLineOption(name, "1024").empty(); };

    race({over_names("find", asked, find), over_names("find_other_case", lowered, find),
          over_names("find_absl", asked, find_absl), over_names("set", asked, set),
          over_names("set_absl", asked, set_absl), over_names("set_gflags", asked, set_gflags)},
         ROUNDS, VARIABLES);
    cvc_destroy(registry);
    measure_heap(names);
}
