#include "workloads/trace/rows.h"

#include "workloads/contents.h"
#include "workloads/trace/scan.h"

#include <inttypes.h>
#include <string.h>

// Ends the field that starts at `text`, and returns the start of the next or NULL.
static char *cut_field(char *text) {
    bool quoted = false;
    for (; *text; text++) {
        if (*text == '"') {
            quoted = !quoted;
            *text = ' ';
        } else if (!quoted && strchr(",;\t", *text)) {
            *text = '\0';
            return text + 1;
        }
    }
    return NULL;
}

static void read_row(struct lines *lines, char *text, row_handler *handle, void *context) {
    g_autoptr(GPtrArray) fields = g_ptr_array_new();
    guint filled = 0;
    while (text) {
        char *next = cut_field(text);
        g_ptr_array_add(fields, g_strstrip(text));
        filled = *text ? fields->len : filled;
        text = next;
    }
    g_ptr_array_insert(fields, (gint)filled, NULL);
    char **row = (char **)fields->pdata;
    if (filled > 0 && row[0][0] != '#')
        handle(context, lines, row);
}

bool rows_read(const char *path, row_handler *handle, void *context, GError **error) {
    struct lines lines;
    lines_open(&lines, path, NULL);
    while (lines_next(&lines)) {
        // Some spreadsheets end a row with a carriage return alone.
        g_auto(GStrv) rows = g_strsplit(lines.text, "\r", -1);
        for (char **row = rows; *row && !lines.failure; row++) {
            lines.number += row != rows;
            read_row(&lines, *row, handle, context);
        }
    }
    return lines_close(&lines, error);
}

bool row_number(struct lines *lines, const char *field, const char *what, uint64_t *value) {
    const char *cursor = field;
    return (scan_decimal(&cursor, value) && *cursor == '\0') || lines_expected(lines, what, field);
}

bool row_range(struct lines *lines, const char *address_field, const char *bytes_field,
               struct host_event *event) {
    const char *cursor = address_field;
    if (!scan_address(&cursor, &event->address) || *cursor)
        return lines_expected(lines, "an address that starts with 0x", address_field);
    if (!row_number(lines, bytes_field, "a number of bytes in plain digits", &event->bytes))
        return false;
    if (event->bytes > MAX_ALLOCATED_BYTES)
        return lines_fail(lines, "%" PRIu64 " bytes is above the limit of 1 TiB", event->bytes);
    return event->address <= ADDRESS_LIMIT - event->bytes ||
           lines_fail(lines, "the address is wider than 57 bits");
}
