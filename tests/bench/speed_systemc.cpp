#include "speed.h"

#include "backends/systemc_pins.h"
#include "gfb_configs.h"

#include <Vgfb_systemc.h>

static constexpr gfb_config rtx3070 = GFB_CONFIG_RTX3070;

backend *rtl_systemc_open(const gfb_config *config, GError **error) {
    // Verilator would otherwise use the context of the last model made, which is gone.
    static VerilatedContext context;
    context.threads(1);
    Verilated::threadContextp(&context);
    return platform_open(PinPlatform<rtx3070, Vgfb_systemc>::make, *config, error);
}
