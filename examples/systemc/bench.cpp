// One bench for the pin-level SystemC model and, with -DUSE_RTL, for Verilator's build of the RTL.
// Two ports offer faults, and it prints each beat that goes to the ring.
#include <gfb_configs.h>
#include <gfb_regs.h>
#include <gfb_sc_pins.h>

constexpr gfb_config config = GFB_CONFIG_ULX3S;

#ifdef USE_RTL
#include <Vgfb.h>
using Block = Vgfb;
#else
using Block = gfb::PinModel<config>;
#endif

int sc_main(int, char **) {
    sc_core::sc_clock clock("clock", 10, sc_core::SC_NS, 0.5, 5, sc_core::SC_NS);
    gfb::Signals<config> pins;
    Block block("block");
    pins.bind(block, clock);

    // drive() writes all the input signals at once.
    static gfb_inputs in;
    const auto cycle = [&] {
        pins.drive(in);
        sc_core::sc_start(clock.period());
    };
    cycle();
    in.rst_n = in.clk_en = in.m_axi_awready = in.m_axi_wready = true;

    in.s_axil_awaddr = GFB_REG_SIZE;
    in.s_axil_wdata = GFB_SIZE_ENABLE_MASK | GFB_SIZE_SET_DEFAULT_MASK;
    in.s_axil_wstrb = 0xF;
    in.s_axil_awvalid = in.s_axil_wvalid = true;
    while (!pins.s_axil_bvalid)
        cycle();
    in.s_axil_awvalid = in.s_axil_wvalid = false;

    in.fault_valid[0] = 3;
    in.fault[0].page = 0x111;
    in.fault[1].page = 0x222;
    for (int count = 0; count < 100; count++) {
        cycle();
        if (pins.m_axi_wvalid)
            std::cout << sc_core::sc_time_stamp() << ": " << std::hex << pins.m_axi_wdata << '\n';
    }
    return 0;
}
