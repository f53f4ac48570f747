// Finds room for pages, evicting whole regions in the order in which pages last moved into them.
#include "gfb_internal.h"

// Regions that this batch has moved pages into are the youngest, so the first one ends the search.
static bool evict_oldest_other(const struct gfb_driver *driver, struct gfb_region spared) {
    const struct gfb_platform *platform = driver->platform;
    struct gfb_region victim;
    for (uint32_t place = 0; platform->region_by_age(platform->host, place, &victim); place++) {
        if (victim.first_page == spared.first_page && victim.context == spared.context)
            continue;
        if (gfb_residency_of(driver, victim).arriving)
            break;
        platform->evict(platform->host, victim);
        return true;
    }
    return false;
}

static void transfer(const struct gfb_platform *platform, struct gfb_region region,
                     struct gfb_page_mask moved, struct gfb_page_mask copies) {
    gfb_mask_intersect(&copies, &moved);
    gfb_mask_remove(&moved, &copies);
    if (gfb_mask_count(&moved) > 0)
        platform->move_pages(platform->host, region, &moved);
    if (gfb_mask_count(&copies) > 0)
        platform->duplicate_pages(platform->host, region, &copies);
}

bool gfb_move_in(struct gfb_driver *driver, struct gfb_region region, struct gfb_page_mask *pages,
                 const struct gfb_page_mask *copies, enum gfb_urgency urgency) {
    const struct gfb_platform *platform = driver->platform;
    struct gfb_residency residency = gfb_residency_of(driver, region);
    gfb_mask_remove(pages, &residency.present);
    uint32_t wanted = gfb_mask_count(pages);
    if (wanted == 0)
        return true;

    uint64_t room = platform->free_pages(platform->host);
    while (room < wanted && urgency != GFB_IF_FREE && evict_oldest_other(driver, region))
        room = platform->free_pages(platform->host);
    // This region alone fills the memory. Its pages have had a replay to be used in.
    if (room == 0 && urgency == GFB_MUST_MOVE && !driver->batch.has_moved) {
        platform->evict(platform->host, region);
        room = platform->free_pages(platform->host);
    }

    gfb_mask_keep_lowest(pages, room);
    if (room > 0) {
        transfer(platform, region, *pages, *copies);
        driver->batch.has_moved = true;
    }
    return wanted <= room;
}
