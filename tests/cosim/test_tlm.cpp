// The TLM model's sockets, as a platform would use and misuse them. Prints TAP.
#include "gfb_configs.h"
#include "gfb_regs.h"
#include "systemc/gfb_tlm.h"

using namespace sc_core;

namespace {

constexpr uint32_t ring_entries = 64;

// A copy, since the kernel returns a reference to its own clock.
sc_time now() {
    return sc_time_stamp();
}

struct Access {
    tlm::tlm_generic_payload payload;
    uint32_t data[2];

    Access(tlm::tlm_command command, uint64_t address, uint32_t value = 0, unsigned length = 4)
        : data{value, 0} {
        payload.set_command(command);
        payload.set_address(address);
        payload.set_data_ptr(reinterpret_cast<unsigned char *>(data));
        payload.set_data_length(length);
        payload.set_streaming_width(length);
    }
};

class Bench : public sc_module {
  public:
    SC_CTOR(Bench) {
        host.bind(block.registers);
        block.memory.bind(memory);
        block.irq(irq);
        memory.register_b_transport(this, &Bench::write_ring);
        SC_THREAD(run);
        SC_THREAD(interfere);
    }

    bool finished = false;

  private:
    // A ring entry is told by its page: page n goes to entry n.
    void write_ring(tlm::tlm_generic_payload &payload, sc_time &delay) {
        const uint64_t entry = payload.get_address() / 32;
        uint32_t words[8];
        std::memcpy(words, payload.get_data_ptr(), sizeof words);
        packets_are_right &= payload.is_write() && words[2] >> GFB_PAGE_SHIFT == entry;
        const sc_time latency = entry == 0 ? first_latency : sc_time(20, SC_NS);
        most_overlap = std::max(most_overlap, ++overlap);
        if (target_waits)
            wait(latency);
        else
            delay += latency;
        overlap--;
        payload.set_response_status(entry == failing_entry ? tlm::TLM_ADDRESS_ERROR_RESPONSE
                                                           : tlm::TLM_OK_RESPONSE);
    }

    tlm::tlm_response_status send(Access &&access, sc_time delay = SC_ZERO_TIME) {
        host->b_transport(access.payload, delay);
        last_data = access.data[0];
        return access.payload.get_response_status();
    }

    uint32_t read(uint32_t offset, unsigned length = 4) {
        send({tlm::TLM_READ_COMMAND, offset, 0, length});
        return last_data;
    }

    void write(uint32_t offset, uint32_t value, unsigned length = 4) {
        send({tlm::TLM_WRITE_COMMAND, offset, value, length});
    }

    unsigned debug(Access &&access) {
        const unsigned count = host->transport_dbg(access.payload);
        last_data = access.data[0];
        return count;
    }

    void restart_and_fault(uint32_t faults) {
        block.reset();
        wait(1, SC_NS);
        write(GFB_REG_SIZE, GFB_SIZE_ENABLE_MASK | ring_entries);
        write(GFB_REG_INTR_ENABLE_SET, GFB_INTR_ENABLE_SET_RING_MASK);
        for (uint32_t page = 0; page < faults; page++)
            block.send_fault(page % 2, {page, 0, GFB_ACCESS_READ, 0});
    }

    void check(const char *name, bool passed) {
        std::cout << (passed ? "ok " : "not ok ") << ++cases << " - " << name << '\n';
    }

    void test_registers() {
        check("a word is read", read(GFB_REG_ID) == GFB_ID_MAGIC_RESET);
        check("a byte is read", read(GFB_REG_ID + 3, 1) == GFB_ID_MAGIC_RESET >> 24);
        write(GFB_REG_RING_LO, 0x11111000);
        write(GFB_REG_RING_LO + 2, 0x2222, 2);
        check("a half word is written", read(GFB_REG_RING_LO) == 0x22221000);
        Access masked(tlm::TLM_WRITE_COMMAND, GFB_REG_RING_LO, 0x33333000);
        unsigned char enables[] = {TLM_BYTE_DISABLED, TLM_BYTE_ENABLED};
        masked.payload.set_byte_enable_ptr(enables);
        masked.payload.set_byte_enable_length(sizeof enables);
        send(std::move(masked));
        check("byte enables repeat", read(GFB_REG_RING_LO) == 0x33223000);

        check("a hole in the map is an address error",
              send({tlm::TLM_READ_COMMAND, GFB_REG_RING_LO - 4}) ==
                  tlm::TLM_ADDRESS_ERROR_RESPONSE);
        check("an address beyond the map does not wrap",
              send({tlm::TLM_READ_COMMAND, 0x100}) == tlm::TLM_ADDRESS_ERROR_RESPONSE);
        check("an access to two words is a burst error",
              send({tlm::TLM_WRITE_COMMAND, GFB_REG_RING_LO + 2}) == tlm::TLM_BURST_ERROR_RESPONSE);

        const sc_time start = now();
        send({tlm::TLM_READ_COMMAND, GFB_REG_ID}, sc_time(1, SC_US));
        check("the caller's delay passes first", now() - start == sc_time(1002, SC_NS));

        interference.notify(1, SC_NS);
        check("a reset ends an access with an error",
              send({tlm::TLM_WRITE_COMMAND, GFB_REG_RING_LO}) == tlm::TLM_GENERIC_ERROR_RESPONSE);
    }

    void interfere() {
        wait(interference);
        block.reset();
    }

    void test_debug() {
        restart_and_fault(3);
        wait(1, SC_US);
        const uint64_t deltas = sc_delta_count();
        check("a debug read sees the present value",
              debug({tlm::TLM_READ_COMMAND, GFB_REG_PUT}) == 4 && last_data == 3);
        check("a debug read stops at the end of the map",
              debug({tlm::TLM_READ_COMMAND, 0xFC, 0, 8}) == 4);
        check("a debug write is declined", debug({tlm::TLM_WRITE_COMMAND, GFB_REG_GET}) == 0);
        check("debug transport takes no time", sc_delta_count() == deltas);
        wait(1, SC_SEC);
        check("an idle second costs one delta cycle", sc_delta_count() - deltas == 1);
    }

    sc_time time_to_interrupt(bool waits) {
        target_waits = waits;
        const sc_time start = now();
        restart_and_fault(8);
        wait(irq.posedge_event());
        return now() - start;
    }

    void test_memory() {
        first_latency = sc_time(500, SC_NS);
        const sc_time annotated = time_to_interrupt(false);
        check("later writes wait for a slow one", annotated > first_latency);
        check("a target that waits is timed like one that annotates",
              time_to_interrupt(true) == annotated);
        check("writes overlap in a target that waits", most_overlap >= 4);

        restart_and_fault(8);
        wait(100, SC_NS);
        restart_and_fault(2);
        wait(450, SC_NS);
        check("responses from before a reset move nothing", read(GFB_REG_PUT) == 0);
        wait(1, SC_US);
        check("those from after it do", read(GFB_REG_PUT) == 2);

        failing_entry = 2;
        restart_and_fault(4);
        wait(1, SC_US);
        check("an error response is a bus error",
              read(GFB_REG_PUT) == (GFB_PUT_BUS_ERROR_MASK | 2));
        check("each packet reached its entry whole", packets_are_right);
    }

    void run() {
        test_registers();
        test_debug();
        test_memory();
        std::cout << "1.." << cases << '\n';
        finished = true;
    }

    static gfb_config narrow_bus() {
        gfb_config config = GFB_CONFIG_RTX2060;
        config.axi_data_bits = 64;
        return config;
    }

    gfb::TlmModel block{"block", narrow_bus(), sc_time(1, SC_NS)};
    tlm_utils::simple_initiator_socket<Bench> host{"host"};
    tlm_utils::simple_target_socket<Bench> memory{"memory"};
    sc_signal<bool> irq{"irq"};
    sc_event interference;

    sc_time first_latency{20, SC_NS};
    uint64_t failing_entry = ring_entries;
    bool target_waits = false, packets_are_right = true;
    unsigned overlap = 0, most_overlap = 0, cases = 0;
    uint32_t last_data = 0;
};

} // namespace

int sc_main(int, char **) {
    Bench bench("bench");
    sc_start(2, SC_SEC);
    return !bench.finished;
}
