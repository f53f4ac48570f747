// The GPU fault buffer. docs/interfaces.md has the contract of its pins.
//
// Every output depends on registers alone. Nothing happens, handshakes included, at an edge where
// clk_en_i is low. rst_ni is synchronous and works whatever clk_en_i is. A port that serves several
// SMs or fault ports is a flat vector with element k at [k*WIDTH +: WIDTH].
`default_nettype none

module gfb #(
    parameter integer SMS               = 1,
    parameter integer WARPS             = 4,
    parameter integer SLOTS             = 1,
    parameter integer TRACKED_REGISTERS = 8,
    parameter integer PORTS             = 2,
    parameter integer ADDRESS_BITS      = 26,
    parameter integer CONTEXT_BITS      = 1,
    parameter integer PC_BITS           = 4,
    parameter integer BLOCK_BITS        = 10,
    parameter integer MAP_ENTRIES       = 2,
    parameter integer STREAMS           = 4,
    parameter integer RING_BITS         = 6,
    parameter integer AXI_ADDRESS_BITS  = 32,
    parameter integer AXI_DATA_BITS     = 32,
    parameter integer WRITES_IN_FLIGHT  = 2,
    parameter integer TIMESTAMP_BITS    = 16,
    parameter integer TIMER_BITS        = 12,
    parameter integer COUNTER_BITS      = 16,

    // Derived widths; leave them alone.
    parameter integer PAGE_BITS = ADDRESS_BITS - 12,
    parameter integer PORT_BITS = PORTS > 1 ? $clog2(PORTS) : 1,
    parameter integer WARP_BITS = WARPS > 1 ? $clog2(WARPS) : 1
) (
    input wire clk_i,
    input wire rst_ni,
    input wire clk_en_i,

    // Faults, one port for each micro-TLB.
    input  wire [             PORTS-1:0] fault_valid_i,
    output wire [             PORTS-1:0] fault_ready_o,
    input  wire [   PORTS*PAGE_BITS-1:0] fault_page_i,
    input  wire [PORTS*CONTEXT_BITS-1:0] fault_context_i,
    input  wire [           PORTS*3-1:0] fault_access_i,
    input  wire [           PORTS*5-1:0] fault_type_i,

    // Replay and cancel, for one cycle.
    output wire [             2:0] command_action_o,
    output wire [             2:0] command_accesses_o,
    output wire [   PORT_BITS-1:0] command_port_o,
    output wire [CONTEXT_BITS-1:0] command_context_o,
    output wire [   PAGE_BITS-1:0] command_page_o,

    input wire                    kernel_launch_i,
    input wire [  BLOCK_BITS-1:0] kernel_blocks_i,
    input wire [CONTEXT_BITS-1:0] kernel_context_i,

    // What each SM shows to its inspector.
    input wire [           SMS-1:0] sm_valid_i,
    input wire [     SMS*WARPS-1:0] sm_live_i,
    input wire [     SMS*WARPS-1:0] sm_barrier_i,
    input wire [           SMS-1:0] sm_access_valid_i,
    input wire [           SMS-1:0] sm_access_faulted_i,
    input wire [ SMS*WARP_BITS-1:0] sm_access_warp_i,
    input wire [        SMS*10-1:0] sm_access_destination_i,
    input wire [   SMS*PC_BITS-1:0] sm_access_pc_i,
    input wire [SMS*BLOCK_BITS-1:0] sm_access_block_i,
    input wire [ SMS*PAGE_BITS-1:0] sm_access_page_i,
    input wire [           SMS-1:0] sm_window_valid_i,
    input wire [           SMS-1:0] sm_window_first_i,
    input wire [ SMS*WARP_BITS-1:0] sm_window_warp_i,
    input wire [        SMS*32-1:0] sm_window_lanes_i,
    input wire [   SMS*SLOTS*3-1:0] sm_window_class_i,
    input wire [  SMS*SLOTS*50-1:0] sm_window_operands_i,
    input wire [           SMS-1:0] sm_peek_valid_i,
    input wire [   SMS*PC_BITS-1:0] sm_peek_pc_i,
    input wire [SMS*BLOCK_BITS-1:0] sm_peek_block_i,
    input wire [ SMS*PAGE_BITS-1:0] sm_peek_page_i,

    output wire irq_o,

    // AXI4 master, write only: the ring.
    output wire                        m_axi_awvalid,
    input  wire                        m_axi_awready,
    output wire                        m_axi_awid,
    output wire [AXI_ADDRESS_BITS-1:0] m_axi_awaddr,
    output wire [                 7:0] m_axi_awlen,
    output wire [                 2:0] m_axi_awsize,
    output wire [                 1:0] m_axi_awburst,
    output wire [                 3:0] m_axi_awcache,
    output wire [                 2:0] m_axi_awprot,
    output wire                        m_axi_wvalid,
    input  wire                        m_axi_wready,
    output wire [   AXI_DATA_BITS-1:0] m_axi_wdata,
    output wire [ AXI_DATA_BITS/8-1:0] m_axi_wstrb,
    output wire                        m_axi_wlast,
    input  wire                        m_axi_bvalid,
    output wire                        m_axi_bready,
    input  wire                        m_axi_bid,
    input  wire [                 1:0] m_axi_bresp,

    // AXI4-Lite slave: the registers.
    input  wire        s_axil_awvalid,
    output wire        s_axil_awready,
    input  wire [ 7:0] s_axil_awaddr,
    input  wire [ 2:0] s_axil_awprot,
    input  wire        s_axil_wvalid,
    output wire        s_axil_wready,
    input  wire [31:0] s_axil_wdata,
    input  wire [ 3:0] s_axil_wstrb,
    output wire        s_axil_bvalid,
    input  wire        s_axil_bready,
    output wire [ 1:0] s_axil_bresp,
    input  wire        s_axil_arvalid,
    output wire        s_axil_arready,
    input  wire [ 7:0] s_axil_araddr,
    input  wire [ 2:0] s_axil_arprot,
    output wire        s_axil_rvalid,
    input  wire        s_axil_rready,
    output wire [31:0] s_axil_rdata,
    output wire [ 1:0] s_axil_rresp
);

  gfb_parameter_check #(
      .SMS(SMS),
      .WARPS(WARPS),
      .SLOTS(SLOTS),
      .TRACKED_REGISTERS(TRACKED_REGISTERS),
      .PORTS(PORTS),
      .ADDRESS_BITS(ADDRESS_BITS),
      .CONTEXT_BITS(CONTEXT_BITS),
      .PC_BITS(PC_BITS),
      .BLOCK_BITS(BLOCK_BITS),
      .MAP_ENTRIES(MAP_ENTRIES),
      .STREAMS(STREAMS),
      .RING_BITS(RING_BITS),
      .AXI_ADDRESS_BITS(AXI_ADDRESS_BITS),
      .AXI_DATA_BITS(AXI_DATA_BITS),
      .WRITES_IN_FLIGHT(WRITES_IN_FLIGHT),
      .TIMESTAMP_BITS(TIMESTAMP_BITS),
      .TIMER_BITS(TIMER_BITS),
      .COUNTER_BITS(COUNTER_BITS)
  ) u_parameter_check ();

  wire unused_bus_inputs = &{
    m_axi_bid, s_axil_awprot, s_axil_arprot, s_axil_awaddr[1:0], s_axil_araddr[1:0]
  };

  // Register accesses.
  wire write;
  wire [5:0] write_word, read_word;
  wire [31:0] write_mask, write_data, read_data, count;

  // Settings.
  wire [AXI_ADDRESS_BITS-1:12] ring_base;
  wire [RING_BITS:0] ring_size;
  wire [RING_BITS-1:0] defer_fill;
  wire [TIMER_BITS-1:0] defer_settle, defer_ceiling;
  wire [1:0] defer_mode;
  wire ring_enabled, overflow_interrupts, prefetch_wanted;
  wire defer_inspect, defer_dependences, defer_adaptive, merge_filter, merge_ranges, hint_enable;
  wire [7:0] hint_credit, hint_least_wave;
  wire [5:0] hint_bonus, hint_toll;
  wire [$clog2(STREAMS)-1:0] load_index;
  wire [PAGE_BITS-5:0] load_base;
  wire [31:0] load_shape;

  // The fault that leaves the intake, and the record that reaches the ring writer.
  wire taken_valid, taken_ready, taken_fatal, fatal_in_intake, record_valid, record_ready, record_hint;
  wire [PAGE_BITS-1:0] taken_page, record_page;
  wire [CONTEXT_BITS-1:0] taken_context, record_context;
  wire [2:0] taken_access, record_access;
  wire [4:0] taken_type, record_type;
  wire [PORT_BITS-1:0] taken_port, record_port;
  wire [8:0] record_extra_pages;

  // The ring and the interrupt.
  wire [RING_BITS-1:0] get, put, tail;
  wire claim, may_claim, found_full;
  wire ring_closed, ring_full, ring_crowded, ring_occupied, ring_moved;
  wire overflow, overflow_clear, corrupted, bus_error, fill_reached;
  wire [2:0] causes_pending, causes_enabled;
  wire fault_taken, sent_hint, dropped, interrupted;

  // Deferral.
  wire hold, load_pending, filtered, merged, deferred;
  wire ended_by_verdict, ended_by_bound, ended_urgently;
  wire [TIMER_BITS-1:0] defer_bound;
  wire replay;
  wire writer_busy = !record_ready || m_axi_bready;  // records accepted but not yet behind PUT

  gfb_intake #(
      .PORTS(PORTS),
      .PORT_BITS(PORT_BITS),
      .PAGE_BITS(PAGE_BITS),
      .CONTEXT_BITS(CONTEXT_BITS)
  ) u_intake (
      .taken_o(fault_taken),
      .holds_fatal_o(fatal_in_intake),
      .record_valid_o(taken_valid),
      .record_ready_i(taken_ready),
      .record_page_o(taken_page),
      .record_context_o(taken_context),
      .record_access_o(taken_access),
      .record_type_o(taken_type),
      .record_port_o(taken_port),
      .record_fatal_o(taken_fatal),
      .*
  );

  gfb_gatherer #(
      .SMS(SMS),
      .WARPS(WARPS),
      .WARP_BITS(WARP_BITS),
      .SLOTS(SLOTS),
      .TRACKED_REGISTERS(TRACKED_REGISTERS),
      .PORT_BITS(PORT_BITS),
      .PAGE_BITS(PAGE_BITS),
      .CONTEXT_BITS(CONTEXT_BITS),
      .PC_BITS(PC_BITS),
      .BLOCK_BITS(BLOCK_BITS),
      .MAP_ENTRIES(MAP_ENTRIES),
      .STREAMS(STREAMS),
      .TIMER_BITS(TIMER_BITS)
  ) u_gatherer (
      .defer_mode_i(defer_mode),
      .defer_inspect_i(defer_inspect),
      .defer_dependences_i(defer_dependences),
      .defer_adaptive_i(defer_adaptive),
      .defer_settle_i(defer_settle),
      .defer_ceiling_i(defer_ceiling),
      .merge_filter_i(merge_filter),
      .merge_ranges_i(merge_ranges),
      .hint_enable_i(hint_enable),
      .hint_credit_i(hint_credit),
      .hint_least_wave_i(hint_least_wave),
      .hint_bonus_i(hint_bonus),
      .hint_toll_i(hint_toll),
      .load_i(write && write_word == gfb_regs_pkg::REG_STREAM_LOAD),
      .load_index_i(load_index),
      .load_base_i(load_base),
      .load_shape_i(load_shape),
      .replay_i(replay),
      .ring_closed_i(ring_closed),
      .ring_occupied_i(ring_occupied),
      .fill_reached_i(fill_reached),
      .writer_busy_i(writer_busy),
      .fatal_in_intake_i(fatal_in_intake),
      .fault_valid_i(taken_valid),
      .fault_ready_o(taken_ready),
      .fault_page_i(taken_page),
      .fault_context_i(taken_context),
      .fault_access_i(taken_access),
      .fault_type_i(taken_type),
      .fault_port_i(taken_port),
      .fault_fatal_i(taken_fatal),
      .record_valid_o(record_valid),
      .record_ready_i(record_ready),
      .record_page_o(record_page),
      .record_context_o(record_context),
      .record_access_o(record_access),
      .record_type_o(record_type),
      .record_port_o(record_port),
      .record_extra_pages_o(record_extra_pages),
      .record_hint_o(record_hint),
      .patience_o(defer_bound),
      .hold_o(hold),
      .load_pending_o(load_pending),
      .filtered_o(filtered),
      .merged_o(merged),
      .deferred_o(deferred),
      .ended_by_verdict_o(ended_by_verdict),
      .ended_by_bound_o(ended_by_bound),
      .ended_urgently_o(ended_urgently),
      .*
  );

  gfb_ring_writer #(
      .PORT_BITS(PORT_BITS),
      .PAGE_BITS(PAGE_BITS),
      .CONTEXT_BITS(CONTEXT_BITS),
      .RING_BITS(RING_BITS),
      .AXI_ADDRESS_BITS(AXI_ADDRESS_BITS),
      .AXI_DATA_BITS(AXI_DATA_BITS),
      .TIMESTAMP_BITS(TIMESTAMP_BITS)
  ) u_ring_writer (
      .record_valid_i(record_valid),
      .record_ready_o(record_ready),
      .record_page_i(record_page),
      .record_context_i(record_context),
      .record_access_i(record_access),
      .record_type_i(record_type),
      .record_port_i(record_port),
      .record_extra_pages_i(record_extra_pages),
      .record_hint_i(record_hint),
      .base_i(ring_base),
      .prefetch_wanted_i(prefetch_wanted),
      .tail_i(tail),
      .closed_i(ring_closed),
      .full_i(ring_full),
      .crowded_i(ring_crowded),
      .may_claim_i(may_claim),
      .claim_o(claim),
      .overflow_o(found_full),
      .sent_hint_o(sent_hint),
      .dropped_o(dropped),
      .*
  );

  gfb_ring #(
      .RING_BITS(RING_BITS),
      .WRITES_IN_FLIGHT(WRITES_IN_FLIGHT)
  ) u_ring (
      .write_i(write),
      .write_word_i(write_word),
      .write_mask_i(write_mask),
      .write_data_i(write_data),
      .enabled_i(ring_enabled),
      .size_i(ring_size),
      .fill_i(defer_fill),
      .claim_i(claim),
      .overflow_i(found_full),
      .tail_o(tail),
      .closed_o(ring_closed),
      .full_o(ring_full),
      .crowded_o(ring_crowded),
      .may_claim_o(may_claim),
      .get_o(get),
      .put_o(put),
      .overflow_o(overflow),
      .overflow_clear_o(overflow_clear),
      .corrupted_o(corrupted),
      .bus_error_o(bus_error),
      .occupied_o(ring_occupied),
      .moved_o(ring_moved),
      .fill_reached_o(fill_reached),
      .*
  );

  gfb_interrupt u_interrupt (
      .write_i(write),
      .write_word_i(write_word),
      .write_data_i(write_data[2:0]),
      .moved_i(ring_moved),
      .occupied_i(ring_occupied),
      .hold_i(hold),
      .overflow_i(overflow && overflow_interrupts),
      .overflow_clear_i(overflow_clear),
      .bus_error_i(bus_error),
      .pending_o(causes_pending),
      .enabled_o(causes_enabled),
      .rises_o(interrupted),
      .*
  );

  gfb_axil u_axil (
      .s_axil_awaddr(s_axil_awaddr[7:2]),
      .s_axil_araddr(s_axil_araddr[7:2]),
      .write_o(write),
      .write_word_o(write_word),
      .write_mask_o(write_mask),
      .write_data_o(write_data),
      .read_word_o(read_word),
      .read_data_i(read_data),
      .*
  );

  gfb_registers #(
      .SMS(SMS),
      .WARPS(WARPS),
      .SLOTS(SLOTS),
      .PORTS(PORTS),
      .PORT_BITS(PORT_BITS),
      .ADDRESS_BITS(ADDRESS_BITS),
      .CONTEXT_BITS(CONTEXT_BITS),
      .MAP_ENTRIES(MAP_ENTRIES),
      .STREAMS(STREAMS),
      .RING_BITS(RING_BITS),
      .AXI_ADDRESS_BITS(AXI_ADDRESS_BITS),
      .TIMER_BITS(TIMER_BITS),
      .COUNTER_BITS(COUNTER_BITS)
  ) u_registers (
      .replay_o(replay),
      .write_i(write),
      .write_word_i(write_word),
      .write_mask_i(write_mask),
      .write_data_i(write_data),
      .read_word_i(read_word),
      .read_data_o(read_data),
      .get_i(get),
      .put_i(put),
      .overflow_i(overflow),
      .corrupted_i(corrupted),
      .bus_error_i(bus_error),
      .occupied_i(ring_occupied),
      .busy_i(writer_busy),
      .hold_i(hold),
      .pending_i(causes_pending),
      .enabled_i(causes_enabled),
      .defer_bound_i(defer_bound),
      .load_pending_i(load_pending),
      .count_i(count),
      .ring_base_o(ring_base),
      .ring_size_o(ring_size),
      .ring_enabled_o(ring_enabled),
      .overflow_interrupts_o(overflow_interrupts),
      .prefetch_wanted_o(prefetch_wanted),
      .defer_mode_o(defer_mode),
      .defer_inspect_o(defer_inspect),
      .defer_dependences_o(defer_dependences),
      .defer_adaptive_o(defer_adaptive),
      .defer_settle_o(defer_settle),
      .defer_ceiling_o(defer_ceiling),
      .defer_fill_o(defer_fill),
      .merge_filter_o(merge_filter),
      .merge_ranges_o(merge_ranges),
      .hint_enable_o(hint_enable),
      .hint_credit_o(hint_credit),
      .hint_least_wave_o(hint_least_wave),
      .hint_bonus_o(hint_bonus),
      .hint_toll_o(hint_toll),
      .load_index_o(load_index),
      .load_base_o(load_base),
      .load_shape_o(load_shape),
      .*
  );

  // One for each COUNT_* register but the last, from the highest address down.
  localparam integer EVENTS = 13;
  wire [EVENTS-1:0] events = {
    hold, ended_urgently, ended_by_bound, ended_by_verdict, deferred, replay, interrupted,
    dropped, sent_hint, claim, merged, filtered, fault_taken
  };

  if (COUNTER_BITS > 0) begin : g_counters
    gfb_counters #(
        .COUNTER_BITS(COUNTER_BITS),
        .EVENTS(EVENTS)
    ) u_counters (
        .write_i(write),
        .write_word_i(write_word),
        .write_data_i(write_data[gfb_regs_pkg::COUNTER_CLEAR_ALL]),
        .read_word_i(read_word),
        .count_o(count),
        .events_i(events),
        .*
    );
  end else begin : g_no_counters
    wire unused_events = &events;
    assign count = '0;
  end

endmodule

`default_nettype wire
