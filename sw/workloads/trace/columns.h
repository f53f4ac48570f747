// A file of rows under a header that names their columns, in any order.
#ifndef GFB_WORKLOADS_TRACE_COLUMNS_H
#define GFB_WORKLOADS_TRACE_COLUMNS_H

#include "workloads/trace/rows.h"

struct columns {
    const char *const *names; // ends with NULL
    guint required;           // the first so many must be in the header
    // `cells` are in the order of `names`: "" if empty, NULL if the file has no such column.
    bool (*handle)(void *context, struct lines *lines, const char *const *cells);
    void *context;
};

bool columns_read(const char *path, const struct columns *columns, GError **error);

struct choice {
    const char *name; // NULL ends a list
    uint32_t value;
};

// Case does not matter, and ' ' or '-' stands for '_'.
bool cell_choice(struct lines *lines, const char *cell, const struct choice *choices,
                 uint32_t *value);

// Reads a whole number below `limit`; `what` names it in the message.
bool cell_below(struct lines *lines, const char *cell, const char *what, uint32_t limit,
                uint32_t *value);

#endif
