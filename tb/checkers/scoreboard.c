#include "scoreboard.h"

enum {
    SWEEP_INTERVAL = 8,
};

static void reset(struct scoreboard *board, const struct gfb_config *config) {
    bus_monitor_reset(&board->monitor, config);
    shadow_reset(&board->shadow, config);
    board->ring = (struct ring_check){0};
    board->interrupt = (struct interrupt_check){0};
    fault_ledger_reset(&board->ledger);
    g_array_set_size(board->packets, 0);
}

void scoreboard_init(struct scoreboard *board, const struct gfb_config *config) {
    board->packets = g_array_new(false, false, sizeof(struct packet));
    fault_ledger_init(&board->ledger, &board->shadow, &board->ring);
    reset(board, config);
}

void scoreboard_free(struct scoreboard *board) {
    fault_ledger_free(&board->ledger);
    g_array_unref(board->packets);
}

static void accept_faults(struct scoreboard *board, const struct gfb_inputs *in,
                          const struct gfb_outputs *out) {
    for (uint32_t word = 0; word < G_N_ELEMENTS(in->fault_valid); word++)
        for (uint64_t left = in->fault_valid[word] & out->fault_ready[word]; left;
             left &= left - 1) {
            uint32_t port = 64 * word + (uint32_t)__builtin_ctzll(left);
            board->interrupt.prefetches_seen |= in->fault[port].access == GFB_ACCESS_PREFETCH;
            fault_ledger_accept(&board->ledger, &(struct fault){in->fault[port], port});
        }
}

void scoreboard_observe(struct scoreboard *board, const struct gfb_inputs *in,
                        const struct gfb_outputs *out) {
    if (!in->rst_n)
        reset(board, board->shadow.config);
    if (!in->rst_n || !in->clk_en)
        return;
    struct bus_events events = bus_monitor_observe(&board->monitor, in, out);
    shadow_observe(&board->shadow, out, &events);
    bool exposed = ring_check_observe(&board->ring, &board->shadow, &events);
    if (events.answered) {
        struct packet packet = packet_decode(events.answered->words);
        fault_ledger_packet(&board->ledger, &packet, exposed);
        if (exposed)
            g_array_append_val(board->packets, packet);
    }
    accept_faults(board, in, out);
    if (board->shadow.now % SWEEP_INTERVAL == 0)
        fault_ledger_sweep(&board->ledger);
    interrupt_check_observe(&board->interrupt, &board->shadow, &board->ring, &events, exposed,
                            out->irq);
}
