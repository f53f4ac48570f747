#include "cli/record.h"

#include "cli/table.h"

#include <string.h>

#define REAL_DIGITS JSON_REAL_PRECISION(6)

json_t *record_string(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

static void set_count(json_t *record, const char *key, uint64_t count) {
    json_object_set_new(record, key, json_integer((json_int_t)count));
}

json_t *record_new(const struct options *options, const char *workload, const char *policy,
                   const struct simulation_result *result) {
    g_autofree char *assignments =
        options->assignments ? g_strjoinv(" ", options->assignments) : g_strdup("");
    json_t *record = json_object();
    json_object_set_new(record, "workload", record_string(workload));
    json_object_set_new(record, "gpu", record_string(options->gpu));
    json_object_set_new(record, "host", record_string(options->host));
    json_object_set_new(record, "block", record_string(options->block));
    json_object_set_new(record, "memory", record_string(options->memory ? options->memory : ""));
    json_object_set_new(record, "set", record_string(assignments));
    json_object_set_new(record, "policy", record_string(policy));
#define COUNT(field) set_count(record, #field, result->field)
    COUNT(cycles);
    COUNT(kernels);
    COUNT(warp_instructions);
    COUNT(faults);
    COUNT(batches);
    COUNT(packets);
    COUNT(hint_packets);
    COUNT(migrated_bytes);
    COUNT(evicted_bytes);
    COUNT(stray_accesses);
    COUNT(held_cycles);
#undef COUNT
    for (enum host_term term = 0; term < TERM_COUNT; term++) {
        g_autofree char *key = g_strdup_printf("host_%s_cycles", host_term_names[term]);
        set_count(record, key, result->host_cycles[term]);
    }
    return record;
}

// The caller frees it.
static char *value_text(const json_t *value) {
    if (json_is_string(value))
        return g_strdup(json_string_value(value));
    return json_dumps(value, JSON_ENCODE_ANY | REAL_DIGITS);
}

void record_append_text(json_t *record, GString *output) {
    g_autoptr(GPtrArray) table = table_new();
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(record, key, value) {
        g_autofree char *text = value_text(value);
        if (*text) {
            table_start_row(table);
            table_add_cell(table, "%s", key);
            table_add_cell(table, "%s", text);
        }
    }
    table_append(table, "l", output);
}

void record_append_json(const json_t *value, GString *output) {
    g_autofree char *text = json_dumps(value, JSON_INDENT(2) | REAL_DIGITS);
    g_string_append_printf(output, "%s\n", text);
}

static void append_csv_cell(const json_t *value, GString *output) {
    g_autofree char *text = value_text(value);
    g_autoptr(GString) cell = g_string_new(text);
    // A spreadsheet would take such text for a formula.
    if (json_is_string(value) && strspn(text, "=+-@\t\r") > 0)
        g_string_prepend_c(cell, '\'');
    g_string_replace(cell, "\"", "\"\"", 0);
    g_string_append_printf(output, strpbrk(text, "\",;\t\r\n") ? "\"%s\"," : "%s,", cell->str);
}

// Each cell is followed by a comma, so the last one becomes the line's end.
static void end_csv_row(GString *output) {
    output->str[output->len - 1] = '\n';
}

void record_append_csv(const json_t *records, GString *output) {
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(json_array_get(records, 0), key, value) {
        g_string_append_printf(output, "%s,", key);
    }
    end_csv_row(output);
    for (size_t index = 0; index < json_array_size(records); index++) {
        json_object_foreach(json_array_get(records, index), key, value) {
            append_csv_cell(value, output);
        }
        end_csv_row(output);
    }
}
