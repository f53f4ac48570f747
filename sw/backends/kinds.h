// The implementations behind backend_open().
#ifndef GFB_BACKENDS_KINDS_H
#define GFB_BACKENDS_KINDS_H

#include "backends/backend.h"

struct backend *model_backend_open(const struct gfb_config *config, GError **error);
struct backend *rtl_backend_open(const struct gfb_config *config, GError **error);

#endif
