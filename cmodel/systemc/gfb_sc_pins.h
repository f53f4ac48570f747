// The C model as a pin-level SystemC module. Its ports have the names and types of those that
// `verilator --sc` makes of rtl/gfb.sv, so either can stand in for the other. Needs C++17.
#ifndef GFB_SC_PINS_H
#define GFB_SC_PINS_H

#include "gfb_sc_model.h"
#include "gfb_sc_vectors.h"

namespace gfb {

// A member for every pin but the clock.
template <const gfb_config &Config, template <class> class In, template <class> class Out>
struct Pins {
    static constexpr const gfb_config *config = &Config;

// NOLINTBEGIN(bugprone-macro-parentheses): `port` is a name being declared
#define GFB_SHARED(port, field, bits, elements) In<PortValue<(bits)>> port{#port};
#define GFB_FAULT(port, field, bits, elements) In<PortValue<Config.ports *(bits)>> port{#port};
#define GFB_SM(port, field, bits, elements)                                                        \
    In<PortValue<Config.sms *(bits) * (elements)>> port{#port};
#define GFB_OUTPUT(port, field, bits, elements) Out<PortValue<(bits)>> port{#port};
    // NOLINTEND(bugprone-macro-parentheses)
    GFB_SHARED_INPUT_PINS(GFB_SHARED)
    GFB_FAULT_PINS(GFB_FAULT)
    GFB_SM_PINS(GFB_SM)
    GFB_OUTPUT_PINS(GFB_OUTPUT)
#undef GFB_SHARED
#undef GFB_FAULT
#undef GFB_SM
#undef GFB_OUTPUT
};

#define GFB_READ(port, ...) vectors_.read(GFB_PIN_##port, this->port);
#define GFB_WRITE(port, ...) vectors_.write(GFB_PIN_##port, this->port);
// The wide inputs are left alone in the many cycles in which the block ignores them.
#define GFB_LIVE_INPUT_PINS(X)                                                                     \
    GFB_SHARED_INPUT_PINS(X)                                                                       \
    if (vectors_.any_bit(GFB_PIN_fault_valid_i)) {                                                 \
        GFB_FAULT_PINS(X)                                                                          \
    }                                                                                              \
    if (vectors_.any_bit(GFB_PIN_sm_valid_i)) {                                                    \
        GFB_SM_PINS(X)                                                                             \
    }

template <const gfb_config &Config>
class PinModel : public sc_core::sc_module, public Pins<Config, sc_core::sc_in, sc_core::sc_out> {
  public:
    sc_core::sc_in<bool> clk_i{"clk_i"};

    SC_HAS_PROCESS(PinModel);
    explicit PinModel(const sc_core::sc_module_name &name) : sc_module(name) {
        SC_METHOD(clock);
        sensitive << clk_i.pos();
    }

    // For gfb_checkpoint.h. The ports show a restored state from the next clock edge on.
    gfb_model *model() {
        return model_.get();
    }

  private:
    // Also runs once at the start, to show the outputs of a block that has just been reset.
    void clock() {
        if (clk_i.posedge()) {
            GFB_LIVE_INPUT_PINS(GFB_READ)
            vectors_.unpack(inputs_);
            gfb_model_step(model(), &inputs_);
        }
        vectors_.pack(*gfb_model_outputs(model()));
        GFB_OUTPUT_PINS(GFB_WRITE)
    }

    ModelPointer model_ = make_model(Config);
    Vectors vectors_{Config};
    gfb_inputs inputs_{};
};

template <class Value> using Signal = sc_core::sc_signal<Value>;

// A signal for each pin of a PinModel or of Verilator's class, for benches that want them all.
template <const gfb_config &Config> class Signals : public Pins<Config, Signal, Signal> {
  public:
    template <class Block> void bind(Block &block, sc_core::sc_signal_in_if<bool> &clock) {
#define GFB_BIND(port, ...) block.port(this->port);
        GFB_ALL_PINS(GFB_BIND)
#undef GFB_BIND
        block.clk_i(clock);
    }

    // The signals may be used one by one, or all at once through these two.
    void drive(const gfb_inputs &inputs) {
        vectors_.pack(inputs);
        GFB_LIVE_INPUT_PINS(GFB_WRITE)
    }

    void sample(gfb_outputs &outputs) {
        GFB_OUTPUT_PINS(GFB_READ)
        vectors_.unpack(outputs);
    }

  private:
    Vectors vectors_{Config};
};

#undef GFB_READ
#undef GFB_WRITE
#undef GFB_LIVE_INPUT_PINS

} // namespace gfb

#endif
