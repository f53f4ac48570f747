// Owns a C model on behalf of a SystemC module.
#ifndef GFB_SC_MODEL_H
#define GFB_SC_MODEL_H

#include "gfb_model.h"

#include <memory>
#include <systemc>

namespace gfb {

using ModelPointer = std::unique_ptr<gfb_model, decltype(&gfb_model_destroy)>;

// An illegal configuration is a SystemC error, which throws unless the user has said otherwise.
inline ModelPointer make_model(const gfb_config &config) {
    ModelPointer model(gfb_model_create(&config), gfb_model_destroy);
    if (!model) {
        const char *problem = gfb_config_problem(&config);
        SC_REPORT_ERROR("/gfb/configuration", problem ? problem : "not enough memory");
    }
    return model;
}

} // namespace gfb

#endif
