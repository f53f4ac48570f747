// The block with its two buses and the device that feeds it, on one clock. Cycles in which none of
// them has anything to do cost nothing.
#ifndef GFB_SIM_BOARD_H
#define GFB_SIM_BOARD_H

#include "backends/backend.h"
#include "sim/host/ring_memory.h"

// What drives the block's GPU-side pins. The calls mean what gpu_cycle and gpu_next_cycle mean.
struct board_device {
    bool (*cycle)(void *context, uint64_t now, const struct gfb_outputs *block);
    uint64_t (*next_cycle)(void *context);
    void *context;
};

enum {
    LOGGED_ACCESSES = 12
};

struct register_access {
    uint64_t cycle;
    uint32_t value;
    uint8_t offset;
    bool is_write;
};

// A board that is elsewhere, with its own block and device. A register access adds its cycles to
// `now`, and the owner keeps `ring` up to date.
struct board_remote {
    void (*run)(struct board_remote *remote, uint64_t cycles);
    uint32_t (*read)(struct board_remote *remote, uint32_t offset);
    void (*write)(struct board_remote *remote, uint32_t offset, uint32_t value);
};

struct board {
    struct board_remote *remote; // if set, it serves board_run, board_read and board_write
    struct backend *backend;
    struct board_device device;
    struct gfb_inputs pins;
    struct ring_memory ring;

    uint64_t now;         // the next cycle to run
    uint64_t device_next; // the next cycle that the device needs
    bool device_active;   // it had a pin high in its last cycle
    uint64_t block_now;   // the back end is clocked lazily and may be behind `now`
    uint64_t block_next;  // the next edge that it cannot skip, if block_next_known
    bool block_next_known;

    struct register_access log[LOGGED_ACCESSES]; // access n is at n % LOGGED_ACCESSES
    uint64_t accesses;

    bool attention, alarm; // set by the program and by the injector to end board_wait
    bool bus_failed;       // a register access went unanswered; later ones do nothing
};

// `board->device` must be set before any time passes.
struct board *board_create(struct backend *backend, const struct gfb_config *config,
                           uint32_t ring_entries, uint32_t bus_cycles);
void board_destroy(struct board *board);

// Runs the cycles before `until`, if there are any.
void board_run(struct board *board, uint64_t until);

// The same, but stops as soon as the irq pin, `attention` or `alarm` is high.
void board_wait(struct board *board, uint64_t until);

// One AXI4-Lite transaction, which takes a few cycles. A reset loses it, and a read then gives 0.
uint32_t board_read(struct board *board, uint32_t offset);
void board_write(struct board *board, uint32_t offset, uint32_t value);

#endif
