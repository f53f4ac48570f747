// Random faults and bus stalls for `BLOCK, which is gfb or gfb_dpi. With +plant_bug the interrupt
// sticks after a while, to show what the checker says.
module bench;
  `include "gfb_signals.svh"

  `BLOCK #(`GFB_PARAMETERS) dut (.*);

  int cycle = 0, packets = 0, unanswered = 0;
  bit [31:0] digest = 0;

  always #5 clk_i = !clk_i;

  // The only register write enables the ring.
  always @(posedge clk_i) begin
    cycle <= cycle + 1;
    {rst_ni, clk_en_i, s_axil_bready, s_axil_wstrb} <= '1;
    s_axil_awaddr <= {gfb_regs_pkg::REG_SIZE, 2'b00};
    s_axil_wdata <= 1 << gfb_regs_pkg::SIZE_ENABLE | 1 << gfb_regs_pkg::SIZE_SET_DEFAULT;
    if (cycle == 1) {s_axil_awvalid, s_axil_wvalid} <= '1;
    else if (s_axil_awready) {s_axil_awvalid, s_axil_wvalid} <= '0;
  end

  for (genvar port = 0; port < PORTS; port++) begin : g_micro_tlb
    always @(posedge clk_i)
      if (!fault_valid_i[port] || fault_ready_o[port]) begin
        fault_valid_i[port] <= $urandom % 32 == 0;
        fault_page_i[port*PAGE_BITS+:PAGE_BITS] <= PAGE_BITS'($urandom);
      end
  end

  // The memory.
  wire beat = rst_ni && m_axi_wvalid && m_axi_wready;
  always @(posedge clk_i) begin
    m_axi_awready <= 1;
    m_axi_wready <= $urandom % 4 != 0;
    m_axi_bvalid <= unanswered != 0 && !m_axi_bvalid;
    unanswered <= unanswered + int'(beat && m_axi_wlast) - int'(m_axi_bvalid);
    packets <= packets + int'(beat && m_axi_wlast);
    if (beat) digest <= digest * 31 + m_axi_wdata[31:0];
  end

  initial begin
    #20000 if ($test$plusargs("plant_bug")) force dut.irq_o = 1;
    #20000 $display("%0d packets, digest %h", packets, digest);
    $finish;
  end
endmodule
