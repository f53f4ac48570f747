// Saves a model while it is holding three faults back, and restores it from the file. Both then
// report the faults as one range, in the same cycle.
#include <gfb_checkpoint.h>
#include <gfb_configs.h>
#include <gfb_regs.h>

#include <stdio.h>

static const char path[] = "holding.checkpoint";
static struct gfb_inputs in = {.rst_n = true, .clk_en = true, .s_axil_bready = true};

static void hold_faults(struct gfb_model *model) {
    static const uint32_t settings[][2] = {
        {GFB_REG_SIZE, GFB_SIZE_ENABLE_MASK | GFB_SIZE_SET_DEFAULT_MASK},
        {GFB_REG_MERGE_CTRL, GFB_MERGE_CTRL_RANGES_MASK},
        {GFB_REG_DEFER_SETTLE, 100},
        {GFB_REG_DEFER_CEILING, 200},
        {GFB_REG_DEFER_CTRL, GFB_DEFER_CTRL_MODE_ALWAYS},
    };
    // A write takes three cycles.
    in.s_axil_wstrb = 0xF;
    for (size_t cycle = 0; cycle < 3 * (sizeof settings / sizeof settings[0]); cycle++) {
        in.s_axil_awaddr = (uint8_t)settings[cycle / 3][0];
        in.s_axil_wdata = settings[cycle / 3][1];
        in.s_axil_awvalid = in.s_axil_wvalid = cycle % 3 < 2;
        gfb_model_step(model, &in);
    }
    for (uint64_t cycle = 0; cycle < 20; cycle++) {
        in.fault_valid[0] = cycle < 3;
        in.fault[0].page = 0x100 + cycle;
        gfb_model_step(model, &in);
    }
}

static int cycles_to_packet(struct gfb_model *model) {
    int cycles = 0;
    for (; !gfb_model_outputs(model)->m_axi_awvalid; cycles++)
        gfb_model_step(model, &in);
    gfb_model_destroy(model);
    return cycles;
}

int main(void) {
    struct gfb_model *model = gfb_model_create(&(struct gfb_config)GFB_CONFIG_SMALLEST);
    struct gfb_model *restored = NULL;
    if (!model)
        return 1;
    hold_faults(model);

    const char *problem = gfb_checkpoint_save_file(model, path);
    if (!problem)
        problem = gfb_checkpoint_restore_file(&restored, path);
    if (problem) {
        (void)fprintf(stderr, "%s: %s\n", path, problem);
        return 1;
    }
    const int cycles = cycles_to_packet(model);
    if (cycles_to_packet(restored) != cycles)
        return 1;
    printf("the restored model agrees: a packet after %d cycles\n", cycles);
    return 0;
}
