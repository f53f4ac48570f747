// A block's inputs over a whole run, to be played to any back end with no simulator around it.
#ifndef GFB_BENCH_PIN_TAPE_H
#define GFB_BENCH_PIN_TAPE_H

#include "backends/backend.h"

// The C model, appending all that it is given to `tape`.
struct backend *pin_tape_record(const struct gfb_config *config, GByteArray *tape);

// Starts with a reset. With no back end, it only decodes the tape.
void pin_tape_play(const GByteArray *tape, struct backend *backend);

#endif
