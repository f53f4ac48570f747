// A virtual platform in which a GPU faults once, a millisecond in, and a CPU serves the interrupt.
#include <gfb_configs.h>
#include <gfb_regs.h>
#include <gfb_tlm.h>

using namespace sc_core;

struct Platform : sc_module, tlm::tlm_analysis_if<gfb::Command> {
    gfb::TlmModel block{"block", GFB_CONFIG_RTX3070, sc_time(1, SC_NS)};
    tlm_utils::simple_initiator_socket<Platform> cpu{"cpu"};
    tlm_utils::simple_target_socket<Platform> memory{"memory"};
    sc_signal<bool> irq{"irq"};
    uint32_t ring[16][8]{};

    SC_CTOR(Platform) {
        cpu.bind(block.registers);
        block.memory.bind(memory);
        block.irq(irq);
        block.commands.bind(*this);
        memory.register_b_transport(this, &Platform::write_ring);
        SC_THREAD(run_cpu);
        SC_THREAD(run_gpu);
    }

    void write_ring(tlm::tlm_generic_payload &payload, sc_time &delay) {
        std::memcpy(ring[payload.get_address() / 32], payload.get_data_ptr(), 32);
        delay += sc_time(30, SC_NS);
        payload.set_response_status(tlm::TLM_OK_RESPONSE);
    }

    void write_register(uint32_t offset, uint32_t value) {
        tlm::tlm_generic_payload payload;
        payload.set_write();
        payload.set_address(offset);
        payload.set_data_ptr(reinterpret_cast<unsigned char *>(&value));
        payload.set_data_length(4);
        payload.set_streaming_width(4);
        sc_time delay = SC_ZERO_TIME;
        cpu->b_transport(payload, delay);
        sc_assert(payload.is_response_ok());
    }

    void run_cpu() {
        write_register(GFB_REG_SIZE, GFB_SIZE_ENABLE_MASK | 16);
        write_register(GFB_REG_INTR_ENABLE_SET, GFB_INTR_ENABLE_SET_RING_MASK);
        wait(irq.posedge_event());
        std::cout << sc_time_stamp() << ": fault at 0x" << std::hex << ring[0][2] << '\n';
        write_register(GFB_REG_GET, 1);
        write_register(GFB_REG_COMMAND, GFB_ACTION_REPLAY);
    }

    void run_gpu() {
        wait(1, SC_MS);
        block.send_fault(0, {0x1234, 0, GFB_ACCESS_READ, 0});
    }

    void write(const gfb::Command &command) override {
        if (command.action == GFB_ACTION_REPLAY)
            std::cout << sc_time_stamp() << ": replay\n";
    }
};

int sc_main(int, char **) {
    Platform platform("platform");
    sc_start();
    return 0;
}
