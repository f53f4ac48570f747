// Rules H1 to H12 of docs/theory-of-operation.md, with no clock and no code from the model. It
// takes one event at a time, and says which groups each report must hint.
#ifndef GFB_TB_HINT_ORACLE_H
#define GFB_TB_HINT_ORACLE_H

#include "gfb_model.h"

#include <glib.h>

enum sample_kind {
    SAMPLE_HIT,
    SAMPLE_FAULT,
    SAMPLE_PEEK,
};

struct sample {
    enum sample_kind kind;
    uint32_t pc, block;
    uint64_t group;
    uint32_t sm, unstarted_blocks;
    bool warp_running; // in that SM
};

struct given_stream {
    uint64_t first_group;
    uint32_t groups, runs, gap;
};

struct hint_settings {
    uint32_t bonus, credit, least_wave, toll;
};

struct oracle_stream {
    enum {
        STREAM_EMPTY,
        STREAM_LEARNED,
        STREAM_GIVEN
    } state;
    struct given_stream given;
    uint32_t launches_since_given;

    uint32_t pc;
    uint64_t top;
    bool touched[16]; // by depth below the top
    int used, reach, missed_depth, until_renewal;
    bool has_faulted, missing, moved;
};

struct hint_oracle {
    const struct gfb_config *config;
    struct hint_settings settings;

    uint32_t context, last_block, highest_block, wave;
    bool advanced, wants_renewal, blocks_unstarted;
    bool warp_running[GFB_MAX_SMS];
    struct oracle_stream streams[64];
};

uint64_t oracle_group(const struct hint_oracle *oracle, uint64_t unwrapped);

void oracle_launch(struct hint_oracle *oracle, uint32_t blocks, uint32_t context);
void oracle_sample(struct hint_oracle *oracle, struct sample sample);
void oracle_give(struct hint_oracle *oracle, uint32_t index, struct given_stream given);
// A deferral in which that many groups faulted, and the replay after it. Returns the hinted groups,
// as uint64_t in the order of their streams.
GArray *oracle_report(struct hint_oracle *oracle, uint32_t faulted_groups);

#endif
