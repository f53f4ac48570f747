// Twin of rtl/gfb_parameter_check.sv.
#include "gfb_wires.h"

#include <stddef.h>

#define TEXT(value) #value
#define NUMBER(value) TEXT(value)

static bool is_power_of_two(uint32_t value) {
    return (value & (value - 1)) == 0;
}

static const char *range_problem(const struct gfb_config *config) {
#define RANGE(name, least, greatest)                                                               \
    {config->name, least, greatest, #name " must be from " NUMBER(least) " to " NUMBER(greatest)},
    const struct {
        uint32_t value, least, greatest;
        const char *problem;
    } ranges[] = {GFB_PARAMETERS(RANGE)};
#undef RANGE
    for (size_t i = 0; i < sizeof ranges / sizeof ranges[0]; i++)
        if (ranges[i].value < ranges[i].least || ranges[i].value > ranges[i].greatest)
            return ranges[i].problem;
    return NULL;
}

const char *gfb_config_problem(const struct gfb_config *config) {
    const char *problem = range_problem(config);
    if (problem)
        return problem;
    if (!is_power_of_two(config->slots))
        return "slots must be 1, 2 or 4";
    if (!is_power_of_two(config->tracked_registers))
        return "tracked_registers must be a power of two";
    if (!is_power_of_two(config->streams))
        return "streams must be a power of two";
    if (!is_power_of_two(config->axi_data_bits))
        return "axi_data_bits must be a power of two";
    if (config->pc_bits < gfb_index_bits(config->streams))
        return "pc_bits must be at least log2(streams)";
    if (config->axi_address_bits < config->ring_bits + 5)
        return "axi_address_bits must be at least ring_bits + 5, to reach every 32-byte entry";
    return NULL;
}
