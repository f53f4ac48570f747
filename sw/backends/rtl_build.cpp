// Compiled once for each Verilator build. build.mk writes the header that names its class
// (RTL_TOP), its descriptor (RTL_BUILD), its name and its parameters.
#include "backends/rtl.h"
#include "rtl_build_config.h"

#include <memory>
#include <verilated_vcd_c.h>

namespace {

struct Instance {
    VerilatedContext context;
    std::unique_ptr<RTL_TOP> top;
#if VM_TRACE
    VerilatedVcdC trace{};
#endif

    void set_clock(bool level) {
        top->clk_i = level;
        top->eval();
#if VM_TRACE
        if (trace.isOpen())
            trace.dump(context.time());
        context.timeInc(1);
#endif
    }
};

void *create(int seed, [[maybe_unused]] const char *trace_path, uint8_t *ports[GFB_PIN_COUNT]) {
    constexpr int random_values = 2;
    auto *instance = new Instance;
    instance->context.threads(1);
    instance->context.randReset(random_values);
    instance->context.randSeed(seed);
    instance->top = std::make_unique<RTL_TOP>(&instance->context);
#if VM_TRACE
    if (trace_path) {
        instance->context.traceEverOn(true);
        instance->top->trace(&instance->trace, G_MAXINT);
        instance->trace.open(trace_path);
    }
#endif
#define PORT(port, ...) ports[GFB_PIN_##port] = reinterpret_cast<uint8_t *>(&instance->top->port);
    GFB_ALL_PINS(PORT)
    return instance;
}

void clock_once(void *top) {
    static_cast<Instance *>(top)->set_clock(false);
    static_cast<Instance *>(top)->set_clock(true);
}

void destroy(void *top) {
    auto *instance = static_cast<Instance *>(top);
    // The model's scopes leave through the calling thread's context, which may be another's.
    Verilated::threadContextp(&instance->context);
    instance->top->final();
    delete instance;
}

} // namespace

#define PARAMETER(name, least, greatest) RTL_PARAMETER_##name,
extern "C" const rtl_build RTL_BUILD = {
    RTL_NAME, {GFB_PARAMETERS(PARAMETER)}, create, clock_once, destroy};
