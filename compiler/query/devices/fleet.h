/* A list of devices, from a CSV whose columns are named after facts, or from Google Play's export. */
#ifndef CVARC_QUERY_FLEET_H
#define CVARC_QUERY_FLEET_H

#include "base/csv.h"
#include "base/files.h"
#include "model/facts.h"

typedef struct device {
    const char *label;
    const char *expected; /* NULL if the list does not say. */
    double weight;        /* How much it counts in a share of devices. 1 unless the list says. */
    place at;
    fact_list facts;
    name_list cells;
    cvc_match match;
} device;

typedef struct fleet {
    name_list columns;
    VECTOR(device) devices;
    bool is_weighted; /* The weights are numbers of installs. */
    double total_weight;
} fleet;

/* Every device starts with the `shared` facts. Columns may also be named after `other_facts`, which the blob's rules do
 * not read. False after reporting why. */
bool read_fleet(session *run, const char *path, const cvc_blob *blob, const name_list *other_facts,
                const fact_list *shared, fleet *out);

void note_if_few_installs(diagnostics *diags, const fleet *list);

/* Some devices of a list. */
typedef struct device_count {
    size_t count;
    double share; /* Of the list's weight, from 0 to 1. */
} device_count;

device_count count_of_device(const fleet *list, const device *item);
void add_devices(device_count *sum, device_count more);

/* For sorting with the largest share first, and among equal shares the most devices. */
int compare_device_counts(device_count one, device_count other);

/* "Gpu Family" and "gpu_family" are GpuFamily. */
const char *letters_of(arena *memory, const char *name);

/* "12.5%" for 0.125. A share that would round to nothing is "under 0.1%". */
const char *share_text(arena *memory, double share);

/* To six places, for a machine format. */
double rounded_share(double share);

#endif
