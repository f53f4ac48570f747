#include "sim/host/board.h"

enum {
    REGISTER_TIMEOUT_CYCLES = 10000,
    ALL_STROBES = 0xF
};

struct board *board_create(struct backend *backend, const struct gfb_config *config,
                           uint32_t ring_entries, uint32_t bus_cycles) {
    struct board *board = g_new0(struct board, 1);
    board->backend = backend;
    board->pins.rst_n = true;
    board->pins.clk_en = true;
    board->pins.s_axil_bready = true;
    board->pins.s_axil_rready = true;
    board->pins.s_axil_wstrb = ALL_STROBES;
    ring_memory_init(&board->ring, ring_entries, config->axi_data_bits, bus_cycles);
    return board;
}

void board_destroy(struct board *board) {
    ring_memory_clear(&board->ring);
    g_free(board);
}

static uint64_t block_next(struct board *board) {
    if (!board->block_next_known) {
        uint64_t idle = board->backend->idle_cycles(board->backend);
        board->block_next = board->block_now + MIN(idle, UINT64_MAX - board->block_now);
        board->block_next_known = true;
    }
    return board->block_next;
}

// The device lowers its pins in the cycle after it last raised one.
static void ask_device(struct board *board) {
    board->device_next =
        board->device_active ? board->now : board->device.next_cycle(board->device.context);
}

// The next cycle in which the ring's bus is in use or a command is shown.
static uint64_t next_transfer(const struct board *board) {
    const struct gfb_outputs *block = board->backend->outputs;
    if (block->m_axi_awvalid || block->m_axi_wvalid || block->command_action)
        return board->now;
    return ring_memory_next_cycle(&board->ring);
}

static void clock_block(struct board *board) {
    struct backend *backend = board->backend;
    if (board->block_now < board->now)
        backend->skip(backend, board->now - board->block_now);
    ring_memory_cycle(&board->ring, board->now, backend->outputs, &board->pins);
    backend->step(backend, &board->pins);
    board->block_now = board->now + 1;
    board->block_next_known = false;
}

static void run_cycle(struct board *board, bool accessing_register) {
    const struct gfb_outputs *block = board->backend->outputs;
    bool device_runs = board->device_next <= board->now || block->command_action;
    if (device_runs)
        board->device_active = board->device.cycle(board->device.context, board->now, block);
    if (accessing_register || board->device_active || next_transfer(board) <= board->now ||
        block_next(board) <= board->now)
        clock_block(board);
    board->now++;
    if (device_runs)
        ask_device(board);
}

// Runs the next cycle in which something happens, if there is one before `until`.
static void advance(struct board *board, uint64_t until) {
    if (board->device_next > board->now) {
        uint64_t next = next_transfer(board);
        next = MIN(next, board->device_next);
        if (next > board->now) {
            uint64_t block = block_next(board);
            board->now = MIN(until, MIN(next, block));
        }
    }
    if (board->now < until)
        run_cycle(board, false);
}

void board_run(struct board *board, uint64_t until) {
    if (board->remote) {
        board->remote->run(board->remote, MAX(until, board->now) - board->now);
        board->now = MAX(until, board->now);
        return;
    }
    ask_device(board);
    while (board->now < until)
        advance(board, until);
}

void board_wait(struct board *board, uint64_t until) {
    ask_device(board);
    while (board->now < until && !board->backend->outputs->irq && !board->attention &&
           !board->alarm)
        advance(board, until);
}

// Runs cycles until the request on the pins has been answered.
static uint32_t transact(struct board *board) {
    struct gfb_inputs *pins = &board->pins;
    ask_device(board);
    for (uint32_t waited = 0; waited < REGISTER_TIMEOUT_CYCLES && !board->bus_failed; waited++) {
        const struct gfb_outputs before = *board->backend->outputs;
        run_cycle(board, true);
        pins->s_axil_awvalid &= !before.s_axil_awready && pins->rst_n;
        pins->s_axil_wvalid &= !before.s_axil_wready && pins->rst_n;
        pins->s_axil_arvalid &= !before.s_axil_arready && pins->rst_n;
        if (!pins->rst_n)
            return 0;
        if (before.s_axil_bvalid || before.s_axil_rvalid)
            return before.s_axil_rdata;
    }
    board->bus_failed = true;
    return 0;
}

static void log_access(struct board *board, uint32_t offset, uint32_t value, bool is_write) {
    board->log[board->accesses++ % LOGGED_ACCESSES] =
        (struct register_access){board->now, value, (uint8_t)offset, is_write};
}

uint32_t board_read(struct board *board, uint32_t offset) {
    if (board->remote)
        return board->remote->read(board->remote, offset);
    board->pins.s_axil_araddr = (uint8_t)offset;
    board->pins.s_axil_arvalid = true;
    uint32_t value = transact(board);
    log_access(board, offset, value, false);
    return value;
}

void board_write(struct board *board, uint32_t offset, uint32_t value) {
    if (board->remote) {
        board->remote->write(board->remote, offset, value);
        return;
    }
    board->pins.s_axil_awaddr = (uint8_t)offset;
    board->pins.s_axil_wdata = value;
    board->pins.s_axil_awvalid = true;
    board->pins.s_axil_wvalid = true;
    transact(board);
    log_access(board, offset, value, true);
}
