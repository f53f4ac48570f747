// Twin of fpga/rtl/demo_testbed.sv: equal to it in every cycle that the testbed runs.
#ifndef GFB_FPGA_DEMO_TESTBED_H
#define GFB_FPGA_DEMO_TESTBED_H

#include "model/demo_ring.h"
#include "model/demo_traffic.h"

struct testbed {
    struct gfb_config config;
    struct gfb_model *block;
    struct gfb_inputs pins;
    struct traffic traffic;
    struct traffic_memories memories;
    struct traffic_kernel kernel;
    struct demo_ring ring;
    uint32_t cycles;
};

// What READ_SHAPE shows on a board with this block.
uint32_t testbed_shape(const struct gfb_config *config);

// `testbed` is zeroed and `config` is a board's. Fails if memory is short.
bool testbed_init(struct testbed *testbed, const struct gfb_config *config);
void testbed_clear(struct testbed *testbed);

uint32_t testbed_read(const struct testbed *testbed, uint32_t address);
void testbed_write(struct testbed *testbed, uint32_t address, uint32_t value);

#endif
