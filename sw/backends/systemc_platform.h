// A SystemC design behind the back ends' interface.
#ifndef GFB_BACKENDS_SYSTEMC_PLATFORM_H
#define GFB_BACKENDS_SYSTEMC_PLATFORM_H

#include "backends/backend.h"

#include <systemc>

// The calls mean what those of struct backend mean. Each runs the kernel for its cycles.
class Platform {
  public:
    virtual ~Platform() = default;
    virtual void step(const gfb_inputs &inputs) = 0;
    virtual uint64_t idle_cycles() const = 0;
    virtual void skip(uint64_t cycles) = 0;

    gfb_outputs outputs{};

  protected:
    const sc_core::sc_time period{1, sc_core::SC_NS};
};

using PlatformMaker = Platform *(*)(const gfb_config &config);

// A process has one SystemC kernel, which elaborates once. So the first call makes the platform,
// and later ones wait for it to be closed and reset it. They fail if they want a different one.
backend *platform_open(PlatformMaker make, const gfb_config &config, GError **error);

#endif
