#include "gfb_registers.h"

#include "gfb_register.h"

static uint64_t page_mask(uint32_t address_bits) {
    return gfb_low_bits(address_bits) & ~gfb_low_bits(GFB_PAGE_SHIFT);
}

static uint32_t writable_bits(const struct gfb_config *config, uint32_t offset) {
    switch (offset) {
    case GFB_REG_RING_LO:
        return (uint32_t)page_mask(config->axi_address_bits);
    case GFB_REG_RING_HI:
        return (uint32_t)(page_mask(config->axi_address_bits) >> 32);
    case GFB_REG_SIZE:
        return GFB_SIZE_OVERFLOW_INTR_MASK | GFB_SIZE_ENABLE_MASK;
    case GFB_REG_PAGE_FAULT_CTRL:
        return GFB_PAGE_FAULT_CTRL_PREFETCH_FILTER_MASK;
    case GFB_REG_CANCEL_PAGE_LO:
        return (uint32_t)page_mask(config->address_bits);
    case GFB_REG_CANCEL_PAGE_HI:
    case GFB_REG_STREAM_BASE_HI:
        return (uint32_t)(page_mask(config->address_bits) >> 32);
    case GFB_REG_CANCEL_TARGET:
        return GFB_IN_FIELD(gfb_low_bits(config->context_bits), CANCEL_TARGET_CONTEXT) |
               GFB_IN_FIELD(gfb_low_bits(gfb_index_bits(config->ports)), CANCEL_TARGET_PORT) |
               GFB_CANCEL_TARGET_ACCESSES_MASK;
    case GFB_REG_DEFER_CTRL:
        return GFB_DEFER_CTRL_MODE_MASK | GFB_DEFER_CTRL_INSPECT_MASK |
               GFB_DEFER_CTRL_DEPENDENCES_MASK | GFB_DEFER_CTRL_ADAPTIVE_MASK;
    case GFB_REG_DEFER_SETTLE:
    case GFB_REG_DEFER_CEILING:
        return (uint32_t)gfb_low_bits(config->timer_bits);
    case GFB_REG_DEFER_FILL:
        return (uint32_t)gfb_low_bits(config->ring_bits);
    case GFB_REG_MERGE_CTRL:
        return GFB_MERGE_CTRL_FILTER_MASK | GFB_MERGE_CTRL_RANGES_MASK;
    case GFB_REG_HINT_CTRL:
        return GFB_HINT_CTRL_ENABLE_MASK | GFB_HINT_CTRL_BONUS_MASK | GFB_HINT_CTRL_CREDIT_MASK |
               GFB_HINT_CTRL_LEAST_WAVE_MASK | GFB_HINT_CTRL_TOLL_MASK;
    case GFB_REG_STREAM_BASE_LO:
        return (uint32_t)page_mask(config->address_bits) & GFB_STREAM_BASE_LO_ADDRESS_MASK;
    case GFB_REG_STREAM_SHAPE:
        return UINT32_MAX;
    case GFB_REG_STREAM_LOAD:
        return config->streams - 1;
    default:
        return 0;
    }
}

static uint32_t ring_flags(const struct gfb_status *status) {
    return GFB_IN_FIELD(status->bus_error, GET_BUS_ERROR) |
           GFB_IN_FIELD(status->corrupted, GET_GETPTR_CORRUPTED) |
           GFB_IN_FIELD(status->overflow, GET_OVERFLOW);
}

uint32_t gfb_registers_read(const struct gfb_registers *registers, const struct gfb_config *config,
                            const struct gfb_status *status, uint32_t offset) {
    switch (offset) {
    case GFB_REG_ID:
        return GFB_ID_MAGIC_RESET;
    case GFB_REG_VERSION:
        return GFB_IN_FIELD(GFB_VERSION_MAJOR_RESET, VERSION_MAJOR) |
               GFB_IN_FIELD(GFB_VERSION_MINOR_RESET, VERSION_MINOR);
    case GFB_REG_CAPS_GPU:
        return GFB_IN_FIELD(config->sms, CAPS_GPU_SMS) |
               GFB_IN_FIELD(config->slots, CAPS_GPU_SLOTS) |
               GFB_IN_FIELD(config->warps, CAPS_GPU_WARPS) |
               GFB_IN_FIELD(config->ports, CAPS_GPU_PORTS);
    case GFB_REG_CAPS_TABLES:
        return GFB_IN_FIELD(config->map_entries, CAPS_TABLES_MAP_ENTRIES) |
               GFB_IN_FIELD(config->streams, CAPS_TABLES_STREAMS);
    case GFB_REG_CAPS_WIDTHS:
        return GFB_IN_FIELD(config->ring_bits, CAPS_WIDTHS_RING_BITS) |
               GFB_IN_FIELD(config->timer_bits, CAPS_WIDTHS_TIMER_BITS) |
               GFB_IN_FIELD(config->counter_bits, CAPS_WIDTHS_COUNTER_BITS);
    case GFB_REG_GET:
        return status->get | ring_flags(status);
    case GFB_REG_PUT:
        return status->put | ring_flags(status) | GFB_IN_FIELD(status->hold, PUT_HOLD);
    case GFB_REG_SIZE:
        return registers->entries | gfb_register(registers, offset);
    case GFB_REG_FAULT_STATUS:
        return GFB_IN_FIELD(status->occupied, FAULT_STATUS_PENDING) |
               GFB_IN_FIELD(status->bus_error, FAULT_STATUS_ERROR) |
               GFB_IN_FIELD(status->overflow, FAULT_STATUS_OVERFLOW) |
               GFB_IN_FIELD(status->corrupted, FAULT_STATUS_GETPTR_CORRUPTED) |
               GFB_IN_FIELD(status->busy, FAULT_STATUS_BUSY);
    case GFB_REG_INTR_PENDING:
        return status->pending;
    case GFB_REG_INTR_ENABLE_SET:
    case GFB_REG_INTR_ENABLE_CLEAR:
        return status->enabled;
    case GFB_REG_DEFER_BOUND:
        return status->defer_bound;
    case GFB_REG_STREAM_LOAD:
        return gfb_register(registers, offset) |
               GFB_IN_FIELD(status->load_pending, STREAM_LOAD_BUSY);
    default:
        return offset / 4 < GFB_SETTING_WORDS ? gfb_register(registers, offset) : status->count;
    }
}

void gfb_registers_reset(struct gfb_registers *registers) {
    *registers = (struct gfb_registers){
        .settings[GFB_REG_PAGE_FAULT_CTRL / 4] = GFB_PAGE_FAULT_CTRL_PREFETCH_FILTER_RESET,
    };
}

static uint32_t written_entries(uint32_t old, const struct gfb_config *config,
                                const struct gfb_write *write) {
    const uint32_t most = config->ring_bits == 20 ? GFB_SIZE_ENTRIES_MASK : 1U << config->ring_bits;
    const uint32_t asked = GFB_FIELD_OF(gfb_overwrite(old, write), SIZE_ENTRIES);
    return (write->data & GFB_SIZE_SET_DEFAULT_MASK) || asked > most ? most : asked;
}

void gfb_registers_step(struct gfb_registers *registers, const struct gfb_config *config,
                        const struct gfb_write *write) {
    const uint32_t action = GFB_FIELD_OF(gfb_ones_written(write, GFB_REG_COMMAND), COMMAND_ACTION);
    registers->action = action <= GFB_ACTION_CANCEL_VA ? (uint8_t)action : GFB_ACTION_NONE;
    if (!write->valid || write->offset / 4 >= GFB_SETTING_WORDS)
        return;

    const bool locked = gfb_ring_enabled(registers);
    if (locked && (write->offset == GFB_REG_RING_LO || write->offset == GFB_REG_RING_HI))
        return;
    if (!locked && write->offset == GFB_REG_SIZE)
        registers->entries = written_entries(registers->entries, config, write);
    gfb_register_step(&registers->settings[write->offset / 4], writable_bits(config, write->offset),
                      write);
}

void gfb_registers_drive(const struct gfb_registers *registers, struct gfb_outputs *outputs) {
    const uint32_t target = gfb_register(registers, GFB_REG_CANCEL_TARGET);
    const uint64_t address = (uint64_t)gfb_register(registers, GFB_REG_CANCEL_PAGE_HI) << 32 |
                             gfb_register(registers, GFB_REG_CANCEL_PAGE_LO);
    outputs->command_action = registers->action;
    outputs->command_accesses = (uint8_t)GFB_FIELD_OF(target, CANCEL_TARGET_ACCESSES);
    outputs->command_port = (uint8_t)GFB_FIELD_OF(target, CANCEL_TARGET_PORT);
    outputs->command_context = GFB_FIELD_OF(target, CANCEL_TARGET_CONTEXT);
    outputs->command_page = address >> GFB_PAGE_SHIFT;
}
