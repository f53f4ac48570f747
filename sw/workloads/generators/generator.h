// Workloads made from a few settings rather than recorded.
#ifndef GFB_WORKLOADS_GENERATORS_GENERATOR_H
#define GFB_WORKLOADS_GENERATORS_GENERATOR_H

#include "workloads/contents.h"

// `text` is "NAME[,key=value...]".
bool generator_open(struct workload *workload, const char *text, const struct progress *progress,
                    GError **error);
void generator_destroy(struct generator *generator);

struct open_block *generator_block(const struct generator *generator, size_t step, uint64_t number);

#endif
