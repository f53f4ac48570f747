// speed TRACE...: how many times faster the C and TLM models are than the RTL under Verilator, for
// the rtx3070 block. Times are this process's CPU time. docs/co-simulation.md has the method.
#include "speed.h"

#include "backends/kinds.h"
#include "cli/setup.h"
#include "traffic.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    FRAMES = 2048,
    ROUNDS = 50,
};

typedef struct backend *opener(const struct gfb_config *config, GError **error);

static void require(bool condition, const GError *error) {
    if (!condition)
        g_error("%s", error ? error->message : "a measurement failed, or two back ends disagree");
}

static double seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

static bool verdict(const char *what, double ratio, double target) {
    g_print("%-58s %7.1f times (target %.0f: %s)\n", what, ratio, target,
            ratio >= target ? "met" : "MISSED");
    return ratio >= target;
}

static struct gfb_inputs *record_saturation(const struct gfb_config *config, uint32_t sm_rate) {
    struct gfb_inputs *frames = g_new(struct gfb_inputs, FRAMES);
    g_autofree struct traffic *traffic = traffic_new(config, 1, 1000 * config->ports, sm_rate);
    struct gfb_model *model = gfb_model_create(config);
    for (size_t frame = 0; frame < FRAMES; frame++) {
        frames[frame] = *traffic_next(traffic, gfb_model_outputs(model));
        gfb_model_step(model, &frames[frame]);
    }
    gfb_model_destroy(model);
    return frames;
}

// Each frame is first copied, so that it is in the cache as a simulator's pins would be. The first
// is a reset. Times only the copying if `backend` is NULL.
static double replay(struct backend *backend, const struct gfb_inputs *frames, uint32_t sms) {
    static struct gfb_inputs pins;
    const double start = seconds();
    for (size_t frame = 0; frame < FRAMES; frame++) {
        memcpy(&pins, &frames[frame], offsetof(struct gfb_inputs, sm) + sms * sizeof pins.sm[0]);
        __asm__ volatile("" : : "r"(&pins) : "memory");
        if (backend)
            backend->step(backend, &pins);
    }
    return seconds() - start;
}

static void no_clock(void *top G_GNUC_UNUSED) {}

// Neither side is charged for the copying, nor the RTL for packing the pins into its vectors.
static bool saturate(const char *what, uint32_t sm_rate) {
    const struct gfb_config *config = &rtl_build_optimised.config;
    g_autofree struct gfb_inputs *frames = record_saturation(config, sm_rate);
    struct rtl_build unclocked = rtl_build_optimised;
    unclocked.clock = no_clock;
    enum {
        RTL,
        PACKING,
        MODEL,
        COPYING,
        SUBJECTS
    };
    struct backend *backends[SUBJECTS] = {rtl_backend_of(&rtl_build_optimised),
                                          rtl_backend_of(&unclocked),
                                          model_backend_open(config, NULL), NULL};
    double best[SUBJECTS];
    for (int round = 0; round < ROUNDS; round++)
        for (int subject = 0; subject < SUBJECTS; subject++) {
            const double taken = replay(backends[subject], frames, sm_rate ? config->sms : 0);
            best[subject] = round ? MIN(best[subject], taken) : taken;
        }
    for (int subject = 0; subject < COPYING; subject++)
        backends[subject]->close(backends[subject], NULL);
    return verdict(what, (best[RTL] - best[PACKING]) / (best[MODEL] - best[COPYING]), 4);
}

static struct backend *rtl_optimised_open(const struct gfb_config *config G_GNUC_UNUSED,
                                          GError **error G_GNUC_UNUSED) {
    return rtl_backend_of(&rtl_build_optimised);
}

struct total {
    double seconds;
    uint64_t cycles;
};

// Whole simulations, the GPU's and the host's share included, but not the reading of the traces.
static struct total simulate_all(opener *open, const char *host, char **traces) {
    const struct options options = {.gpu = "rtx3070", .host = host, .block = "rtx3070"};
    GError *error = NULL;
    struct setup setup;
    bool ready = setup_load(&setup, &options, &error) && setup_finish(&setup, "full", &error);
    require(ready, error);
    struct total total = {0};
    for (; *traces; traces++) {
        struct workload *workload = workload_open(*traces, NULL, &error);
        struct backend *backend = workload ? open(&setup.simulation.block, &error) : NULL;
        struct simulation_result result = {0};
        const double start = seconds();
        bool done =
            backend && simulate(workload, &setup.simulation, backend, NULL, &result, &error);
        total.seconds += seconds() - start;
        require(done, error);
        total.cycles += result.cycles;
        backend->close(backend, NULL);
        workload_close(workload);
    }
    return total;
}

// In a process of its own, since each can elaborate only one SystemC design.
static struct total measure(opener *open, const char *host, char **traces) {
    struct total *shared =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    require(shared != MAP_FAILED, NULL);
    if (fork() == 0) {
        *shared = simulate_all(open, host, traces);
        _exit(EXIT_SUCCESS);
    }
    int status = 0;
    require(wait(&status) > 0 && status == 0, NULL);
    const struct total total = *shared;
    munmap(shared, sizeof *shared);
    return total;
}

static bool race(const char *what, opener *model, opener *rtl, const char *host, char **traces) {
    const struct total fast = measure(model, host, traces);
    const struct total slow = measure(rtl, host, traces);
    require(fast.cycles == slow.cycles, NULL);
    g_autofree char *title = g_strdup_printf("%s, traces on host %s", what, host);
    return verdict(title, slow.seconds / fast.seconds, 50);
}

int main(int count, char **arguments) {
    if (count < 2) {
        g_printerr("usage: speed TRACE...\n");
        return EXIT_FAILURE;
    }
    const uint32_t sms = rtl_build_optimised.config.sms;
    bool met = saturate("C model against RTL, every fault port busy", 0);
    // The agent draws its SMs at random, so it takes several draws for each to reach them all.
    met &= saturate("C model against RTL, every fault port and SM busy", 8000 * sms);
    for (const char *const *host = (const char *[]){"linux", "fast", NULL}; *host; host++) {
        met &= race("C model against RTL", model_backend_open, rtl_optimised_open, *host,
                    arguments + 1);
        met &= race("TLM model against RTL in SystemC", tlm_backend_open, rtl_systemc_open, *host,
                    arguments + 1);
    }
    return met ? EXIT_SUCCESS : EXIT_FAILURE;
}
