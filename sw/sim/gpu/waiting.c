// Names the warps that wait for a replay.
#include "sim/gpu/state.h"

#include <inttypes.h>

enum {
    WARPS_NAMED = 8
};

static void describe_warp(struct gpu *gpu, const struct warp *warp, GString *text) {
    static const char *const verbs[] = {
        [DIRECTION_LOAD] = "read",
        [DIRECTION_STORE] = "write",
        [DIRECTION_ATOMIC] = "do an atomic on",
    };
    const struct access *access = warp->faulted;
    const uint64_t address = lane_address(access->entry, (uint32_t)__builtin_ctz(access->waiting));
    uint64_t page = 0;
    translate_address(gpu, access->operation, address, &page);
    g_string_append_printf(text,
                           "\n  SM %u warp %u, thread block %u, instruction %u: to %s 0x%" PRIx64
                           " (page 0x%" PRIx64 ", context %u)",
                           warp->sm->index, warp->slot, warp->block_number, access->operation->pc,
                           verbs[access->operation->direction], address, page, gpu->context);
}

void gpu_describe_waiting(struct gpu *gpu, GString *text) {
    g_autoptr(GString) named = g_string_new(NULL);
    uint32_t count = 0;
    for (const struct sm *sm = gpu->sms; sm < gpu->sms + gpu->config.sms; sm++)
        for (uint64_t rest = sm->faulted; rest; rest &= rest - 1)
            if (count++ < WARPS_NAMED)
                describe_warp(gpu, &sm->warps[__builtin_ctzll(rest)], named);
    g_string_append_printf(text, "\nwarps that wait for a replay: %u%s", count, named->str);
    if (count > WARPS_NAMED)
        g_string_append_printf(text, "\n  and %u more", count - WARPS_NAMED);
}
