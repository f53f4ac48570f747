// A stable sort by key of more records than fit in memory: sorted runs on disk, then one merge.
#ifndef GFB_WORKLOADS_TRACE_SORTER_H
#define GFB_WORKLOADS_TRACE_SORTER_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

struct sorted_record {
    uint64_t key, bytes;
    uint8_t data[];
};

struct sorter;

// It holds about `run_bytes` of records in memory.
struct sorter *sorter_create(size_t run_bytes);
void sorter_destroy(struct sorter *sorter);

// `bytes` is a multiple of 8.
bool sorter_add(struct sorter *sorter, uint64_t key, const void *data, size_t bytes,
                GError **error);
bool sorter_finish(struct sorter *sorter, GError **error);

// NULL after the last.
const struct sorted_record *sorter_next(struct sorter *sorter);

#endif
