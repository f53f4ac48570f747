// The block behind its pins. The simulator cannot tell which implementation it is driving.
#ifndef GFB_BACKENDS_BACKEND_H
#define GFB_BACKENDS_BACKEND_H

#include "gfb_model.h"

#include <glib.h>

G_BEGIN_DECLS

// The calls mean what their namesakes in gfb_model.h mean. A back end starts out reset.
struct backend {
    const struct gfb_outputs *outputs;
    void (*step)(struct backend *backend, const struct gfb_inputs *inputs);
    uint64_t (*idle_cycles)(const struct backend *backend);
    void (*skip)(struct backend *backend, uint64_t cycles);
    // Frees the back end; fails if its waveform could not be written.
    bool (*close)(struct backend *backend, GError **error);
};

// `vcd_path` may be NULL.
struct backend *backend_open(const char *name, const struct gfb_config *config,
                             const char *vcd_path, GError **error);

G_END_DECLS

#endif
