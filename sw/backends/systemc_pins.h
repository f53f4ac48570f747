// Drives a pin-level SystemC module: the C model's, or Verilator's build of the RTL.
#ifndef GFB_BACKENDS_SYSTEMC_PINS_H
#define GFB_BACKENDS_SYSTEMC_PINS_H

#include "backends/systemc_platform.h"
#include "systemc/gfb_sc_pins.h"

template <const gfb_config &Config, class Block> class PinPlatform final : public Platform {
  public:
    static Platform *make(const gfb_config &) {
        return new PinPlatform;
    }

    void step(const gfb_inputs &inputs) override {
        signals_.drive(inputs);
        for (const bool level : {false, true}) {
            clock_.write(level);
            sc_core::sc_start(half_period_);
        }
        signals_.sample(outputs);
    }

    // Pins do not tell how long they will stay still.
    uint64_t idle_cycles() const override {
        return 0;
    }

    void skip(uint64_t cycles) override {
        g_assert(cycles == 0);
    }

  private:
    PinPlatform() {
        signals_.bind(block_, clock_);
    }

    const sc_core::sc_time half_period_ = period / 2;
    sc_core::sc_signal<bool> clock_;
    gfb::Signals<Config> signals_;
    Block block_{"block"};
};

#endif
