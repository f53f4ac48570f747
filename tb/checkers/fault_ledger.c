#include "fault_ledger.h"

#include "objection.h"

#include <inttypes.h>

enum {
    REGION_SHIFT = 9,
};

#define FAULT_FORMAT "page 0x%" PRIx64 ", context %u, access %u, type %u, port %u"
#define FAULT_VALUES(f)                                                                            \
    (f)->pins.page, (f)->pins.context, (f)->pins.access, (f)->pins.type, (f)->port

struct open_fault {
    struct fault fault;
    uint64_t time, progress;
};

// Faults that are equal in every field cannot be told apart, so they share an account.
struct kind {
    struct fault fault;
    uint64_t unwritten; // faults that a packet may yet stand for
    uint64_t unclaimed; // exposed packets that no fault has needed so far
    uint64_t last_exposed;
};

// Keyed by context and page alone.
struct page {
    struct fault key;
    bool faulted[ACCESS_CODES];
    uint64_t last_covered[ACCESS_CODES];
};

static guint hash_fault(gconstpointer key) {
    const struct fault *fault = key;
    const struct gfb_fault_pins *pins = &fault->pins;
    uint32_t rest =
        pins->context << 15 | fault->port << 8 | (uint32_t)pins->type << 3 | pins->access;
    return (guint)((pins->page ^ (uint64_t)rest << 29) * 0x9E3779B97F4A7C15U >> 32);
}

static gboolean equal_faults(gconstpointer left, gconstpointer right) {
    return fault_equal(left, right);
}

// The entry that starts with this key, made if it is new.
static void *entry(GHashTable *table, const struct fault *key, size_t size) {
    struct fault *found = g_hash_table_lookup(table, key);
    if (!found) {
        found = g_malloc0(size);
        *found = *key;
        g_hash_table_add(table, found);
    }
    return found;
}

static struct kind *kind_of(struct fault_ledger *ledger, const struct fault *fault) {
    return entry(ledger->kinds, fault, sizeof(struct kind));
}

static struct page *page_of(struct fault_ledger *ledger, const struct fault *fault,
                            uint32_t pages_on) {
    struct fault key = {
        .pins = {.page = fault->pins.page + pages_on, .context = fault->pins.context}};
    return entry(ledger->pages, &key, sizeof(struct page));
}

void fault_ledger_init(struct fault_ledger *ledger, const struct shadow *shadow,
                       struct ring_check *ring) {
    *ledger = (struct fault_ledger){
        .shadow = shadow,
        .ring = ring,
        .kinds = g_hash_table_new_full(hash_fault, equal_faults, g_free, NULL),
        .pages = g_hash_table_new_full(hash_fault, equal_faults, g_free, NULL)};
}

void fault_ledger_reset(struct fault_ledger *ledger) {
    for (size_t port = 0; port < GFB_MAX_PORTS; port++)
        g_queue_clear_full(&ledger->open[port], g_free);
    ledger->open_count = ledger->in_order_from = 0;
    g_hash_table_remove_all(ledger->kinds);
    g_hash_table_remove_all(ledger->pages);
}

void fault_ledger_free(struct fault_ledger *ledger) {
    fault_ledger_reset(ledger);
    g_hash_table_unref(ledger->kinds);
    g_hash_table_unref(ledger->pages);
}

void fault_ledger_accept(struct fault_ledger *ledger, const struct fault *fault) {
    struct open_fault open = {*fault, ledger->shadow->now, ledger->shadow->progress};
    g_queue_push_tail(&ledger->open[fault->port], g_memdup2(&open, sizeof open));
    ledger->open_count++;
    kind_of(ledger, fault)->unwritten++;
    page_of(ledger, fault, 0)->faulted[fault->pins.access] |= !fault_is_fatal(fault);
}

static bool is_duplicate(const struct fault_ledger *ledger, const struct page *page,
                         uint8_t access) {
    uint64_t forgotten = MAX(ledger->shadow->last_command, ledger->ring->last_disabled);
    for (unsigned other = 0; other < ACCESS_CODES; other++)
        if (access_covers((uint8_t)other, access) && page->last_covered[other] > forgotten)
            return true;
    return false;
}

// Why the block was free to write no packet of the fault's own.
static enum fate excuse(struct fault_ledger *ledger, const struct open_fault *open) {
    const struct shadow *shadow = ledger->shadow;
    uint8_t access = open->fault.pins.access;
    if (!fault_is_fatal(&open->fault)) {
        const struct page *page = page_of(ledger, &open->fault, 0);
        if (shadow_may_merge(shadow) && page->last_covered[access] > open->time)
            return FATE_MERGED;
        if (may_overlap(shadow->last_filter, open->time) && is_duplicate(ledger, page, access))
            return FATE_FILTERED;
    }
    if (access == GFB_ACCESS_PREFETCH && may_overlap(shadow->last_prefetch_filter, open->time))
        return FATE_PREFETCH;
    if (may_overlap(ledger->ring->last_disabled, open->time))
        return FATE_DISABLED;
    if (may_overlap(ledger->ring->last_failed, open->time))
        return FATE_BUS_ERROR;
    if (shadow->last_command >= open->time)
        return FATE_COMMAND;
    return may_overlap(ledger->ring->last_overflowed, open->time) ? FATE_OVERFLOW : FATE_UNKNOWN;
}

// Accounts for a port's oldest fault. Unless it is `due`, it may still be on its way.
static bool close_oldest(struct fault_ledger *ledger, GQueue *queue, bool due) {
    const struct open_fault *open = g_queue_peek_head(queue);
    struct kind *kind = kind_of(ledger, &open->fault);
    enum fate fate = excuse(ledger, open);
    if (kind->unclaimed && kind->last_exposed > open->time) {
        // One that has an excuse leaves the packet to an equal fault that may have none.
        kind->unclaimed -= fate == FATE_UNKNOWN;
        fate = FATE_WRITTEN;
    }
    // An overflow must show in the flag, unless that has been seen or cleared since the fault.
    bool flag_can_tell = fate == FATE_OVERFLOW && ledger->ring->last_overflow_seen < open->time &&
                         !may_overlap(ledger->ring->last_overflow_clear, open->time);
    if (!due && (fate == FATE_UNKNOWN || flag_can_tell))
        return false;
    REQUIRE(fate != FATE_UNKNOWN, "faults: lost, %" PRIu64 " cycles after intake: " FAULT_FORMAT,
            ledger->shadow->now - open->time, FAULT_VALUES(&open->fault));
    if (flag_can_tell && !ledger->ring->overflow_owed_since)
        ledger->ring->overflow_owed_since = ledger->shadow->now;
    ledger->fates[fate]++;
    ledger->open_count--;
    g_free(g_queue_pop_head(queue));
    return true;
}

// With no page map in the way, a port's faults stay in order. Any that a sweep closed early must
// first have had time to come out.
static bool is_in_order(const struct fault_ledger *ledger) {
    const struct shadow *shadow = ledger->shadow;
    return !shadow_may_merge(shadow) && shadow->progress >= ledger->in_order_from;
}

// A packet closes the faults that its port sent before it.
static void close_up_to(struct fault_ledger *ledger, const struct fault *fault) {
    GQueue *queue = &ledger->open[fault->port];
    guint count = 1;
    const GList *link = queue->head;
    for (; link && !fault_equal(link->data, fault); link = link->next)
        count++;
    REQUIRE(link, "faults: a packet is late or out of order: " FAULT_FORMAT, FAULT_VALUES(fault));
    while (count--)
        close_oldest(ledger, queue, true);
}

static bool may_be_range(struct fault_ledger *ledger, const struct packet *packet) {
    const struct fault *fault = &packet->fault;
    return shadow_may_merge(ledger->shadow) && !fault_is_fatal(fault) &&
           page_of(ledger, fault, 0)->faulted[fault->pins.access] &&
           page_of(ledger, fault, packet->extra_pages)->faulted[fault->pins.access];
}

void fault_ledger_packet(struct fault_ledger *ledger, const struct packet *packet, bool exposed) {
    const struct fault *fault = &packet->fault;
    REQUIRE(fault->pins.page >> REGION_SHIFT ==
                (fault->pins.page + packet->extra_pages) >> REGION_SHIFT,
            "faults: a range leaves its region: " FAULT_FORMAT, FAULT_VALUES(fault));
    if (packet->hint) {
        REQUIRE(shadow_may_hint(ledger->shadow) && fault->pins.access == GFB_ACCESS_PREFETCH,
                "faults: a hint that is unwanted or no PREFETCH: " FAULT_FORMAT,
                FAULT_VALUES(fault));
        return;
    }
    struct kind *kind = kind_of(ledger, fault);
    if (!may_be_range(ledger, packet)) {
        REQUIRE(kind->unwritten && !packet->extra_pages, "faults: invented: " FAULT_FORMAT,
                FAULT_VALUES(fault));
        kind->unwritten--;
    }
    if (!exposed)
        return;
    kind->unclaimed++;
    kind->last_exposed = ledger->shadow->now;
    for (uint32_t i = 0; i <= packet->extra_pages && !fault_is_fatal(fault); i++)
        page_of(ledger, fault, i)->last_covered[fault->pins.access] = ledger->shadow->now;
    if (is_in_order(ledger))
        close_up_to(ledger, fault);
}

void fault_ledger_sweep(struct fault_ledger *ledger) {
    const struct shadow *shadow = ledger->shadow;
    bool merging = shadow_may_merge(shadow);
    bool hinting = shadow_may_hint(shadow);
    // A fault can wait outside while hints are planned, and then be held in the next deferral.
    uint64_t allowance =
        shadow_drain_allowance(shadow) + ((uint64_t)merging + hinting) * shadow->longest_ceiling;
    // The deadline is then far off, so a fault is closed as soon as it can be.
    bool early = merging || hinting;
    if (early)
        ledger->in_order_from = shadow->progress + shadow_pipeline_allowance(shadow->config);
    for (uint32_t port = 0; port < shadow->config->ports; port++) {
        GQueue *queue = &ledger->open[port];
        for (const struct open_fault *open; (open = g_queue_peek_head(queue));) {
            bool due = shadow->progress - open->progress > allowance;
            if (!(due || early) || !close_oldest(ledger, queue, due))
                break;
        }
    }
}
