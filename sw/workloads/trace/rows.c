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

// A spreadsheet's errors, such as #N/A and #REF!, also start with '#'.
static bool is_comment(const char *field) {
    return *field == '#' && !g_regex_match_simple("^#(N/A|[A-Z/0]+[!?])$", field, 0, 0);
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
    if (filled > 0 && !is_comment(row[0]))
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

// Spreadsheets write 4096 as 4096.0 or 4.096E+03. The second is exact only if it shows every digit.
static char *plain_digits(const char *field) {
    if (!strpbrk(field, ".Ee"))
        return g_strdup(field);
    g_auto(GStrv) parts =
        g_regex_split_simple("^(\\d+)\\.?(\\d*)(?:[Ee]\\+?(\\d+))?$", field, 0, 0);
    if (g_strv_length(parts) < 4)
        return g_strdup(field);
    if (*parts[3] && g_ascii_strtoull(parts[3], NULL, 10) == strlen(parts[2]))
        return g_strconcat(parts[1], parts[2], NULL);
    bool is_whole = !*parts[3] && (g_str_equal(parts[2], "0") || g_str_equal(parts[2], "00"));
    return g_strdup(is_whole ? parts[1] : field);
}

bool row_number(struct lines *lines, const char *field, const char *what, uint64_t *value) {
    g_autofree char *digits = plain_digits(field);
    const char *cursor = digits;
    return (scan_decimal(&cursor, value) && *cursor == '\0') || lines_expected(lines, what, field);
}

bool row_address(struct lines *lines, const char *field, uint64_t *address) {
    const char *cursor = field;
    return (scan_address(&cursor, address) && *cursor == '\0') ||
           lines_expected(lines, "an address that starts with 0x", field);
}

bool row_range(struct lines *lines, const char *address_field, const char *bytes_field,
               struct host_event *event) {
    if (!row_address(lines, address_field, &event->address) ||
        !row_number(lines, bytes_field, "a number of bytes in plain digits", &event->bytes))
        return false;
    if (event->bytes > MAX_ALLOCATED_BYTES)
        return lines_fail(lines, "%" PRIu64 " bytes is above the limit of 1 TiB", event->bytes);
    return event->address <= ADDRESS_LIMIT - event->bytes ||
           lines_fail(lines, "the address is wider than 57 bits");
}
