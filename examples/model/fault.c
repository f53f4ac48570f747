// Enables the ring of a C model, sends it one fault, and decodes the packet that it writes.
#include <gfb_configs.h>
#include <gfb_model.h>
#include <gfb_parser.h>
#include <gfb_regs.h>

#include <inttypes.h>
#include <stdio.h>

static struct gfb_inputs in = {
    .rst_n = true, .clk_en = true, .s_axil_bready = true, .s_axil_wstrb = 0xF};

static void write_register(struct gfb_model *model, uint8_t offset, uint32_t value) {
    in.s_axil_awaddr = offset;
    in.s_axil_wdata = value;
    in.s_axil_awvalid = in.s_axil_wvalid = true;
    while (!gfb_model_outputs(model)->s_axil_bvalid)
        gfb_model_step(model, &in);
    in.s_axil_awvalid = in.s_axil_wvalid = false;
    gfb_model_step(model, &in);
}

int main(void) {
    const struct gfb_config config = GFB_CONFIG_RTX3070;
    struct gfb_model *model = gfb_model_create(&config);
    if (!model)
        return 1;
    const struct gfb_outputs *out = gfb_model_outputs(model);
    write_register(model, GFB_REG_SIZE, GFB_SIZE_ENABLE_MASK | GFB_SIZE_SET_DEFAULT_MASK);

    in.fault[0] = (struct gfb_fault_pins){.page = 0x1234, .access = GFB_ACCESS_WRITE};
    in.fault_valid[0] = 1;
    while (!out->m_axi_wvalid) {
        const uint64_t taken = out->fault_ready[0];
        gfb_model_step(model, &in);
        in.fault_valid[0] &= ~taken;
    }

    // On this 256-bit bus one beat is the whole packet.
    printf("fault at 0x%" PRIx64 "\n", gfb_packet_parse(out->m_axi_wdata).address);
    gfb_model_destroy(model);
    return 0;
}
