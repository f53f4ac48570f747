// The C model as a TLM-2.0 module for virtual platforms. It has no clock input: the kernel wakes it
// only for cycles in which something happens. A call acts at the end of the cycle in which it is
// made. Needs C++17.
#ifndef GFB_TLM_H
#define GFB_TLM_H

#include "gfb_sc_model.h"
#include "gfb_tlm_writes.h"

#include <cstring>
#include <mutex>
#include <tlm_utils/simple_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>

namespace gfb {

// A replay or a cancel: the command_* pins of gfb_pins.h.
struct Command {
    uint8_t action, accesses, port;
    uint32_t context;
    uint64_t page;
};

class TlmModel : public sc_core::sc_module {
  public:
    static constexpr uint64_t register_bytes = 0x100;

    tlm_utils::simple_target_socket<TlmModel> registers{"registers"};
    tlm_utils::simple_initiator_socket<TlmModel> memory{"memory"};
    sc_core::sc_out<bool> irq{"irq"};
    tlm::tlm_analysis_port<Command> commands{"commands"};

    SC_HAS_PROCESS(TlmModel);
    TlmModel(const sc_core::sc_module_name &name, const gfb_config &config,
             const sc_core::sc_time &period)
        : sc_module(name), config_(config), model_(make_model(config)),
          outputs_(*gfb_model_outputs(model_.get())), clock_(period),
          writes_(config, memory.get_base_port(), clock_) {
        inputs_.rst_n = inputs_.clk_en = inputs_.s_axil_bready = inputs_.s_axil_rready = true;
        registers.register_b_transport(this, &TlmModel::transport);
        registers.register_transport_dbg(this, &TlmModel::debug);
        SC_METHOD(start_cycle);
        sensitive << clock_.wake;
    }

    // Whether the block takes the fault in this cycle. If not, offer it again in the next.
    bool offer_fault(uint32_t port, const gfb_fault_pins &fault) {
        if (!raise(inputs_.fault_valid, port, config_.ports))
            return false;
        inputs_.fault[port] = fault;
        return (outputs_.fault_ready[port / 64] >> (port % 64)) & 1;
    }

    // For threads: returns at the edge that takes the fault.
    void send_fault(uint32_t port, const gfb_fault_pins &fault) {
        for (bool taken = false; !taken; wait_for_edge())
            taken = offer_fault(port, fault);
    }

    // One cycle of an SM's pins, and how many of the kernel's thread blocks have yet to start.
    // False, with no effect, if that SM has already had this cycle.
    bool show_sm(uint32_t sm, const gfb_sm_pins &pins, uint32_t unstarted_blocks) {
        if (!raise(inputs_.sm_valid, sm, config_.sms))
            return false;
        inputs_.sm[sm] = pins;
        inputs_.kernel_blocks = unstarted_blocks;
        return true;
    }

    void launch_kernel(uint32_t blocks, uint32_t context) {
        stir();
        inputs_.kernel_launch = true;
        inputs_.kernel_blocks = blocks;
        inputs_.kernel_context = context;
    }

    // A register access that is under way ends with TLM_GENERIC_ERROR_RESPONSE.
    void reset() {
        stir();
        inputs_.rst_n = false;
    }

    // The block's output pins in this cycle.
    const gfb_outputs &outputs() {
        catch_up();
        return outputs_;
    }

  private:
    bool raise(uint64_t *valid, uint32_t index, uint32_t count) {
        if (index >= count) {
            SC_REPORT_ERROR("/gfb/call", "the configuration has no such fault port or SM");
            return false;
        }
        stir();
        const uint64_t bit = uint64_t{1} << (index % 64);
        const bool was_low = !(valid[index / 64] & bit);
        valid[index / 64] |= bit;
        return was_low;
    }

    // Comes before a change to the inputs of the present cycle.
    void stir() {
        catch_up();
        if (!stirred_)
            clock_.wake_at_end_of(cycle_);
        stirred_ = true;
    }

    void wait_for_edge() {
        wait(clock_.time_to_end_of(cycle_));
        catch_up();
    }

    uint64_t next_busy_cycle() const {
        if (stirred_ || outputs_.m_axi_wvalid)
            return cycle_;
        const uint64_t idle = std::min(gfb_model_idle_cycles(model_.get()), UINT64_MAX - cycle_);
        return std::clamp(writes_.next_answer_cycle(), cycle_, cycle_ + idle);
    }

    // Any process may get here first in a cycle, so the order of processes does not matter.
    void catch_up() {
        for (const uint64_t now = clock_.cycle_after(); cycle_ < now;) {
            const uint64_t busy = std::min(next_busy_cycle(), now);
            gfb_model_skip(model_.get(), busy - cycle_);
            cycle_ = busy;
            if (cycle_ < now)
                end_cycle();
        }
    }

    void end_cycle() {
        const bool write_waits = inputs_.s_axil_awvalid && !outputs_.s_axil_awready;
        const bool read_waits = inputs_.s_axil_arvalid && !outputs_.s_axil_arready;
        writes_.answer(cycle_++, inputs_);
        gfb_model_step(model_.get(), &inputs_);
        if (!inputs_.rst_n) {
            writes_.reset();
            resets_++;
        }
        inputs_.s_axil_awvalid = inputs_.s_axil_wvalid = write_waits && inputs_.rst_n;
        inputs_.s_axil_arvalid = read_waits && inputs_.rst_n;
        std::memset(inputs_.fault_valid, 0, sizeof inputs_.fault_valid);
        std::memset(inputs_.sm_valid, 0, sizeof inputs_.sm_valid);
        inputs_.kernel_launch = false;
        inputs_.rst_n = true;
        stirred_ = request_waits();
    }

    // Runs after every edge that can change an output.
    void start_cycle() {
        catch_up();
        irq.write(outputs_.irq);
        writes_.accept(outputs_, inputs_);
        if (outputs_.command_action != GFB_ACTION_NONE)
            commands.write({outputs_.command_action, outputs_.command_accesses,
                            outputs_.command_port, outputs_.command_context,
                            outputs_.command_page});
        clock_.wake_at_end_of(next_busy_cycle());
    }

    bool request_waits() const {
        return inputs_.s_axil_awvalid || inputs_.s_axil_arvalid;
    }

    static tlm::tlm_response_status check(const tlm::tlm_generic_payload &payload) {
        const uint64_t length = payload.get_data_length();
        if (payload.get_address() >= register_bytes)
            return tlm::TLM_ADDRESS_ERROR_RESPONSE;
        if (length == 0 || payload.get_address() % 4 + length > 4 ||
            (payload.get_streaming_width() != 0 && payload.get_streaming_width() < length))
            return tlm::TLM_BURST_ERROR_RESPONSE;
        if (payload.get_byte_enable_ptr() && payload.get_byte_enable_length() == 0)
            return tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE;
        return tlm::TLM_OK_RESPONSE;
    }

    // Calls visit(lane, byte) for each enabled byte of the payload.
    template <class Visit>
    static void for_each_byte(tlm::tlm_generic_payload &payload, Visit visit) {
        const unsigned char *enables = payload.get_byte_enable_ptr();
        for (unsigned index = 0; index < payload.get_data_length(); index++)
            if (!enables || enables[index % payload.get_byte_enable_length()] == TLM_BYTE_ENABLED)
                visit(payload.get_address() % 4 + index, payload.get_data_ptr()[index]);
    }

    void put_request(tlm::tlm_generic_payload &payload) {
        stir();
        inputs_.s_axil_awaddr = inputs_.s_axil_araddr = static_cast<uint8_t>(payload.get_address());
        inputs_.s_axil_awvalid = inputs_.s_axil_wvalid = payload.is_write();
        inputs_.s_axil_arvalid = payload.is_read();
        inputs_.s_axil_wdata = inputs_.s_axil_wstrb = 0;
        if (payload.is_write())
            for_each_byte(payload, [&](uint64_t lane, unsigned char byte) {
                inputs_.s_axil_wdata |= uint32_t{byte} << (8 * lane);
                inputs_.s_axil_wstrb |= static_cast<uint8_t>(1U << lane);
            });
    }

    tlm::tlm_response_status access(tlm::tlm_generic_payload &payload) {
        const std::lock_guard<sc_core::sc_mutex> one_at_a_time(register_bus_);
        put_request(payload);
        const uint64_t resets = resets_;
        do {
            wait_for_edge();
            if (resets_ != resets)
                return tlm::TLM_GENERIC_ERROR_RESPONSE;
        } while (request_waits() || !(outputs_.s_axil_bvalid || outputs_.s_axil_rvalid));

        if (payload.is_read())
            for_each_byte(payload, [&](uint64_t lane, unsigned char &byte) {
                byte = static_cast<unsigned char>(outputs_.s_axil_rdata >> (8 * lane));
            });
        const bool refused = payload.is_read() ? outputs_.s_axil_rresp : outputs_.s_axil_bresp;
        return refused ? tlm::TLM_ADDRESS_ERROR_RESPONSE : tlm::TLM_OK_RESPONSE;
    }

    // Waits out the caller's delay, since a register's value depends on when it is read.
    void transport(tlm::tlm_generic_payload &payload, sc_core::sc_time &delay) {
        payload.set_response_status(check(payload));
        if (payload.is_response_error() || payload.get_command() == tlm::TLM_IGNORE_COMMAND)
            return;
        wait(delay);
        delay = sc_core::SC_ZERO_TIME;
        payload.set_response_status(access(payload));
    }

    // Reads any run of bytes. Writes are declined, since most would have side effects.
    unsigned debug(tlm::tlm_generic_payload &payload) {
        catch_up();
        unsigned count = 0;
        for (uint64_t address = payload.get_address();
             payload.is_read() && count < payload.get_data_length() && address < register_bytes;
             address++) {
            const uint32_t word = gfb_model_peek(model_.get(), static_cast<uint8_t>(address));
            payload.get_data_ptr()[count++] = static_cast<unsigned char>(word >> (address % 4 * 8));
        }
        return count;
    }

    gfb_config config_;
    ModelPointer model_;
    const gfb_outputs &outputs_;
    Clock clock_;
    Writes writes_;
    sc_core::sc_mutex register_bus_;
    gfb_inputs inputs_{};
    uint64_t cycle_ = 0; // the one that the model is in, which trails the kernel's while idle
    uint64_t resets_ = 0;
    bool stirred_ = false; // a valid input is high in that cycle
};

} // namespace gfb

#endif
