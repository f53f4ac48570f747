// Finds the files of a trace, given its folder, its kernel list or one kernel file.
#ifndef GFB_WORKLOADS_TRACE_KERNEL_LIST_H
#define GFB_WORKLOADS_TRACE_KERNEL_LIST_H

#include "workloads/contents.h"

struct kernel_list {
    struct workload *workload; // for warnings
    char *folder;
    GPtrArray *paths;  // of the kernel files, in launch order
    GArray *copies;    // of struct copy
    char *events_path; // NULL if there is no host-events.csv
};

// The list must be cleared even after a failure.
bool kernel_list_read(struct kernel_list *list, struct workload *workload, const char *name,
                      GError **error);
void kernel_list_clear(struct kernel_list *list);

#endif
