// What the driver's files share.
#ifndef GFB_INTERNAL_H
#define GFB_INTERNAL_H

#include "gfb_driver.h"

#include <stddef.h>

static inline uint32_t gfb_read(const struct gfb_driver *driver, uint32_t offset) {
    return driver->platform->read_register(driver->platform->host, offset);
}

static inline void gfb_write(const struct gfb_driver *driver, uint32_t offset, uint32_t value) {
    driver->platform->write_register(driver->platform->host, offset, value);
}

static inline uint64_t gfb_least(uint64_t left, uint64_t right) {
    return left < right ? left : right;
}

// The causes that the driver serves. All the INTR_ registers share this layout.
#define GFB_SERVED_CAUSES (GFB_INTR_PENDING_RING_MASK | GFB_INTR_PENDING_BUS_ERROR_MASK)

// gfb_fetch.c
// Returns the whole register.
uint32_t gfb_refresh_put(struct gfb_driver *driver);
void gfb_write_get(const struct gfb_driver *driver);
// Fills the batch's faults, one for each packet.
enum gfb_result gfb_fetch(struct gfb_driver *driver);
// Discards all entries up to the last PUT read.
enum gfb_result gfb_flush(struct gfb_driver *driver);

// gfb_batch.c
void gfb_sort_and_merge(struct gfb_batch *batch);

// gfb_visits.c
// Turns the batch's faults into visits, and marks those that are fatal.
void gfb_plan_visits(struct gfb_driver *driver);
// The tree prefetcher's choice around `seeds`.
struct gfb_page_mask gfb_visit_prefetch(const struct gfb_driver *driver,
                                        const struct gfb_visit *visit,
                                        const struct gfb_page_mask *seeds);
// Adds those of the pages `first` to `last` that lie in the region.
void gfb_add_pages(struct gfb_page_mask *mask, struct gfb_region region, uint64_t first,
                   uint64_t last);

// gfb_service.c
void gfb_serve_visits(struct gfb_driver *driver);

// gfb_memory.c
enum gfb_urgency {
    GFB_IF_FREE,   // never evicts
    GFB_MAY_EVICT, // evicts other regions
    GFB_MUST_MOVE, // evicts even its own region, if the batch would otherwise move nothing
};
// Moves as many of `pages` as fit and leaves the moved ones there. Returns whether all are present.
bool gfb_bring_in(struct gfb_driver *driver, struct gfb_region region, struct gfb_page_mask *pages,
                  enum gfb_urgency urgency);

// gfb_hints.c
void gfb_serve_hints(struct gfb_driver *driver, struct gfb_visit *visit);
void gfb_throttle_prefetches(struct gfb_driver *driver);

#endif
