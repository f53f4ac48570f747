#include "gfb_hint_planner.h"

// HINT_CTRL.CREDIT counts quarters of a group.
static int16_t price(const struct gfb_grid *grid) {
    return (int16_t)(4 * grid->wave);
}

void gfb_hint_planner_start(struct gfb_hint_planner *planner, const struct gfb_stream *stream,
                            bool given, bool due, const struct gfb_grid *grid, uint32_t hint_ctrl) {
    const bool has_past = !due || stream->fresh < stream->reach;
    const uint32_t covered = (uint32_t)stream->used << (has_past ? gfb_grid_cover_shift(grid) : 0);
    const bool dense = 2 * covered > stream->reach + 1U;
    const bool leads = dense && stream->used > 1 && (has_past || grid->goes_on);
    const uint8_t behind = !given && due && dense ? stream->fresh : 0;
    const bool trusted = !given && leads && has_past && (grid->goes_on || !due);
    const int bonus = trusted ? 4 * (int)GFB_FIELD_OF(hint_ctrl, HINT_CTRL_BONUS) : 0;
    *planner = (struct gfb_hint_planner){
        .phase = given || (stream->faulted ? leads : due) ? GFB_PLANNER_RUN : GFB_PLANNER_DONE,
        .group = stream->top - behind,
        .run_left = given ? stream->used : behind,
        .runs_left = given ? stream->reach : 0,
        .unspent = !given && leads ? stream->used : 0,
        .balance = (int16_t)(bonus - price(grid)),
    };
}

// Repeated subtraction makes the lead (BONUS + `used` x CREDIT) / wave, less the tolls.
static void extend_lead(struct gfb_hint_planner *planner, const struct gfb_grid *grid,
                        uint32_t hint_ctrl) {
    if (planner->balance < 0) {
        if (planner->unspent == 0)
            planner->phase = GFB_PLANNER_DONE;
        planner->unspent--;
        planner->balance =
            (int16_t)(planner->balance + (int)GFB_FIELD_OF(hint_ctrl, HINT_CTRL_CREDIT));
        return;
    }
    planner->balance = (int16_t)(planner->balance - price(grid));
    if (planner->toll_left)
        planner->toll_left--;
    else if (++planner->lead == UINT8_MAX)
        planner->phase = GFB_PLANNER_DONE;
}

void gfb_hint_planner_step(struct gfb_hint_planner *planner, const struct gfb_stream *stream,
                           const struct gfb_grid *grid, uint32_t hint_ctrl) {
    const bool emits = gfb_hint_planner_emits(planner);
    if (planner->phase == GFB_PLANNER_RUN) {
        if (planner->run_left-- == 0)
            planner->phase = planner->runs_left ? GFB_PLANNER_GAP
                             : planner->unspent ? GFB_PLANNER_LEAD
                                                : GFB_PLANNER_DONE;
    } else if (planner->phase == GFB_PLANNER_GAP) {
        planner->group += stream->seen;
        planner->run_left = stream->used;
        planner->runs_left--;
        planner->phase = GFB_PLANNER_RUN;
    } else if (planner->phase == GFB_PLANNER_LEAD) {
        extend_lead(planner, grid, hint_ctrl);
    }
    if (emits) {
        const bool enters_region = ++planner->group % GFB_REGION_GROUPS == 0;
        planner->toll_left = enters_region ? (uint8_t)GFB_FIELD_OF(hint_ctrl, HINT_CTRL_TOLL) : 0;
    }
}
