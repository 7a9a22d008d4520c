/* Sums devices' weights, and writes shares. */
#include "query/devices/shares.h"

double total_weight(const fleet *list)
{
    double total = 0;
    EACH(const device, item, list->devices)
        total += item->weight;
    return total;
}

const char *share_text(arena *memory, double share)
{
    const double least_shown = 0.0005;
    return share > 0 && share < least_shown ? "under 0.1%" : arena_format(memory, "%.1f%%", share * 100);
}

double rounded_share(double share)
{
    const double million = 1e6;
    int32_t half_millionths = (int32_t)(share * 2 * million);
    int32_t millionths = (half_millionths + 1) / 2;
    return millionths / million;
}
