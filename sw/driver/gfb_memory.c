// Finds room for pages, evicting whole regions in the order in which pages last moved into them.
#include "gfb_internal.h"

// Regions that this batch has moved pages into are the youngest, so the first one ends the search.
static bool evict_oldest_other(const struct gfb_platform *platform, struct gfb_region spared) {
    struct gfb_region victim;
    for (uint32_t place = 0; platform->region_by_age(platform->host, place, &victim); place++) {
        if (victim.first_page == spared.first_page && victim.context == spared.context)
            continue;
        struct gfb_residency residency;
        platform->residency(platform->host, victim, &residency);
        if (residency.arriving)
            break;
        platform->evict(platform->host, victim);
        return true;
    }
    return false;
}

bool gfb_bring_in(struct gfb_driver *driver, struct gfb_region region, struct gfb_page_mask *pages,
                  enum gfb_urgency urgency) {
    const struct gfb_platform *platform = driver->platform;
    struct gfb_residency residency;
    platform->residency(platform->host, region, &residency);
    gfb_mask_remove(pages, &residency.present);
    uint32_t wanted = gfb_mask_count(pages);
    if (wanted == 0)
        return true;

    uint64_t room = platform->free_pages(platform->host);
    while (room < wanted && urgency != GFB_IF_FREE && evict_oldest_other(platform, region))
        room = platform->free_pages(platform->host);
    // This region alone fills the memory. Its pages have had a replay to be used in.
    if (room == 0 && urgency == GFB_MUST_MOVE && !driver->batch.has_moved) {
        platform->evict(platform->host, region);
        room = platform->free_pages(platform->host);
    }

    gfb_mask_keep_lowest(pages, room);
    if (room > 0) {
        platform->move_pages(platform->host, region, pages);
        driver->batch.has_moved = true;
    }
    return wanted <= room;
}
