#include "cli/comparison.h"

#include "cli/record.h"
#include "cli/summary.h"
#include "cli/table.h"

#include <inttypes.h>
#include <math.h>

static void start_row(GPtrArray *table, const char *title, const char *cycles,
                      const char *batches) {
    table_start_row(table);
    table_add_cell(table, "%s", title);
    table_add_cell(table, "%s", cycles);
    table_add_cell(table, "%s", batches);
}

static void append_table(const struct grid *grid, const struct summary *summaries,
                         GString *output) {
    g_autoptr(GPtrArray) table = table_new();
    start_row(table, "workload", "stock cycles", "batches");
    for (guint setup = 1; setup < grid->setup_count; setup++)
        table_add_cell(table, "%s", grid->setups[setup].label);

    for (guint workload = 0; workload < grid->workload_count; workload++) {
        const struct simulation_result *stock = grid_result(grid, workload, 0);
        table_start_row(table);
        table_add_cell(table, "%s", grid->workloads[workload]);
        table_add_cell(table, "%" PRIu64, stock->cycles);
        table_add_cell(table, "%" PRIu64, stock->batches);
        for (guint setup = 1; setup < grid->setup_count; setup++)
            table_add_cell(table, "%.1f", cut_percent(grid, workload, setup));
    }

    table_start_row(table);
    for (enum statistic statistic = 0; statistic < STATISTIC_COUNT; statistic++) {
        if (isnan(summaries[0].statistics[statistic]))
            continue;
        start_row(table, statistic_names[statistic].title, "", "");
        for (guint setup = 1; setup < grid->setup_count; setup++)
            table_add_cell(table, "%.1f", summaries[setup].statistics[statistic]);
    }
    table_append(table, "lr", output);
}

static json_t *run_records(const struct grid *grid, const struct options *options) {
    json_t *records = json_array();
    for (guint workload = 0; workload < grid->workload_count; workload++)
        for (guint setup = 0; setup < grid->setup_count; setup++) {
            json_t *record =
                record_new(options, grid->workloads[workload], grid->setups[setup].label,
                           grid_result(grid, workload, setup));
            json_object_set_new(record, "cut_percent",
                                json_real(cut_percent(grid, workload, setup)));
            json_array_append_new(records, record);
        }
    return records;
}

static json_t *summary_records(const struct grid *grid, const struct summary *summaries) {
    json_t *records = json_array();
    for (guint setup = 1; setup < grid->setup_count; setup++) {
        json_t *record = json_pack("{so}", "policy", record_string(grid->setups[setup].label));
        for (enum statistic statistic = 0; statistic < STATISTIC_COUNT; statistic++) {
            double value = summaries[setup].statistics[statistic];
            json_object_set_new(record, statistic_names[statistic].key,
                                isnan(value) ? json_null() : json_real(value));
        }
        json_array_append_new(records, record);
    }
    return records;
}

void comparison_append(const struct grid *grid, const struct options *options, GString *output) {
    g_autofree struct summary *summaries = summarize(grid);
    if (options->json) {
        json_auto_t *report = json_pack("{soso}", "runs", run_records(grid, options), "summary",
                                        summary_records(grid, summaries));
        record_append_json(report, output);
    } else if (options->csv) {
        json_auto_t *records = run_records(grid, options);
        record_append_csv(records, output);
    } else {
        g_autoptr(GPtrArray) title = table_new();
        table_start_row(title);
        table_add_cell(title, "Cut in simulated cycles against stock, in %%, on %s with host %s",
                       options->gpu, options->host);
        table_start_row(title);
        table_append(title, "l", output);
        append_table(grid, summaries, output);
    }
}
