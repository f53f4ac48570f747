#include "cli/comparison.h"

#include "cli/record.h"
#include "cli/table.h"

#include <inttypes.h>
#include <math.h>

enum statistic {
    MEAN,
    BEST,
    WORST,
    SHARE_OF_FLOOR,
    STATISTIC_COUNT,
};

static const struct {
    const char *title, *key;
} statistic_names[STATISTIC_COUNT] = {
    {"mean", "mean_cut_percent"},
    {"best", "best_cut_percent"},
    {"worst", "worst_cut_percent"},
    {"share of floor", "share_of_floor_percent"},
};

// In percent. The share is NAN unless there is a floor that gains.
struct summary {
    double statistics[STATISTIC_COUNT];
};

static double cut_percent(const struct grid *grid, guint workload, guint setup) {
    double stock_cycles = (double)grid_result(grid, workload, 0)->cycles;
    return 100 * (1 - (double)grid_result(grid, workload, setup)->cycles / stock_cycles);
}

static struct summary *summarize(const struct grid *grid) {
    struct summary *summaries = g_new0(struct summary, grid->setup_count);
    double floor_mean = NAN;
    for (guint setup = 0; setup < grid->setup_count; setup++) {
        double *statistics = summaries[setup].statistics;
        statistics[BEST] = statistics[WORST] = cut_percent(grid, 0, setup);
        for (guint workload = 0; workload < grid->workload_count; workload++) {
            double cut = cut_percent(grid, workload, setup);
            statistics[MEAN] += cut / grid->workload_count;
            statistics[BEST] = MAX(statistics[BEST], cut);
            statistics[WORST] = MIN(statistics[WORST], cut);
        }
        if (grid->setups[setup].simulation.policy == POLICY_FLOOR && isnan(floor_mean))
            floor_mean = statistics[MEAN];
    }
    for (guint setup = 0; setup < grid->setup_count; setup++) {
        double *statistics = summaries[setup].statistics;
        statistics[SHARE_OF_FLOOR] = floor_mean > 0 ? 100 * statistics[MEAN] / floor_mean : NAN;
    }
    return summaries;
}

static void start_row(GPtrArray *table, const char *title, const char *cycles,
                      const char *batches) {
    table_start_row(table);
    table_add_cell(table, "%s", title);
    table_add_cell(table, "%s", cycles);
    table_add_cell(table, "%s", batches);
}

static void append_table(const struct grid *grid, char **labels, const struct summary *summaries,
                         GString *output) {
    g_autoptr(GPtrArray) table = table_new();
    start_row(table, "workload", "stock cycles", "batches");
    for (guint setup = 1; setup < grid->setup_count; setup++)
        table_add_cell(table, "%s", labels[setup]);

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

static json_t *run_records(const struct grid *grid, char **labels, const struct options *options) {
    json_t *records = json_array();
    for (guint workload = 0; workload < grid->workload_count; workload++)
        for (guint setup = 0; setup < grid->setup_count; setup++) {
            json_t *record = record_new(options, grid->workloads[workload], labels[setup],
                                        grid_result(grid, workload, setup));
            json_object_set_new(record, "cut_percent",
                                json_real(cut_percent(grid, workload, setup)));
            json_array_append_new(records, record);
        }
    return records;
}

static json_t *summary_records(const struct grid *grid, char **labels,
                               const struct summary *summaries) {
    json_t *records = json_array();
    for (guint setup = 1; setup < grid->setup_count; setup++) {
        json_t *record = json_pack("{so}", "policy", record_string(labels[setup]));
        for (enum statistic statistic = 0; statistic < STATISTIC_COUNT; statistic++) {
            double value = summaries[setup].statistics[statistic];
            json_object_set_new(record, statistic_names[statistic].key,
                                isnan(value) ? json_null() : json_real(value));
        }
        json_array_append_new(records, record);
    }
    return records;
}

void comparison_append(const struct grid *grid, char **labels, const struct options *options,
                       GString *output) {
    g_autofree struct summary *summaries = summarize(grid);
    if (options->json) {
        json_auto_t *report = json_pack("{soso}", "runs", run_records(grid, labels, options),
                                        "summary", summary_records(grid, labels, summaries));
        record_append_json(report, output);
    } else if (options->csv) {
        json_auto_t *records = run_records(grid, labels, options);
        record_append_csv(records, output);
    } else {
        g_autoptr(GPtrArray) title = table_new();
        table_start_row(title);
        table_add_cell(title, "Cut in simulated cycles against stock, in %%, on %s with host %s",
                       options->gpu, options->host);
        table_start_row(title);
        table_append(title, "l", output);
        append_table(grid, labels, summaries, output);
    }
}
