// The implementations behind backend_open().
#ifndef GFB_BACKENDS_KINDS_H
#define GFB_BACKENDS_KINDS_H

#include "backends/backend.h"

G_BEGIN_DECLS

struct backend *model_backend_open(const struct gfb_config *config, GError **error);
struct backend *rtl_backend_open(const struct gfb_config *config, GError **error);
struct backend *systemc_backend_open(const struct gfb_config *config, GError **error);
struct backend *tlm_backend_open(const struct gfb_config *config, GError **error);

struct rtl_build;
struct backend *rtl_backend_of(const struct rtl_build *build);

// Takes over `inner`, even on failure.
struct backend *recording_backend_open(struct backend *inner, const struct gfb_config *config,
                                       const char *path, GError **error);

G_END_DECLS

#endif
