// Carries values between SystemC's ports or signals and the structs of gfb_pins.h.
#ifndef GFB_SC_VECTORS_H
#define GFB_SC_VECTORS_H

#include "gfb_pin_table.h"

#include <algorithm>
#include <array>
#include <systemc>
#include <type_traits>
#include <vector>

namespace gfb {

// The type that `verilator --sc` gives a port of this width.
template <size_t Bits>
using PortValue = std::conditional_t<
    Bits == 1, bool,
    std::conditional_t<Bits <= 32, uint32_t,
                       std::conditional_t<Bits <= 64, uint64_t, sc_dt::sc_bv<int{Bits}>>>>;

// One flat vector for each pin.
class Vectors {
  public:
    explicit Vectors(const gfb_config &config) {
        gfb_pins_init(&table_, &config);
        for (size_t index = 0; index < GFB_PIN_COUNT; index++) {
            const gfb_pin &pin = table_.pin[index];
            words_[index].resize(std::max<size_t>(2, (unit_bits(pin) * pin.units + 31) / 32));
        }
    }

    template <class Port> void read(size_t pin, const Port &port) {
        store(port.read(), words_[pin].data());
    }

    template <class Port> void write(size_t pin, Port &port) const {
        std::decay_t<decltype(port.read())> value{};
        load(value, words_[pin].data());
        port.write(value);
    }

    bool any_bit(size_t pin) const {
        return std::any_of(words_[pin].begin(), words_[pin].end(),
                           [](uint32_t word) { return word; });
    }

    void pack(const gfb_inputs &inputs) {
        gfb_pins_visit_inputs(&table_, &inputs, pack_unit, this);
    }

    void pack(const gfb_outputs &outputs) {
        for (size_t pin = GFB_PIN_FIRST_OUTPUT; pin < GFB_PIN_COUNT; pin++)
            pack_unit(this, pin, 0, &outputs);
    }

    // The shared inputs are visited first, so the valid bits are new when they select the units.
    void unpack(gfb_inputs &inputs) {
        gfb_pins_visit_inputs(&table_, &inputs, unpack_unit, this);
    }

    void unpack(gfb_outputs &outputs) {
        for (size_t pin = GFB_PIN_FIRST_OUTPUT; pin < GFB_PIN_COUNT; pin++)
            unpack_unit(this, pin, 0, &outputs);
    }

  private:
    static size_t unit_bits(const gfb_pin &pin) {
        return pin.bits * pin.elements;
    }

    uint8_t *bytes(size_t pin) {
        return reinterpret_cast<uint8_t *>(words_[pin].data());
    }

    static void pack_unit(void *context, size_t index, size_t unit, const void *values) {
        auto *self = static_cast<Vectors *>(context);
        const gfb_pin &pin = self->table_.pin[index];
        gfb_pin_pack(&pin, unit, values, self->bytes(index), unit * unit_bits(pin));
    }

    static void unpack_unit(void *context, size_t index, size_t unit, const void *values) {
        auto *self = static_cast<Vectors *>(context);
        const gfb_pin &pin = self->table_.pin[index];
        gfb_pin_unpack(&pin, unit, const_cast<void *>(values), self->bytes(index),
                       unit * unit_bits(pin));
    }

    static void store(uint64_t value, uint32_t *words) {
        words[0] = static_cast<uint32_t>(value);
        words[1] = static_cast<uint32_t>(value >> 32);
    }

    static void store(const sc_dt::sc_bv_base &value, uint32_t *words) {
        for (int word = 0; word < value.size(); word++)
            words[word] = value.get_word(word);
    }

    template <class Value> static void load(Value &value, const uint32_t *words) {
        if constexpr (std::is_integral_v<Value>)
            value = static_cast<Value>(uint64_t{words[1]} << 32 | words[0]);
        else
            for (int word = 0; word < value.size(); word++)
                value.set_word(word, words[word]);
    }

    gfb_pin_table table_{};
    std::array<std::vector<uint32_t>, GFB_PIN_COUNT> words_;
};

} // namespace gfb

#endif
