// Rows of fields, as in a kernel list or host-events.csv, however an editor or a spreadsheet
// has saved them.
#ifndef GFB_WORKLOADS_TRACE_ROWS_H
#define GFB_WORKLOADS_TRACE_ROWS_H

#include "workloads/trace/lines.h"

// `fields` has no padding, quotes or empty fields at its end, and at least one field.
// It returns false after lines_fail(), which ends the reading.
typedef bool row_handler(void *context, struct lines *lines, char **fields);

// Passes each row that is neither empty nor a comment to `handle`.
bool rows_read(const char *path, row_handler *handle, void *context, GError **error);

// Reads the address and the size of a copy or an allocation.
bool row_range(struct lines *lines, const char *address_field, const char *bytes_field,
               struct host_event *event);

bool row_address(struct lines *lines, const char *field, uint64_t *address);

// Reads a whole number in decimal; `what` names it in the message.
bool row_number(struct lines *lines, const char *field, const char *what, uint64_t *value);

#endif
