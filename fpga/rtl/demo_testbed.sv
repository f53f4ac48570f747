// The block between the traffic generator and the ring's memory. All three stand still except for
// the cycles that a write to the I/O bus asks for, so no result depends on the processor or the
// link. fpga/firmware/machine.h has the addresses.
//
// The address and data of an access hold until busy_o, which rises within three cycles, is low.
`default_nettype none

module demo_testbed (
    input wire clk_i,

    input  wire        write_i,
    input  wire [15:0] address_i,
    input  wire [31:0] write_data_i,
    output wire [31:0] read_data_o,   // from the third cycle of an address
    output wire        busy_o
);

  localparam integer SMS = demo_config::SMS, WARPS = demo_config::WARPS;
  localparam integer PORTS = demo_config::PORTS, RING_BITS = demo_config::RING_BITS;
  localparam integer PAGE_BITS = demo_config::ADDRESS_BITS - 12, PC_BITS = demo_config::PC_BITS;
  localparam integer BLOCK_BITS = demo_config::BLOCK_BITS, TABLE_BITS = $clog2(32 * SMS * WARPS);
  localparam integer CONTEXT_BITS = demo_config::CONTEXT_BITS, SLOTS = demo_config::SLOTS;

  localparam [2:0] CONTROL = 0, WRITE_REGISTER = 1, READ_REGISTER = 2, PROGRAM = 3, TABLE = 4;
  localparam [2:0] RESIDENCY = 5, RING = 7;
  localparam [31:0] IDENTITY = 32'h67666201;
  localparam [31:0] SHAPE = {8'(RING_BITS), 8'(BLOCK_BITS), 8'(PAGE_BITS), 8'(SMS * WARPS)};
  localparam [20:0] REGISTER_CYCLES = 8;
  localparam [4:0] INVALID_PTE = 2;

  wire [2:0] area = address_i[15:13];
  logic rst_nq, launch_q, run_q, write_register_q, read_register_q;
  logic load_program_q, load_table_q, load_residency_q;

  always_ff @(posedge clk_i) begin
    rst_nq <= !(write_i && area == CONTROL && address_i[1:0] == 2'd0);
    launch_q <= write_i && area == CONTROL && address_i[1:0] == 2'd1;
    run_q <= write_i && area == CONTROL && address_i[1];
    write_register_q <= write_i && area == WRITE_REGISTER;
    read_register_q <= write_i && area == READ_REGISTER;
    load_program_q <= write_i && area == PROGRAM;
    load_table_q <= write_i && area == TABLE;
    load_residency_q <= write_i && area == RESIDENCY;
  end

  // The clock enable, which comes straight from a register.
  wire irq, done;
  logic clk_en_q, going_q, until_event_q;
  logic [20:0] left_q;  // cycles, less one
  logic [31:0] cycles_q;
  wire begins = run_q || write_register_q || read_register_q;
  wire goes_on = going_q && !left_q[20] && !(until_event_q && (irq || done));

  assign busy_o = going_q;

  always_ff @(posedge clk_i) begin
    if (going_q) left_q <= left_q - 1'b1;
    else left_q <= run_q ? 21'(write_data_i[19:0]) : REGISTER_CYCLES - 1'b1;
    if (!going_q) until_event_q <= run_q && address_i[0];
    clk_en_q <= goes_on;
    going_q  <= rst_nq && (begins || goes_on);
    if (!rst_nq) cycles_q <= '0;
    else if (clk_en_q && !done) cycles_q <= cycles_q + 1'b1;
  end

  // The register bus. A read's answer stays on it until the next read.
  wire awready, wready, arready;
  wire [31:0] register_data;
  logic awvalid_q, wvalid_q, arvalid_q, started_q, one_warp_q;
  logic [BLOCK_BITS-1:0] blocks_q;
  logic [7:0] ramp_q;

  always_ff @(posedge clk_i) begin
    awvalid_q <= rst_nq && (write_register_q || (awvalid_q && !(clk_en_q && awready)));
    wvalid_q  <= rst_nq && (write_register_q || (wvalid_q && !(clk_en_q && wready)));
    arvalid_q <= rst_nq && (read_register_q || (arvalid_q && !(clk_en_q && arready)));
    started_q <= rst_nq && (launch_q || started_q);
    if (launch_q) {one_warp_q, ramp_q} <= write_data_i[24:16];
    if (launch_q) blocks_q <= write_data_i[BLOCK_BITS-1:0];
  end

  wire [BLOCK_BITS-1:0] launched, block;
  wire [PORTS-1:0] fault_valid, fault_ready;
  wire [SMS*WARPS-1:0] live;
  wire [SMS-1:0] access_valid, window_valid;
  wire [$clog2(WARPS)-1:0] warp;
  wire [PAGE_BITS-1:0] page;
  wire [3:0] cursor;
  wire [2:0] action, instruction_class;
  wire [29:0] operands;
  wire launch, faulted, is_write, first;

  demo_traffic #(SMS, WARPS, PORTS, PAGE_BITS, BLOCK_BITS, TABLE_BITS) u_traffic (
      .clk_i,
      .rst_ni(rst_nq),
      .clk_en_i(clk_en_q),
      .load_program_i(load_program_q),
      .load_table_i(load_table_q),
      .load_residency_i(load_residency_q),
      .load_address_i(address_i[12:0]),
      .load_data_i(write_data_i[15:0]),
      .start_i(started_q),
      .blocks_i(blocks_q),
      .ramp_i(ramp_q),
      .one_warp_i(one_warp_q),
      .launch_o(launch),
      .launched_o(launched),
      .done_o(done),
      .replay_i(action != '0),
      .fault_valid_o(fault_valid),
      .fault_ready_i(fault_ready),
      .live_o(live),
      .access_valid_o(access_valid),
      .window_valid_o(window_valid),
      .warp_o(warp),
      .block_o(block),
      .cursor_o(cursor),
      .page_o(page),
      .faulted_o(faulted),
      .write_o(is_write),
      .first_o(first),
      .class_o(instruction_class),
      .operands_o(operands)
  );

  logic [BLOCK_BITS-1:0] unstarted_q;

  always_ff @(posedge clk_i) begin
    if (!rst_nq) unstarted_q <= '0;
    else if (clk_en_q) unstarted_q <= blocks_q - launched;
  end

  wire ring_awvalid, ring_awready, ring_wvalid, ring_wready, ring_wlast, ring_bvalid, ring_bready;
  wire [demo_config::AXI_ADDRESS_BITS-1:0] ring_awaddr;
  wire [demo_config::AXI_DATA_BITS-1:0] ring_wdata;
  wire [31:0] ring_word;
  wire unused_address_bits = &ring_awaddr;

  demo_ring #(RING_BITS, demo_config::AXI_DATA_BITS) u_ring (
      .clk_i,
      .rst_ni(rst_nq),
      .clk_en_i(clk_en_q),
      .awvalid_i(ring_awvalid),
      .awready_o(ring_awready),
      .entry_i(ring_awaddr[5+:RING_BITS]),
      .wvalid_i(ring_wvalid),
      .wready_o(ring_wready),
      .wdata_i(ring_wdata),
      .wlast_i(ring_wlast),
      .bvalid_o(ring_bvalid),
      .bready_i(ring_bready),
      .word_i(address_i[RING_BITS+2:0]),
      .word_o(ring_word)
  );

  // verilator lint_off PINMISSING
  gfb #(`DEMO_BLOCK_PARAMETERS) u_block (
      .clk_i,
      .rst_ni(rst_nq),
      .clk_en_i(clk_en_q),
      .fault_valid_i(fault_valid),
      .fault_ready_o(fault_ready),
      .fault_page_i({PORTS{page}}),
      .fault_context_i({PORTS * CONTEXT_BITS{1'b0}}),
      .fault_access_i({PORTS{2'b0, is_write}}),
      .fault_type_i({PORTS{INVALID_PTE}}),
      .command_action_o(action),
      .kernel_launch_i(launch),
      .kernel_blocks_i(unstarted_q),
      .kernel_context_i({CONTEXT_BITS{1'b0}}),
      .sm_valid_i({SMS{1'b1}}),
      .sm_live_i(live),
      .sm_barrier_i({SMS * WARPS{1'b0}}),
      .sm_access_valid_i(access_valid),
      .sm_access_faulted_i({SMS{faulted}}),
      .sm_access_warp_i({SMS{warp}}),
      .sm_access_destination_i({SMS{operands[9:0]}}),
      .sm_access_pc_i({SMS{PC_BITS'(cursor)}}),
      .sm_access_block_i({SMS{block}}),
      .sm_access_page_i({SMS{page}}),
      .sm_window_valid_i(window_valid),
      .sm_window_first_i({SMS{first}}),
      .sm_window_warp_i({SMS{warp}}),
      .sm_window_lanes_i({SMS * 32{1'b1}}),
      .sm_window_class_i({SMS{(SLOTS * 3)'(instruction_class)}}),
      .sm_window_operands_i({SMS{(SLOTS * 50)'(operands)}}),
      .sm_peek_valid_i({SMS{1'b0}}),
      .sm_peek_pc_i({SMS * PC_BITS{1'b0}}),
      .sm_peek_block_i({SMS * BLOCK_BITS{1'b0}}),
      .sm_peek_page_i({SMS * PAGE_BITS{1'b0}}),
      .irq_o(irq),
      .m_axi_awvalid(ring_awvalid),
      .m_axi_awready(ring_awready),
      .m_axi_awaddr(ring_awaddr),
      .m_axi_wvalid(ring_wvalid),
      .m_axi_wready(ring_wready),
      .m_axi_wdata(ring_wdata),
      .m_axi_wlast(ring_wlast),
      .m_axi_bvalid(ring_bvalid),
      .m_axi_bready(ring_bready),
      .m_axi_bid(1'b0),
      .m_axi_bresp(2'b00),
      .s_axil_awvalid(awvalid_q),
      .s_axil_awready(awready),
      .s_axil_awaddr({address_i[5:0], 2'b0}),
      .s_axil_awprot(3'b0),
      .s_axil_wvalid(wvalid_q),
      .s_axil_wready(wready),
      .s_axil_wdata(write_data_i),
      .s_axil_wstrb(4'hf),
      .s_axil_bready(1'b1),
      .s_axil_arvalid(arvalid_q),
      .s_axil_arready(arready),
      .s_axil_araddr({address_i[5:0], 2'b0}),
      .s_axil_arprot(3'b0),
      .s_axil_rready(arvalid_q),
      .s_axil_rdata(register_data)
  );
  // verilator lint_on PINMISSING

  logic [4:0] reads_control_q;
  logic reads_ring_q;

  always_ff @(posedge clk_i) begin
    reads_control_q <= 5'(area == CONTROL) << address_i[2:0];
    reads_ring_q <= area == RING;
  end

  assign read_data_o = (reads_control_q[0] ? IDENTITY : '0) | (reads_control_q[1] ? SHAPE : '0) |
      (reads_control_q[2] ? {16'(launched), 14'b0, done, irq} : '0) |
      (reads_control_q[3] ? cycles_q : '0) | (reads_control_q[4] ? register_data : '0) |
      (reads_ring_q ? ring_word : '0);

endmodule

`default_nettype wire
