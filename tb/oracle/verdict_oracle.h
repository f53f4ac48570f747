// Rules V1 to V8 of docs/theory-of-operation.md, with no clock and no code from the model.
#ifndef GFB_TB_VERDICT_ORACLE_H
#define GFB_TB_VERDICT_ORACLE_H

#include "gfb_pins.h"

#include <stddef.h>

enum {
    WINDOW_LENGTH = 16,
    MOST_FAULTS = 8, // of one warp
    REGISTERS = 256,
};

// In rising order: the verdict on several warps is the highest of theirs.
enum verdict {
    VERDICT_BLOCKED,
    VERDICT_OPEN,
    VERDICT_COMING,
};

struct oracle_instruction {
    uint8_t class;
    uint16_t operands[GFB_OPERANDS];
};

struct oracle_warp {
    bool live, at_barrier;
    uint32_t lanes;
    uint32_t fault_count;
    uint16_t destinations[MOST_FAULTS];      // of the faulted accesses
    const struct oracle_instruction *future; // all that it has yet to issue
    size_t future_length;
};

// How many instructions of the future an SM may show.
size_t oracle_window_length(const struct oracle_warp *warp);

// What the rules say, from the window alone.
enum verdict oracle_verdict(const struct oracle_warp *warp, uint32_t tracked_registers,
                            bool dependences);

// The truth, from the whole future and every register.
bool oracle_reaches_access(const struct oracle_warp *warp);

#endif
