#include "verdict_oracle.h"

static uint32_t register_count(uint16_t operand) {
    static const uint32_t counts[] = {0, 1, 2, 4};
    return counts[operand >> 8];
}

static bool overlap(uint16_t left, uint16_t right, uint32_t tracked) {
    for (uint32_t i = 0; i < register_count(left); i++)
        for (uint32_t j = 0; j < register_count(right); j++)
            if ((left + i) % tracked == (right + j) % tracked)
                return true;
    return false;
}

// V1 and V4.
static bool blocks(const struct oracle_warp *warp, const struct oracle_instruction *instruction,
                   uint32_t tracked) {
    for (size_t fault = 0; fault < warp->fault_count; fault++)
        for (size_t i = 0; i < GFB_OPERANDS; i++)
            if (overlap(warp->destinations[fault], instruction->operands[i], tracked))
                return true;
    return instruction->class == GFB_CLASS_BARRIER;
}

// V6.
static bool ends_window(const struct oracle_instruction *instruction) {
    return instruction->class == GFB_CLASS_BRANCH || instruction->class == GFB_CLASS_EXIT;
}

// V2 and V8.
static bool cannot_issue(const struct oracle_warp *warp) {
    return !warp->live || warp->at_barrier || warp->fault_count == MOST_FAULTS;
}

// V3, V5 and V7: the first instruction that blocks or accesses memory decides.
static enum verdict read_ahead(const struct oracle_warp *warp, size_t length, uint32_t tracked) {
    for (size_t i = 0; i < length; i++) {
        if (blocks(warp, &warp->future[i], tracked))
            return VERDICT_BLOCKED;
        if (warp->future[i].class == GFB_CLASS_ACCESS && warp->lanes)
            return VERDICT_COMING;
    }
    return VERDICT_OPEN;
}

size_t oracle_window_length(const struct oracle_warp *warp) {
    size_t length = 0;
    while (length < WINDOW_LENGTH && length < warp->future_length)
        if (ends_window(&warp->future[length++]))
            break;
    return length;
}

enum verdict oracle_verdict(const struct oracle_warp *warp, uint32_t tracked_registers,
                            bool dependences) {
    if (cannot_issue(warp))
        return VERDICT_BLOCKED;
    if (!warp->fault_count)
        return VERDICT_OPEN;
    return dependences ? read_ahead(warp, oracle_window_length(warp), tracked_registers)
                       : VERDICT_BLOCKED;
}

bool oracle_reaches_access(const struct oracle_warp *warp) {
    return !cannot_issue(warp) &&
           read_ahead(warp, warp->future_length, REGISTERS) == VERDICT_COMING;
}
