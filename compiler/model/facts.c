/* The names of device facts, and what their values may be. */
#include "model/facts.h"

#include "base/map.h"
#include "rules/value.h"

name_list known_facts(arena *memory, const cvc_blob *blob)
{
    static const char *const stock[] = {
        "GpuFamily",         "GlVersion",
        "VulkanVersion",     "AndroidVersion",
        "DeviceMake",        "DeviceModel",
        "DeviceBuildNumber", "VulkanAvailable",
        "UsingHoudini",      "SM5Available",
        "Hardware",          "Chipset",
        "HMDSystemName",     "VKQuality",
        "CommandLine",       "GraphicsModule",
        "Profile",           "TotalPhysicalGB",
        "TotalPhysicalMB",   "TotalPhysicalBytes",
        "AddressLimitBytes", "MemoryBucketRoundingAddition",
        "OsVersion",         "CpuCores",
    };
    name_list names = {0};
    map seen = {0};
    for (size_t i = 0;; i++) {
        const char *name = i < COUNT_OF(stock) ? stock[i] : NULL;
        if (!name && (!blob || cvc_blob_fact(blob, (uint32_t)(i - COUNT_OF(stock)), &name) != CVC_OK))
            return names;
        if (map_add(memory, &seen, name))
            PUSH(memory, names, name);
    }
}

const char *plain_fact_name(arena *memory, const char *written)
{
    static const char variable[] = "ConfigRuleVar[";
    written += has_prefix(written, "SRC_") ? strlen("SRC_") : 0;
    if (has_prefix(written, variable) && has_suffix(written, "]"))
        return arena_copy(memory, cvc_slice_at(written + strlen(variable), strlen(written) - strlen(variable) - 1));
    return written;
}

bool is_memory_fact(const char *name)
{
    return has_prefix(name, "TotalPhysical");
}

const cvc_fact *memory_fact_in(const fact_list *facts)
{
    EACH(const cvc_fact, fact, *facts)
        if (is_memory_fact(fact->name) && *fact->text)
            return fact;
    return NULL;
}

bool fact_fits(const char *name, const char *text)
{
    if (!*text || (!is_memory_fact(name) && !same_name(name, "AddressLimitBytes")))
        return true;
    return same_name(name, "TotalPhysicalGB") ? cvc_value_fits(cvc_slice_of(text), CVC_TYPE_FLOAT)
                                              : is_all_digits(text);
}
