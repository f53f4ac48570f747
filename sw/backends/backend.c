#include "backends/kinds.h"
#include "common/error.h"

struct backend *backend_open(const char *name, const struct gfb_config *config,
                             const char *vcd_path G_GNUC_UNUSED, GError **error) {
    const char *problem = gfb_config_problem(config);
    if (problem)
        fail(error, "illegal block configuration: %s", problem);
    else if (g_str_equal(name, "model"))
        return model_backend_open(config, error);
    else if (g_str_equal(name, "rtl"))
        fail(error, "the rtl back end was not built: install verilator, then run make");
    else
        fail(error, "unknown back end '%s': choose model or rtl", name);
    return NULL;
}
