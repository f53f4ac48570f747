// All that lies between the intake and the ring writer. The inspectors tell the timer whether more
// faults are coming, the merger holds them meanwhile, and the streams add hints when it drains.
`default_nettype none

module gfb_gatherer #(
    parameter integer SMS               = 1,
    parameter integer WARPS             = 4,
    parameter integer WARP_BITS         = 2,
    parameter integer SLOTS             = 1,
    parameter integer TRACKED_REGISTERS = 8,
    parameter integer PORT_BITS         = 1,
    parameter integer PAGE_BITS         = 14,
    parameter integer CONTEXT_BITS      = 1,
    parameter integer PC_BITS           = 4,
    parameter integer BLOCK_BITS        = 10,
    parameter integer MAP_ENTRIES       = 2,
    parameter integer STREAMS           = 4,
    parameter integer TIMER_BITS        = 12
) (
    input wire clk_i,
    input wire rst_ni,
    input wire clk_en_i,

    input wire                    kernel_launch_i,
    input wire [  BLOCK_BITS-1:0] kernel_blocks_i,
    input wire [CONTEXT_BITS-1:0] kernel_context_i,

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

    // Settings.
    input  wire [                1:0] defer_mode_i,
    input  wire                       defer_inspect_i,
    input  wire                       defer_dependences_i,
    input  wire                       defer_adaptive_i,
    input  wire [     TIMER_BITS-1:0] defer_settle_i,
    input  wire [     TIMER_BITS-1:0] defer_ceiling_i,
    input  wire                       merge_filter_i,
    input  wire                       merge_ranges_i,
    input  wire                       hint_enable_i,
    input  wire [                7:0] hint_credit_i,
    input  wire [                7:0] hint_least_wave_i,
    input  wire [                5:0] hint_bonus_i,
    input  wire [                5:0] hint_toll_i,
    input  wire                       load_i,
    input  wire [$clog2(STREAMS)-1:0] load_index_i,
    input  wire [      PAGE_BITS-5:0] load_base_i,
    input  wire [               31:0] load_shape_i,
    output wire                       load_pending_o,

    input wire replay_i,
    input wire ring_closed_i,
    input wire ring_occupied_i,
    input wire fill_reached_i,
    input wire writer_busy_i,
    input wire fatal_in_intake_i,

    input  wire                    fault_valid_i,
    output wire                    fault_ready_o,
    input  wire [   PAGE_BITS-1:0] fault_page_i,
    input  wire [CONTEXT_BITS-1:0] fault_context_i,
    input  wire [             2:0] fault_access_i,
    input  wire [             4:0] fault_type_i,
    input  wire [   PORT_BITS-1:0] fault_port_i,
    input  wire                    fault_fatal_i,

    output wire                    record_valid_o,
    input  wire                    record_ready_i,
    output wire [   PAGE_BITS-1:0] record_page_o,
    output wire [CONTEXT_BITS-1:0] record_context_o,
    output wire [             2:0] record_access_o,
    output wire [             4:0] record_type_o,
    output wire [   PORT_BITS-1:0] record_port_o,
    output wire [             8:0] record_extra_pages_o,
    output wire                    record_hint_o,

    output wire                  hold_o,
    output wire [TIMER_BITS-1:0] patience_o,

    // Events to count.
    output wire filtered_o,
    output wire merged_o,
    output wire deferred_o,
    output wire ended_by_verdict_o,
    output wire ended_by_bound_o,
    output wire ended_urgently_o
);

  wire coming, unsure, gathering, draining;
  wire merger_busy, merger_drained, new_group;
  wire sample_valid, sample_ready, sample_faulted, sample_peeked;
  wire [PC_BITS-1:0] sample_pc;
  wire [BLOCK_BITS-1:0] sample_block;
  wire [PAGE_BITS-5:0] sample_group, hint_group;
  wire [CONTEXT_BITS-1:0] hint_context;
  wire hint_valid, begin_plan, planning, planned, renewal;

  wire fault_taken = fault_valid_i && fault_ready_o;
  wire reporting = draining && hold_o;
  wire hints_owed = reporting && hint_enable_i && !planned;

  assign fault_ready_o = record_ready_i && !draining;

  gfb_inspectors #(
      .SMS(SMS),
      .WARPS(WARPS),
      .WARP_BITS(WARP_BITS),
      .SLOTS(SLOTS),
      .TRACKED_REGISTERS(TRACKED_REGISTERS)
  ) u_inspectors (
      .dependences_i(defer_dependences_i),
      .coming_o(coming),
      .unsure_o(unsure),
      .*
  );

  gfb_timer #(
      .TIMER_BITS(TIMER_BITS)
  ) u_timer (
      .mode_i(defer_mode_i),
      .inspect_i(defer_inspect_i),
      .adaptive_i(defer_adaptive_i),
      .ranges_i(merge_ranges_i),
      .settle_i(defer_settle_i),
      .ceiling_i(defer_ceiling_i),
      .coming_i(coming),
      .unsure_i(unsure),
      .fault_i(fault_taken),
      .fatal_i(fatal_in_intake_i),
      .launch_i(kernel_launch_i),
      .renewal_i(renewal),
      .drained_i(merger_drained && !record_valid_o && !hints_owed && !planning),
      .in_transit_i(writer_busy_i || merger_busy),
      .occupied_i(ring_occupied_i),
      .gathering_o(gathering),
      .draining_o(draining),
      .*
  );

  gfb_merger #(
      .MAP_ENTRIES(MAP_ENTRIES),
      .PAGE_BITS(PAGE_BITS),
      .CONTEXT_BITS(CONTEXT_BITS),
      .PORT_BITS(PORT_BITS)
  ) u_merger (
      .forget_i(replay_i || ring_closed_i || begin_plan),
      .filter_i(merge_filter_i),
      .capture_i(merge_ranges_i && (gathering || draining)),
      .draining_i(draining),
      .planning_i(planning),
      .hint_valid_i(hint_valid),
      .hint_group_i(hint_group),
      .hint_context_i(hint_context),
      .busy_o(merger_busy),
      .drained_o(merger_drained),
      .new_group_o(new_group),
      .*
  );

  gfb_sampler #(
      .SMS(SMS),
      .PAGE_BITS(PAGE_BITS),
      .PC_BITS(PC_BITS),
      .BLOCK_BITS(BLOCK_BITS)
  ) u_sampler (
      .listening_i(hint_enable_i && !replay_i && !kernel_launch_i),
      .sample_valid_o(sample_valid),
      .sample_ready_i(sample_ready),
      .sample_faulted_o(sample_faulted),
      .sample_peeked_o(sample_peeked),
      .sample_pc_o(sample_pc),
      .sample_block_o(sample_block),
      .sample_group_o(sample_group),
      .*
  );

  gfb_streams #(
      .STREAMS(STREAMS),
      .GROUP_BITS(PAGE_BITS - 4),
      .PC_BITS(PC_BITS),
      .BLOCK_BITS(BLOCK_BITS),
      .CONTEXT_BITS(CONTEXT_BITS)
  ) u_streams (
      .reporting_i(reporting),
      .drained_i(merger_drained),
      .new_group_i(new_group),
      .sm_active_i(|sm_valid_i),
      .unsure_i(unsure),
      .sample_valid_i(sample_valid),
      .sample_ready_o(sample_ready),
      .sample_faulted_i(sample_faulted),
      .sample_peeked_i(sample_peeked),
      .sample_pc_i(sample_pc),
      .sample_block_i(sample_block),
      .sample_group_i(sample_group),
      .hint_valid_o(hint_valid),
      .hint_ready_i(record_ready_i),
      .hint_group_o(hint_group),
      .hint_context_o(hint_context),
      .begin_plan_o(begin_plan),
      .planning_o(planning),
      .planned_o(planned),
      .renewal_o(renewal),
      .*
  );

endmodule

`default_nettype wire
