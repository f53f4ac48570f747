// The TLM model's memory side: each burst on the block's AXI4 pins becomes one b_transport call.
#ifndef GFB_TLM_WRITES_H
#define GFB_TLM_WRITES_H

#include "gfb_model.h"

#include <algorithm>
#include <array>
#include <systemc>
#include <tlm>

namespace gfb {

// The block's clock. Cycle n starts at n periods and ends with an edge.
class Clock {
  public:
    explicit Clock(const sc_core::sc_time &period) : period_(period.value()) {
        if (period_ == 0)
            SC_REPORT_ERROR("/gfb/configuration", "the clock period is below the time resolution");
    }

    uint64_t cycle_after(const sc_core::sc_time &delay = sc_core::SC_ZERO_TIME) const {
        return (sc_core::sc_time_stamp() + delay).value() / period_;
    }

    sc_core::sc_time time_to_end_of(uint64_t cycle) const {
        return sc_core::sc_time::from_value((cycle + 1) * period_) - sc_core::sc_time_stamp();
    }

    // An earlier request wins. One beyond the end of time is dropped.
    void wake_at_end_of(uint64_t cycle) {
        if (cycle < UINT64_MAX / period_ - 1)
            wake.notify(time_to_end_of(cycle));
    }

    sc_core::sc_event wake;

  private:
    uint64_t period_;
};

using MemoryPort = sc_core::sc_port_b<tlm::tlm_fw_transport_if<>>;

// One write in flight. Each has a thread, so writes overlap even if the target waits.
class Write : public sc_core::sc_module {
  public:
    SC_HAS_PROCESS(Write);
    Write(const sc_core::sc_module_name &name, MemoryPort &memory, Clock &clock)
        : sc_module(name), memory_(memory), clock_(clock) {
        SC_THREAD(transport);
    }

    void start() {
        answer_cycle = UINT64_MAX;
        started_.notify(sc_core::SC_ZERO_TIME);
    }

    uint64_t address = 0;
    std::array<uint32_t, 8> packet{};
    uint64_t answer_cycle = UINT64_MAX; // until the target returns
    bool failed = false;

  private:
    void transport() {
        for (;;) {
            wait(started_);
            const uint64_t first_cycle = clock_.cycle_after();
            payload_.set_write();
            payload_.set_address(address);
            payload_.set_data_ptr(reinterpret_cast<unsigned char *>(packet.data()));
            payload_.set_data_length(sizeof packet);
            payload_.set_streaming_width(sizeof packet);
            payload_.set_dmi_allowed(false);
            payload_.set_response_status(tlm::TLM_INCOMPLETE_RESPONSE);
            sc_core::sc_time delay = sc_core::SC_ZERO_TIME;
            memory_->b_transport(payload_, delay);
            failed = payload_.is_response_error();
            answer_cycle = std::max(clock_.cycle_after(delay), first_cycle + 1);
            clock_.wake_at_end_of(answer_cycle);
        }
    }

    MemoryPort &memory_;
    Clock &clock_;
    sc_core::sc_event started_;
    tlm::tlm_generic_payload payload_; // not local, since the thread's stack is never unwound
};

// The block gets its responses in the order of its writes, as AXI4 has it for one ID.
class Writes {
  public:
    Writes(const gfb_config &config, MemoryPort &memory, Clock &clock)
        : beat_words_(config.axi_data_bits / 32) {
        writes_.init(config.writes_in_flight,
                     [&](const char *name, size_t) { return new Write(name, memory, clock); });
    }

    // At the start of every cycle in which the block shows an address or data.
    void accept(const gfb_outputs &block, gfb_inputs &pins) {
        pins.m_axi_awready = pins.m_axi_wready = started_ - answered_ < writes_.size();
        if (!pins.m_axi_wready || !block.m_axi_wvalid)
            return;
        Write &write = writes_[started_ % writes_.size()];
        if (block.m_axi_awvalid)
            write.address = block.m_axi_awaddr;
        std::copy_n(block.m_axi_wdata, beat_words_, &write.packet[words_taken_]);
        words_taken_ = block.m_axi_wlast ? 0 : words_taken_ + beat_words_;
        if (block.m_axi_wlast) {
            write.start();
            started_++;
        }
    }

    uint64_t next_answer_cycle() const {
        return answered_ == started_ ? UINT64_MAX : oldest().answer_cycle;
    }

    // Before every edge. The block is ready for a response whenever one is owed.
    void answer(uint64_t cycle, gfb_inputs &pins) {
        constexpr uint8_t slave_error = 2;
        pins.m_axi_bvalid = false;
        if (next_answer_cycle() > cycle)
            return;
        pins.m_axi_bvalid = answered_ >= first_since_reset_;
        pins.m_axi_bresp = oldest().failed ? slave_error : 0;
        answered_++;
    }

    // A call cannot be taken back, so writes in flight go on; the block never hears of them.
    void reset() {
        first_since_reset_ = started_;
        words_taken_ = 0;
    }

  private:
    const Write &oldest() const {
        return writes_[answered_ % writes_.size()];
    }

    sc_core::sc_vector<Write> writes_{"write"};
    size_t beat_words_, words_taken_ = 0;
    uint64_t started_ = 0, answered_ = 0, first_since_reset_ = 0;
};

} // namespace gfb

#endif
