/* A shared library with a variable of its own, one that its host has too, and a listener. */
#include <cvarc/cvar.hpp>

static CVC_VAR(int, waves, "plugin.Waves", 3);
static CVC_VAR(int, shadow_size, "r.Shadow.MaxResolution", 1);

static const cvc::listener follower = shadow_size.on_change([](int size) { waves.set(size); });

extern "C" cvc::var<int> *start_plugin(cvc_registry *registry)
{
    return cvc::register_all(registry) == CVC_OK ? &waves : nullptr;
}
