// Accounts for every fault that the block accepts and for every packet that it writes.
#ifndef GFB_TB_FAULT_LEDGER_H
#define GFB_TB_FAULT_LEDGER_H

#include "packet.h"
#include "ring_check.h"

#include <glib.h>

#define FATES(X)                                                                                   \
    X(WRITTEN, "written")                                                                          \
    X(MERGED, "in a range")                                                                        \
    X(FILTERED, "duplicate")                                                                       \
    X(PREFETCH, "prefetch filter")                                                                 \
    X(DISABLED, "ring off")                                                                        \
    X(BUS_ERROR, "bus error")                                                                      \
    X(COMMAND, "replayed")                                                                         \
    X(OVERFLOW, "overflow")

#define FATE(name, text) FATE_##name,
enum fate {
    FATES(FATE) FATE_UNKNOWN,
};
#undef FATE

struct fault_ledger {
    const struct shadow *shadow;
    struct ring_check *ring;
    GQueue open[GFB_MAX_PORTS]; // accepted, and not yet accounted for
    uint64_t open_count;
    uint64_t in_order_from; // in the shadow's progress
    GHashTable *kinds, *pages;
    uint64_t fates[FATE_UNKNOWN]; // these outlive a reset
};

void fault_ledger_init(struct fault_ledger *ledger, const struct shadow *shadow,
                       struct ring_check *ring);
void fault_ledger_reset(struct fault_ledger *ledger);
void fault_ledger_free(struct fault_ledger *ledger);

void fault_ledger_accept(struct fault_ledger *ledger, const struct fault *fault);
// `exposed` says whether the driver will get to see it.
void fault_ledger_packet(struct fault_ledger *ledger, const struct packet *packet, bool exposed);
// Accounts for the faults that have had their time.
void fault_ledger_sweep(struct fault_ledger *ledger);

#endif
