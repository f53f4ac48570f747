// The optimised Verilator builds that tests/bench/speed.c times the models against.
#ifndef GFB_BENCH_SPEED_H
#define GFB_BENCH_SPEED_H

#include "backends/backend.h"
#include "backends/rtl.h"

G_BEGIN_DECLS

extern const struct rtl_build rtl_build_optimised;

// The RTL as a SystemC module, driven as the systemc back end drives the model.
struct backend *rtl_systemc_open(const struct gfb_config *config, GError **error);

G_END_DECLS

#endif
