// Saves and restores a model between any two cycles. docs/co-simulation.md has the format.
// A function that can fail returns NULL on success, and otherwise the cause in a few words.
#ifndef GFB_CHECKPOINT_H
#define GFB_CHECKPOINT_H

#include "gfb_model.h"

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

// The size depends on the configuration alone.
size_t gfb_checkpoint_size(const struct gfb_model *model);
void gfb_checkpoint_save(const struct gfb_model *model, void *buffer);

// If `*model` is NULL, makes a model with the checkpoint's configuration. Otherwise that model,
// which must have the same configuration, takes the saved state. A failure changes nothing.
const char *gfb_checkpoint_restore(struct gfb_model **model, const void *buffer, size_t size);

// The same with a file, which is replaced whole or not at all.
const char *gfb_checkpoint_save_file(const struct gfb_model *model, const char *path);
const char *gfb_checkpoint_restore_file(struct gfb_model **model, const char *path);

#ifdef __cplusplus
}
#endif

#endif
