// host-events.csv: the allocations, frees and copies that the host makes between kernels.
#ifndef GFB_WORKLOADS_TRACE_HOST_EVENTS_H
#define GFB_WORKLOADS_TRACE_HOST_EVENTS_H

#include "workloads/workload.h"

struct recorded_event {
    uint64_t before_kernel; // a kernel's id
    struct host_event event;
};

// Appends to `events`, in the order of their kernels.
bool host_events_read(const char *path, GArray *events, GError **error);

#endif
