// A simulation's result as one flat JSON object, and the ways to print such records.
#ifndef GFB_CLI_RECORD_H
#define GFB_CLI_RECORD_H

#include "cli/options.h"
#include "sim/simulation.h"

#include <jansson.h>

json_t *record_new(const struct options *options, const char *workload, const char *policy,
                   const struct simulation_result *result);

// A JSON string, even if `text` is not valid UTF-8.
json_t *record_string(const char *text);

void record_append_text(json_t *record, GString *output);
void record_append_json(const json_t *value, GString *output);

// A header and a row for each of an array of records, which all have the same keys.
void record_append_csv(const json_t *records, GString *output);

#endif
