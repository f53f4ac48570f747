// Puts the TLM model behind the simulator's pins: each register access and each ring write crosses
// a socket. Between calls the kernel rests in the middle of the present cycle.
#include "backends/kinds.h"
#include "backends/systemc_platform.h"
#include "systemc/gfb_tlm.h"

#include <deque>

namespace {

constexpr uint8_t axi_slave_error = 2;

// Turns one direction of AXI4-Lite into b_transport calls.
class RegisterChannel : public sc_core::sc_module {
  public:
    using Socket = tlm_utils::simple_initiator_socket<sc_core::sc_module>;

    SC_HAS_PROCESS(RegisterChannel);
    RegisterChannel(const sc_core::sc_module_name &name, Socket &socket, tlm::tlm_command command)
        : sc_module(name), socket_(socket) {
        payload_.set_command(command);
        payload_.set_data_ptr(reinterpret_cast<unsigned char *>(&data));
        payload_.set_data_length(sizeof data);
        payload_.set_streaming_width(sizeof data);
        payload_.set_byte_enable_ptr(enables_);
        payload_.set_byte_enable_length(sizeof enables_);
        SC_THREAD(transport);
    }

    void start(uint8_t address, uint32_t value, unsigned strobes) {
        payload_.set_address(address & ~3U);
        payload_.set_response_status(tlm::TLM_INCOMPLETE_RESPONSE);
        data = value;
        for (unsigned lane = 0; lane < sizeof enables_; lane++)
            enables_[lane] = (strobes >> lane) & 1 ? TLM_BYTE_ENABLED : TLM_BYTE_DISABLED;
        busy = true;
        started_.notify(sc_core::SC_ZERO_TIME);
    }

    void finish() {
        busy = answered = false;
    }

    uint8_t response() const {
        return answered && payload_.is_response_error() ? axi_slave_error : 0;
    }

    bool busy = false, answered = false;
    uint32_t data = 0;

  private:
    void transport() {
        for (;;) {
            wait(started_);
            sc_core::sc_time delay = sc_core::SC_ZERO_TIME;
            socket_->b_transport(payload_, delay);
            wait(delay);
            answered = true;
        }
    }

    Socket &socket_;
    tlm::tlm_generic_payload payload_;
    unsigned char enables_[sizeof data]{};
    sc_core::sc_event started_;
};

// Turns b_transport calls into AXI4 bursts, and returns from each when its response comes.
class RingBridge : public sc_core::sc_module {
  public:
    tlm_utils::simple_target_socket<RingBridge> socket{"socket"};

    RingBridge(const sc_core::sc_module_name &name, const gfb_config &config)
        : sc_module(name), beat_bytes_(config.axi_data_bits / 8) {
        socket.register_b_transport(this, &RingBridge::transport);
    }

    void take(const gfb_inputs &inputs, const gfb_outputs &shown) {
        if (inputs.m_axi_bvalid && shown.m_axi_bready)
            answer_oldest(inputs.m_axi_bresp == 0);
        addresses_sent_ += shown.m_axi_awvalid && inputs.m_axi_awready;
        if (shown.m_axi_wvalid && inputs.m_axi_wready) {
            bytes_sent_ = shown.m_axi_wlast ? 0 : bytes_sent_ + beat_bytes_;
            bursts_sent_ += shown.m_axi_wlast;
        }
    }

    void show(gfb_outputs &outputs) const {
        outputs.m_axi_bready = addresses_sent_ > 0 && bursts_sent_ > 0;
        outputs.m_axi_awvalid = addresses_sent_ < calls_.size();
        outputs.m_axi_wvalid = bursts_sent_ < calls_.size();
        if (outputs.m_axi_awvalid)
            outputs.m_axi_awaddr = calls_[addresses_sent_].payload->get_address();
        if (outputs.m_axi_wvalid) {
            const tlm::tlm_generic_payload &payload = *calls_[bursts_sent_].payload;
            std::memcpy(outputs.m_axi_wdata, payload.get_data_ptr() + bytes_sent_, beat_bytes_);
            outputs.m_axi_wlast = bytes_sent_ + beat_bytes_ == payload.get_data_length();
        }
    }

    void reset() {
        while (!calls_.empty())
            answer_oldest(false);
        addresses_sent_ = bursts_sent_ = bytes_sent_ = 0;
    }

  private:
    struct Call {
        tlm::tlm_generic_payload *payload;
        sc_core::sc_event *answered;
    };

    void transport(tlm::tlm_generic_payload &payload, sc_core::sc_time &) {
        sc_core::sc_event answered;
        calls_.push_back({&payload, &answered});
        wait(answered);
    }

    void answer_oldest(bool okay) {
        const Call call = calls_.front();
        call.payload->set_response_status(okay ? tlm::TLM_OK_RESPONSE
                                               : tlm::TLM_GENERIC_ERROR_RESPONSE);
        call.answered->notify(sc_core::SC_ZERO_TIME);
        calls_.pop_front();
        addresses_sent_--;
        bursts_sent_--;
    }

    std::deque<Call> calls_;
    size_t addresses_sent_ = 0, bursts_sent_ = 0; // of those calls
    size_t beat_bytes_, bytes_sent_ = 0;
};

template <size_t Words, class Visit> void for_each_bit(const uint64_t (&mask)[Words], Visit visit) {
    for (uint32_t word = 0; word < Words; word++)
        for (uint64_t left = mask[word]; left; left &= left - 1)
            visit(word * 64 + static_cast<uint32_t>(__builtin_ctzll(left)));
}

class TlmPlatform final : public sc_core::sc_module,
                          public Platform,
                          public tlm::tlm_analysis_if<gfb::Command> {
  public:
    TlmPlatform(const sc_core::sc_module_name &name, const gfb_config &config)
        : sc_module(name), block_("block", config, period), ring_("ring", config) {
        host_.bind(block_.registers);
        block_.memory.bind(ring_.socket);
        block_.irq(irq_);
        block_.commands.bind(*this);
        outputs = block_.outputs(); // for the AXI4 pins that never change
    }

    static Platform *make(const gfb_config &config) {
        auto *platform = new TlmPlatform("platform", config);
        sc_core::sc_start(platform->period / 2);
        return platform;
    }

    void step(const gfb_inputs &inputs) override {
        if (inputs.rst_n && !inputs.clk_en)
            return;
        outputs.command_action = GFB_ACTION_NONE;
        outputs.s_axil_awready = outputs.s_axil_wready = false;
        if (inputs.rst_n) {
            take_gpu_pins(inputs);
            take_register_pins(inputs);
            ring_.take(inputs, outputs);
        } else {
            block_.reset();
            ring_.reset();
        }
        sc_core::sc_start(period);
        if (!inputs.rst_n) {
            reads_.finish();
            writes_.finish();
        }
        show();
    }

    uint64_t idle_cycles() const override {
        if (reads_.busy || writes_.busy || outputs.m_axi_awvalid || outputs.m_axi_wvalid)
            return 0;
        return sc_core::sc_time_to_pending_activity().value() / period.value();
    }

    void skip(uint64_t cycles) override {
        if (cycles)
            sc_core::sc_start(sc_core::sc_time::from_value(cycles * period.value()));
    }

    void write(const gfb::Command &command) override {
        outputs.command_action = command.action;
        outputs.command_accesses = command.accesses;
        outputs.command_port = command.port;
        outputs.command_context = command.context;
        outputs.command_page = command.page;
    }

  private:
    void take_gpu_pins(const gfb_inputs &inputs) {
        if (inputs.kernel_launch)
            block_.launch_kernel(inputs.kernel_blocks, inputs.kernel_context);
        for_each_bit(inputs.fault_valid,
                     [&](uint32_t port) { block_.offer_fault(port, inputs.fault[port]); });
        for_each_bit(inputs.sm_valid,
                     [&](uint32_t sm) { block_.show_sm(sm, inputs.sm[sm], inputs.kernel_blocks); });
    }

    void take_register_pins(const gfb_inputs &inputs) {
        if (!reads_.busy && inputs.s_axil_arvalid)
            reads_.start(inputs.s_axil_araddr, 0, 0xF);
        if (!writes_.busy && inputs.s_axil_awvalid && inputs.s_axil_wvalid) {
            writes_.start(inputs.s_axil_awaddr, inputs.s_axil_wdata, inputs.s_axil_wstrb);
            outputs.s_axil_awready = outputs.s_axil_wready = true;
        }
        if (reads_.answered && inputs.s_axil_rready)
            reads_.finish();
        if (writes_.answered && inputs.s_axil_bready)
            writes_.finish();
    }

    void show() {
        std::memcpy(outputs.fault_ready, block_.outputs().fault_ready, sizeof outputs.fault_ready);
        outputs.irq = irq_.read();
        outputs.s_axil_arready = !reads_.busy;
        outputs.s_axil_rvalid = reads_.answered;
        outputs.s_axil_rdata = reads_.data;
        outputs.s_axil_rresp = reads_.response();
        outputs.s_axil_bvalid = writes_.answered;
        outputs.s_axil_bresp = writes_.response();
        ring_.show(outputs);
    }

    gfb::TlmModel block_;
    RingBridge ring_;
    RegisterChannel::Socket host_{"host"};
    RegisterChannel reads_{"reads", host_, tlm::TLM_READ_COMMAND};
    RegisterChannel writes_{"writes", host_, tlm::TLM_WRITE_COMMAND};
    sc_core::sc_signal<bool> irq_{"irq"};
};

} // namespace

backend *tlm_backend_open(const gfb_config *config, GError **error) {
    return platform_open(TlmPlatform::make, *config, error);
}
