// Entering a state beside switching profiles, with every variable of the blob's schema registered.
#include "race.h"

#include <cvarc/cvar.h>

#include <cstdlib>
#include <fstream>
#include <iterator>

namespace
{

void require(cvc_status status)
{
    if (status != CVC_OK) {
        std::fprintf(stderr, "bench: %s\n", cvc_status_text(status));
        std::exit(1);
    }
}

void register_schema(cvc_registry *registry, const cvc_blob &blob)
{
    cvc_schema_entry entry;
    for (uint32_t i = 0; cvc_blob_schema(&blob, i, &entry) == CVC_OK; i++) {
        cvc_var_desc desc = {};
        desc.name = entry.name;
        desc.type = entry.type;
        desc.flags = entry.flags;
        require(cvc_register(registry, &desc, nullptr));
    }
}

// So that the state Level has something to lower.
void raise_limited_group(cvc_registry *registry)
{
    cvc_group_state group;
    cvc_limit limit;
    require(cvc_enter_state(registry, "Level"));
    uint32_t index = 0;
    do
        require(cvc_get_group(registry, index++, &group));
    while (cvc_get_limit(registry, group.var, CVC_LIMIT_MAX, &limit) != CVC_OK);
    require(cvc_leave_state(registry, "Level"));
    require(cvc_set_level(registry, group.name, 2));
}

} // namespace

void race_states(const char *blob_path)
{
    std::ifstream file(blob_path, std::ios::binary);
    const std::vector<char> bytes{std::istreambuf_iterator<char>(file), {}};
    cvc_blob blob;
    cvc_blob_info info;
    cvc_profile_info other;
    cvc_registry *registry = nullptr;
    require(cvc_blob_open(&blob, bytes.data(), bytes.size()));
    cvc_blob_describe(&blob, &info);
    require(cvc_blob_profile(&blob, info.profile_count / 2, &other));
    require(cvc_create(nullptr, &registry));
    register_schema(registry, blob);
    require(cvc_load_blob(registry, &blob, nullptr, CVC_BUCKET_DEFAULT));
    raise_limited_group(registry);

    // Each is timed there and back, often enough for the clock not to matter.
    constexpr size_t trips = 20;
    auto in_and_out = [registry](const char *state) {
        return [registry, state] {
            for (size_t trip = 0; trip < trips; trip++) {
                require(cvc_enter_state(registry, state));
                require(cvc_leave_state(registry, state));
            }
        };
    };
    auto switch_profiles = [registry, &other] {
        for (size_t trip = 0; trip < trips; trip++) {
            require(cvc_override_profile(registry, other.name));
            require(cvc_restore_profile(registry));
        }
    };
    race({{"values", in_and_out("Values")}, {"level", in_and_out("Level")}, {"switch", switch_profiles}}, 51,
         2 * trips);
    cvc_destroy(registry);
}
