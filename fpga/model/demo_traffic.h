// Twin of fpga/rtl/demo_traffic.sv.
#ifndef GFB_FPGA_DEMO_TRAFFIC_H
#define GFB_FPGA_DEMO_TRAFFIC_H

#include "firmware/machine.h"
#include "gfb_model.h"

enum {
    TRAFFIC_MAX_WARPS = 64,
    TRAFFIC_MAX_GROUPS = 4096,
};

struct traffic_memories {
    uint16_t program[2 * PROGRAM_INSTRUCTIONS];
    uint16_t table[TABLE_ENTRIES_PER_WARP * TRAFFIC_MAX_WARPS];
    uint16_t residency[TRAFFIC_MAX_GROUPS];
};

struct traffic_kernel {
    bool start, one_warp;
    uint32_t blocks, ramp;
};

struct traffic_warp {
    bool occupied, asleep;
    uint32_t waiting; // a bit a register
    uint32_t faults;  // a bit a tag
    uint32_t pc, block;
};

enum traffic_state {
    TRAFFIC_SELECT,
    TRAFFIC_RESTORE,
    TRAFFIC_DECIDE,
    TRAFFIC_FETCH,
    TRAFFIC_DECODE,
    TRAFFIC_CHECK,
    TRAFFIC_ISSUE,
    TRAFFIC_OPERANDS,
    TRAFFIC_ADD,
    TRAFFIC_LOOK_UP,
    TRAFFIC_CAPTURE,
    TRAFFIC_PICK,
    TRAFFIC_REPORT,
    TRAFFIC_SEND,
    TRAFFIC_SAVE,
};

// All zeroes is the state after reset.
struct traffic {
    bool started, launch, done, admit, leave;
    uint32_t launched, running, pause, retries;
    uint64_t live; // a bit a slot

    enum traffic_state state;
    uint32_t slot, cursor, instruction, page;
    bool retry, stale, may_launch, showing, first, issued, faulted;
    bool beat, access_valid, fault_valid;
    struct traffic_warp warp, saved[TRAFFIC_MAX_WARPS];
};

// Sets the block's GPU-side pins for this cycle.
void traffic_drive(const struct traffic *traffic, const struct gfb_config *config,
                   const struct gfb_outputs *block, struct gfb_inputs *pins);

// One enabled edge.
void traffic_step(struct traffic *traffic, const struct gfb_config *config,
                  const struct traffic_memories *memories, const struct traffic_kernel *kernel,
                  const struct gfb_outputs *block);

#endif
