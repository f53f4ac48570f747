// The built-in driver, with the one mistake that the environment variable MISTAKE names. Each is
// made by changing a call on its way to the platform.
#include "driver/gfb_plugin.h"

#include <stdlib.h>
#include <string.h>

static const struct gfb_simulator *simulator;
static const struct gfb_platform *real;
static struct gfb_platform altered;
static bool started;

static bool makes(const char *mistake) {
    const char *chosen = getenv("MISTAKE");
    return chosen && strcmp(chosen, mistake) == 0;
}

static bool is_dropped(uint32_t offset, uint32_t value) {
    if (offset == GFB_REG_COMMAND)
        return makes("no_replay") || (makes("no_cancel") && value != 1);
    if (offset == GFB_REG_INTR_ENABLE_SET)
        return started && makes("no_enable");
    return offset == GFB_REG_SIZE && (value & GFB_SIZE_ENABLE_MASK) && makes("ring_off");
}

static uint32_t spoiled_get(uint32_t value) {
    if (makes("overflow_left"))
        return value & ~GFB_GET_OVERFLOW_MASK;
    if (makes("bus_error_left"))
        return value & ~GFB_GET_BUS_ERROR_MASK;
    return makes("get_beyond_put") ? (real->read_register(real->host, GFB_REG_PUT) + 1) : value;
}

static void write_register(void *host, uint32_t offset, uint32_t value) {
    if (offset == GFB_REG_GET)
        value = spoiled_get(value);
    if (offset == GFB_REG_COMMAND && value != 1 && makes("cancels_globally"))
        value = 4;
    if (offset == GFB_REG_SIZE && makes("ring_too_large"))
        value |= GFB_SIZE_SET_DEFAULT_MASK;
    if (!is_dropped(offset, value))
        real->write_register(host, makes("wrong_offset") ? offset + 0x100 : offset, value);
}

static bool entry_valid(void *host, uint32_t index) {
    return makes("valid_unchecked") ||
           real->entry_valid(host, makes("wrong_entry") ? real->ring_entries : index);
}

static void clear_valid(void *host, uint32_t index) {
    if (!makes("valid_uncleared"))
        real->clear_valid(host, index);
}

static void begin_batch(void *host) {
    if (!makes("no_begin"))
        real->begin_batch(host);
}

static void end_batch(void *host) {
    if (!makes("no_end"))
        real->end_batch(host);
}

static bool find_allocation(void *host, uint32_t context, uint64_t page,
                            struct gfb_allocation *allocation) {
    bool found = real->find_allocation(host, context, page, allocation);
    if (makes("ignores_protection"))
        allocation->advice.protection = GFB_READ_WRITE;
    return found;
}

static uint64_t free_pages(void *host) {
    return makes("ignores_room") ? UINT64_MAX : real->free_pages(host);
}

static void move_pages(void *host, struct gfb_region region, const struct gfb_page_mask *pages) {
    region.context += makes("wrong_context");
    region.first_page += makes("unaligned_region");
    if (!makes("moves_nothing"))
        real->move_pages(host, region, pages);
    if (makes("moves_twice"))
        real->move_pages(host, region, pages);
    if (makes("evicts_arriving"))
        real->evict(host, region);
}

static const char *start(void *state, const struct gfb_simulator *given) {
    simulator = given;
    real = given->platform;
    altered = *real;
    altered.write_register = write_register;
    altered.entry_valid = entry_valid;
    altered.clear_valid = clear_valid;
    altered.begin_batch = begin_batch;
    altered.end_batch = end_batch;
    altered.find_allocation = find_allocation;
    altered.free_pages = free_pages;
    altered.move_pages = move_pages;
    enum gfb_result result = gfb_driver_start(state, &altered, given->settings);
    started = true;
    if (makes("injects_nonsense"))
        given->inject(given->host, &(struct gfb_injection){.access = 7});
    return result == GFB_OK ? NULL : gfb_result_text(result);
}

static const char *interrupt(void *state) {
    if (makes("gives_up"))
        return "it has had enough";
    if (makes("slow"))
        simulator->spend_ns(simulator->host, 1000000);
    if (makes("never_returns"))
        for (;;)
            real->now_ns(real->host);
    if (!makes("forgets_entries"))
        return gfb_built_in_plugin.interrupt(state);
    real->write_register(real->host, GFB_REG_INTR_PENDING, GFB_INTR_PENDING_RING_MASK);
    return NULL;
}

static const char *recover(void *state) {
    if (!makes("no_replay_after_reset"))
        return gfb_built_in_plugin.recover(state);
    return gfb_driver_start(state, &altered, simulator->settings) == GFB_OK ? NULL : "no block";
}

const struct gfb_plugin gfb_plugin = {
    .version = GFB_PLATFORM_VERSION,
    .state_bytes = sizeof(struct gfb_driver),
    .start = start,
    .interrupt = interrupt,
    .recover = recover,
};
