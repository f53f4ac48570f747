#include "workloads/trace/host_events.h"

#include "common/error.h"
#include "workloads/contents.h"
#include "workloads/trace/rows.h"

#include <inttypes.h>

enum column {
    COLUMN_KERNEL,
    COLUMN_EVENT,
    COLUMN_ADDRESS,
    COLUMN_BYTES,
    COLUMN_COUNT,
};

static const char *const COLUMN_NAMES[COLUMN_COUNT] = {"before_kernel", "event", "address",
                                                       "bytes"};

static const struct {
    const char *name;
    enum host_action action;
} ACTIONS[] = {
    {"alloc", HOST_ALLOC},  {"free", HOST_FREE},      {"host_write", HOST_WRITE},
    {"memset", HOST_WRITE}, {"host_read", HOST_READ},
};

struct reading {
    GArray *events;
    bool has_header;
    guint places[COLUMN_COUNT];
    guint width; // of the header
    uint64_t latest_kernel;
    GTree *live; // of struct host_event
    uint64_t live_bytes;
};

// Ranges that overlap compare equal, so a look-up finds any allocation in the way.
static int compare_ranges(gconstpointer first, gconstpointer second, gpointer data G_GNUC_UNUSED) {
    const struct host_event *a = first;
    const struct host_event *b = second;
    return (a->address >= b->address + b->bytes) - (b->address >= a->address + a->bytes);
}

static bool is_named(const char *field, const char *name) {
    g_autofree char *spelling = g_strdelimit(g_ascii_strdown(field, -1), " -", '_');
    return g_str_equal(spelling, name);
}

static bool find_columns(char **fields, guint places[COLUMN_COUNT]) {
    for (int column = 0; column < COLUMN_COUNT; column++) {
        guint place = 0;
        while (fields[place] && !is_named(fields[place], COLUMN_NAMES[column]))
            place++;
        if (!fields[place])
            return false;
        places[column] = place;
    }
    return true;
}

static bool read_action(struct lines *lines, const char *field, enum host_action *action) {
    for (size_t i = 0; i < G_N_ELEMENTS(ACTIONS); i++) {
        if (is_named(field, ACTIONS[i].name)) {
            *action = ACTIONS[i].action;
            return true;
        }
    }
    return lines_expected(lines, "alloc, free, host_write, host_read or memset", field);
}

static bool allocate(struct reading *reading, struct lines *lines, const struct host_event *event) {
    const struct host_event *other = g_tree_lookup(reading->live, event);
    if (other)
        return lines_fail(lines, "the allocation overlaps the live one at 0x%" PRIx64,
                          other->address);
    struct host_event *allocation = g_memdup2(event, sizeof *event);
    g_tree_insert(reading->live, allocation, allocation);
    reading->live_bytes += event->bytes;
    return reading->live_bytes <= MAX_ALLOCATED_BYTES ||
           lines_fail(lines, "the live allocations are above the limit of 1 TiB");
}

static bool release(struct reading *reading, struct lines *lines, struct host_event *event) {
    event->bytes = 1;
    const struct host_event *allocation = g_tree_lookup(reading->live, event);
    if (!allocation || allocation->address != event->address)
        return lines_fail(lines, "no live allocation starts at 0x%" PRIx64, event->address);
    event->bytes = allocation->bytes;
    reading->live_bytes -= allocation->bytes;
    return g_tree_remove(reading->live, event);
}

static bool add_event(struct reading *reading, struct lines *lines, struct recorded_event *row) {
    struct host_event *event = &row->event;
    if (row->before_kernel < reading->latest_kernel)
        return lines_fail(lines, "before_kernel goes back; the rows must be in program order");
    reading->latest_kernel = row->before_kernel;
    bool does_nothing = event->action == HOST_FREE ? event->address == 0 : event->bytes == 0;
    if (does_nothing)
        return true;
    if ((event->action == HOST_ALLOC && !allocate(reading, lines, event)) ||
        (event->action == HOST_FREE && !release(reading, lines, event)))
        return false;
    g_array_append_val(reading->events, *row);
    return true;
}

static bool read_row(void *context, struct lines *lines, char **fields) {
    struct reading *reading = context;
    guint width = g_strv_length(fields);
    if (!reading->has_header) {
        reading->has_header = find_columns(fields, reading->places);
        reading->width = width;
        bool is_title = width < COLUMN_COUNT;
        return reading->has_header || is_title ||
               lines_expected(lines, "the header before_kernel,event,address,bytes", lines->text);
    }
    if (width > reading->width)
        return lines_fail(lines, "the row has more fields than the header");
    const char *cells[COLUMN_COUNT];
    for (int column = 0; column < COLUMN_COUNT; column++)
        cells[column] = reading->places[column] < width ? fields[reading->places[column]] : "";
    struct recorded_event row = {0};
    return row_number(lines, cells[COLUMN_KERNEL], "a kernel id", &row.before_kernel) &&
           read_action(lines, cells[COLUMN_EVENT], &row.event.action) &&
           row_range(lines, cells[COLUMN_ADDRESS], cells[COLUMN_BYTES], &row.event) &&
           add_event(reading, lines, &row);
}

bool host_events_read(const char *path, GArray *events, GError **error) {
    g_autoptr(GTree) live = g_tree_new_full(compare_ranges, NULL, g_free, NULL);
    struct reading reading = {.events = events, .live = live};
    if (!rows_read(path, read_row, &reading, error))
        return false;
    if (!reading.has_header)
        return fail(error, "%s: has no header before_kernel,event,address,bytes", path);
    return events->len > 0 || fail(error, "%s: has no events", path);
}
