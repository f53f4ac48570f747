// What a parser accepts is also simulated, if it is small: the run may be refused, but must not
// stall.
#include "targets.h"

#include "cli/setup.h"

static bool set_up(struct setup *setup, const char *policy, GError **error) {
    static char *small_gpu[] = {"sms=2", "l2_kib=64", NULL};
    const struct options options = {.gpu = "rtx3070",
                                    .host = "fast",
                                    .block = "rtx3070",
                                    .backend = "model",
                                    .assignments = small_gpu};
    return setup_load(setup, &options, error) && setup_finish(setup, policy, error);
}

static bool simulates(const struct setup *setup, struct workload *workload) {
    struct simulation_result result;
    GError *error = NULL;
    const bool ran = setup_simulate(setup, workload, 0, NULL, &result, &error);
    if (error && error->domain == REPORT_ERROR)
        g_error("%s", error->message);
    return fuzz_outcome(ran, &error);
}

void fuzz_simulate(struct workload *workload) {
    static struct setup setup;
    if (!setup.label)
        g_assert_true(set_up(&setup, "full", NULL));
    simulates(&setup, workload);
}

// The text of --policy, whose keys are those of --set and of the GPU, host and block files.
bool fuzz_settings(const uint8_t *bytes, size_t size) {
    static struct workload *workload;
    if (!workload)
        workload = workload_open("gen:stream,size=8KiB", NULL, NULL);
    g_autofree char *policy = g_strndup((const char *)bytes, size);
    struct setup setup;
    GError *error = NULL;
    return fuzz_outcome(set_up(&setup, policy, &error), &error) && simulates(&setup, workload);
}
