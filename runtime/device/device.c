/* Asks each operating system for its memory, cores, model, maker and version. */
#include "cvarc/device.h"

#include <stdio.h>
#include <string.h>

#if defined(_WIN32)
#include <windows.h>
#elif defined(__APPLE__)
#include <TargetConditionals.h>
#include <sys/sysctl.h>
#elif defined(__ANDROID__)
#include <sys/system_properties.h>
#include <unistd.h>
#elif defined(__linux__)
#include <sys/utsname.h>
#include <unistd.h>
#endif

enum { TEXT_SIZE = sizeof((cvc_device *)0)->texts[0], MEBIBYTE = 1 << 20 };

/* Firmware pads its texts with spaces, and a file ends its text with a line end. */
static void add_fact(cvc_device *device, const char *name, const char *text)
{
    char *kept = device->texts[device->fact_count];
    size_t length = 0;
    while (length < TEXT_SIZE - 1 && text[length])
        length++;
    while (length > 0 && (text[length - 1] == ' ' || text[length - 1] == '\n'))
        length--;
    if (length == 0)
        return;
    memcpy(kept, text, length);
    device->facts[device->fact_count].name = name;
    device->facts[device->fact_count].text = kept;
    device->fact_count++;
}

#if defined(_WIN32) || defined(__APPLE__) || defined(__linux__)
/* 0 stands for unknown. */
static void add_count(cvc_device *device, const char *name, uint64_t count)
{
    char text[TEXT_SIZE];
    snprintf(text, sizeof text, "%lu", (unsigned long)count);
    if (count > 0)
        add_fact(device, name, text);
}
#endif

#if defined(_WIN32)

static void add_firmware_text(cvc_device *device, const char *name, const wchar_t *value)
{
    wchar_t wide[TEXT_SIZE];
    char text[TEXT_SIZE * 3];
    DWORD size = sizeof wide;
    LSTATUS status = RegGetValueW(HKEY_LOCAL_MACHINE, L"HARDWARE\\DESCRIPTION\\System\\BIOS", value, RRF_RT_REG_SZ,
                                  NULL, wide, &size);
    if (status == ERROR_SUCCESS && WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, (int)sizeof text, NULL, NULL) > 0)
        add_fact(device, name, text);
}

/* GetVersionEx tells a program no more than its manifest asks for. */
static void add_windows_version(cvc_device *device)
{
    typedef LONG(WINAPI * version_call)(OSVERSIONINFOW *);
    HMODULE library = GetModuleHandleW(L"ntdll.dll");
    version_call get_version = library ? (version_call)(void (*)(void))GetProcAddress(library, "RtlGetVersion") : NULL;
    OSVERSIONINFOW version;
    char text[TEXT_SIZE];
    memset(&version, 0, sizeof version);
    version.dwOSVersionInfoSize = sizeof version;
    if (!get_version || get_version(&version) != 0)
        return;
    snprintf(text, sizeof text, "%lu.%lu.%lu", version.dwMajorVersion, version.dwMinorVersion, version.dwBuildNumber);
    add_fact(device, "OsVersion", text);
}

static void add_system_facts(cvc_device *device)
{
    MEMORYSTATUSEX memory;
    memory.dwLength = sizeof memory;
    if (GlobalMemoryStatusEx(&memory))
        add_count(device, "TotalPhysicalMB", memory.ullTotalPhys / MEBIBYTE);
    add_count(device, "CpuCores", GetActiveProcessorCount(ALL_PROCESSOR_GROUPS));
    add_firmware_text(device, "DeviceMake", L"SystemManufacturer");
    add_firmware_text(device, "DeviceModel", L"SystemProductName");
    add_windows_version(device);
}

#elif defined(__APPLE__)

static void add_kernel_text(cvc_device *device, const char *name, const char *key)
{
    char text[TEXT_SIZE] = "";
    size_t size = sizeof text - 1;
    if (sysctlbyname(key, text, &size, NULL, 0) == 0)
        add_fact(device, name, text);
}

static void add_system_facts(cvc_device *device)
{
    uint64_t bytes;
    uint32_t cores;
    size_t size = sizeof bytes;
    if (sysctlbyname("hw.memsize", &bytes, &size, NULL, 0) == 0)
        add_count(device, "TotalPhysicalMB", bytes / MEBIBYTE);
    size = sizeof cores;
    if (sysctlbyname("hw.logicalcpu_max", &cores, &size, NULL, 0) == 0)
        add_count(device, "CpuCores", cores);
    add_fact(device, "DeviceMake", "Apple");
    /* On a Mac, hw.machine is the processor's kind; elsewhere, hw.model is a board's code. */
    add_kernel_text(device, "DeviceModel", TARGET_OS_OSX || TARGET_OS_MACCATALYST ? "hw.model" : "hw.machine");
    add_kernel_text(device, "OsVersion", "kern.osproductversion");
}

#elif defined(__linux__)

static void add_sizes(cvc_device *device)
{
    long pages = sysconf(_SC_PHYS_PAGES);
    long page_size = sysconf(_SC_PAGESIZE);
    long cores = sysconf(_SC_NPROCESSORS_CONF); /* A phone takes idle cores offline. */
    if (pages > 0 && page_size > 0)
        add_count(device, "TotalPhysicalMB", (uint64_t)pages * (uint64_t)page_size / MEBIBYTE);
    if (cores > 0)
        add_count(device, "CpuCores", (uint64_t)cores);
}

#if defined(__ANDROID__)

static void add_property(cvc_device *device, const char *name, const char *key)
{
    char text[PROP_VALUE_MAX] = "";
    __system_property_get(key, text);
    add_fact(device, name, text);
}

static void add_system_facts(cvc_device *device)
{
    add_sizes(device);
    add_property(device, "DeviceMake", "ro.product.manufacturer");
    add_property(device, "DeviceModel", "ro.product.model");
    add_property(device, "OsVersion", "ro.build.version.release");
    add_property(device, "AndroidVersion", "ro.build.version.release");
}

#else

/* Whether the file exists. */
static bool add_first_line(cvc_device *device, const char *name, const char *path)
{
    char text[TEXT_SIZE];
    FILE *file = fopen(path, "r");
    if (!file)
        return false;
    if (fgets(text, sizeof text, file))
        add_fact(device, name, text);
    fclose(file);
    return true;
}

static void add_system_facts(cvc_device *device)
{
    struct utsname kernel;
    add_sizes(device);
    add_first_line(device, "DeviceMake", "/sys/class/dmi/id/sys_vendor");
    if (!add_first_line(device, "DeviceModel", "/sys/class/dmi/id/product_name"))
        add_first_line(device, "DeviceModel", "/sys/firmware/devicetree/base/model");
    if (uname(&kernel) == 0)
        add_fact(device, "OsVersion", kernel.release);
}

#endif
#else

/* A browser or a console, where the host knows more than the C library does. */
static void add_system_facts(cvc_device *device)
{
    (void)device;
}

#endif

void cvc_gather_device(cvc_device *device, const char *gpu_name)
{
    memset(device, 0, sizeof *device);
    if (gpu_name)
        add_fact(device, "GpuFamily", gpu_name);
    add_system_facts(device);
}
