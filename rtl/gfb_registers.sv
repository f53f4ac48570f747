// The settings, the replay and cancel command, and the value that each register reads as.
// GET, the interrupt registers and the counters are written in the modules that they belong to.
`default_nettype none

module gfb_registers #(
    parameter integer SMS              = 1,
    parameter integer WARPS            = 1,
    parameter integer SLOTS            = 1,
    parameter integer PORTS            = 2,
    parameter integer PORT_BITS        = 1,
    parameter integer ADDRESS_BITS     = 26,
    parameter integer CONTEXT_BITS     = 1,
    parameter integer MAP_ENTRIES      = 1,
    parameter integer STREAMS          = 2,
    parameter integer RING_BITS        = 6,
    parameter integer AXI_ADDRESS_BITS = 13,
    parameter integer TIMER_BITS       = 8,
    parameter integer COUNTER_BITS     = 0
) (
    input wire clk_i,
    input wire rst_ni,
    input wire clk_en_i,

    input  wire         write_i,
    input  wire  [ 5:0] write_word_i,
    input  wire  [31:0] write_mask_i,
    input  wire  [31:0] write_data_i,
    input  wire  [ 5:0] read_word_i,
    output logic [31:0] read_data_o,

    // What other modules show in registers.
    input wire [ RING_BITS-1:0] get_i,
    input wire [ RING_BITS-1:0] put_i,
    input wire                  overflow_i,
    input wire                  corrupted_i,
    input wire                  bus_error_i,
    input wire                  occupied_i,
    input wire                  busy_i,
    input wire                  hold_i,
    input wire [           2:0] pending_i,
    input wire [           2:0] enabled_i,
    input wire [TIMER_BITS-1:0] defer_bound_i,
    input wire                  load_pending_i,
    input wire [          31:0] count_i,        // the counter being read, or 0

    output wire  [AXI_ADDRESS_BITS-1:12] ring_base_o,
    output logic [          RING_BITS:0] ring_size_o,
    output wire                          ring_enabled_o,
    output wire                          overflow_interrupts_o,
    output wire                          prefetch_wanted_o,
    output wire  [                  1:0] defer_mode_o,
    output wire                          defer_inspect_o,
    output wire                          defer_dependences_o,
    output wire                          defer_adaptive_o,
    output wire  [       TIMER_BITS-1:0] defer_settle_o,
    output wire  [       TIMER_BITS-1:0] defer_ceiling_o,
    output wire  [        RING_BITS-1:0] defer_fill_o,
    output wire                          merge_filter_o,
    output wire                          merge_ranges_o,
    output wire                          hint_enable_o,
    output wire  [                  7:0] hint_credit_o,
    output wire  [                  7:0] hint_least_wave_o,
    output wire  [                  5:0] hint_bonus_o,
    output wire  [                  5:0] hint_toll_o,
    output wire  [  $clog2(STREAMS)-1:0] load_index_o,
    output wire  [    ADDRESS_BITS-17:0] load_base_o,
    output wire  [                 31:0] load_shape_o,

    output logic                     replay_o,  // any action; a register, since it reaches far
    output logic [              2:0] command_action_o,
    output wire  [              2:0] command_accesses_o,
    output wire  [    PORT_BITS-1:0] command_port_o,
    output wire  [ CONTEXT_BITS-1:0] command_context_o,
    output wire  [ADDRESS_BITS-13:0] command_page_o
);

  // The mask of a field. It runs only in elaboration, where coverage is not counted.
  // verilator coverage_off
  function automatic [31:0] bits(input integer width, input integer lowest);
    bits = ~(32'hFFFFFFFF << width) << lowest;
  endfunction
  // verilator coverage_on

  localparam [63:0] RING_PAGE = ~({64{1'b1}} << AXI_ADDRESS_BITS) & ~64'hFFF;
  localparam [63:0] CANCEL_PAGE = ~({64{1'b1}} << ADDRESS_BITS) & ~64'hFFF;
  localparam [63:0] STREAM_GROUP = CANCEL_PAGE & ~64'hFFFF;
  localparam integer MOST_ENTRIES = RING_BITS == 20 ? 2 ** 20 - 1 : 2 ** RING_BITS;
  localparam [2:0] LAST_ACTION = 3'd5;

  // No toggle coverage: reserved bits stay 0, and the others are counted at this module's ports.
  // verilator coverage_off
  wire [31:0] ring_lo, ring_hi, size, page_fault_ctrl;
  wire [31:0] cancel_page_lo, cancel_page_hi, cancel_target;
  wire [31:0] defer_ctrl, defer_settle, defer_ceiling, defer_fill, merge_ctrl, hint_ctrl;
  wire [31:0] stream_base_lo, stream_base_hi, stream_load;
  // verilator coverage_on
  wire write_while_disabled = write_i && !ring_enabled_o;

  gfb_register #(
      .WORD(gfb_regs_pkg::REG_RING_LO),
      .WRITABLE(RING_PAGE[31:0])
  ) u_ring_lo (
      .write_i(write_while_disabled),
      .value_o(ring_lo),
      .*
  );

  gfb_register #(
      .WORD(gfb_regs_pkg::REG_RING_HI),
      .WRITABLE(RING_PAGE[63:32])
  ) u_ring_hi (
      .write_i(write_while_disabled),
      .value_o(ring_hi),
      .*
  );

  gfb_register #(
      .WORD(gfb_regs_pkg::REG_SIZE),
      .WRITABLE(bits(1, gfb_regs_pkg::SIZE_OVERFLOW_INTR) | bits(1, gfb_regs_pkg::SIZE_ENABLE))
  ) u_size (
      .value_o(size),
      .*
  );

  gfb_register #(
      .WORD(gfb_regs_pkg::REG_PAGE_FAULT_CTRL),
      .WRITABLE(bits(2, gfb_regs_pkg::PAGE_FAULT_CTRL_PREFETCH_FILTER)),
      .RESET({30'b0, gfb_regs_pkg::PAGE_FAULT_CTRL_PREFETCH_FILTER_RESET})
  ) u_page_fault_ctrl (
      .value_o(page_fault_ctrl),
      .*
  );

  gfb_register #(
      .WORD(gfb_regs_pkg::REG_CANCEL_PAGE_LO),
      .WRITABLE(CANCEL_PAGE[31:0])
  ) u_cancel_page_lo (
      .value_o(cancel_page_lo),
      .*
  );

  gfb_register #(
      .WORD(gfb_regs_pkg::REG_CANCEL_PAGE_HI),
      .WRITABLE(CANCEL_PAGE[63:32])
  ) u_cancel_page_hi (
      .value_o(cancel_page_hi),
      .*
  );

  gfb_register #(
      .WORD(gfb_regs_pkg::REG_CANCEL_TARGET),
      .WRITABLE(bits(CONTEXT_BITS, gfb_regs_pkg::CANCEL_TARGET_CONTEXT) |
                bits(PORT_BITS, gfb_regs_pkg::CANCEL_TARGET_PORT) |
                bits(3, gfb_regs_pkg::CANCEL_TARGET_ACCESSES))
  ) u_cancel_target (
      .value_o(cancel_target),
      .*
  );

  gfb_register #(
      .WORD(gfb_regs_pkg::REG_DEFER_CTRL),
      .WRITABLE(bits(2, gfb_regs_pkg::DEFER_CTRL_MODE) |
                bits(1, gfb_regs_pkg::DEFER_CTRL_INSPECT) |
                bits(1, gfb_regs_pkg::DEFER_CTRL_DEPENDENCES) |
                bits(1, gfb_regs_pkg::DEFER_CTRL_ADAPTIVE))
  ) u_defer_ctrl (
      .value_o(defer_ctrl),
      .*
  );

  gfb_register #(
      .WORD(gfb_regs_pkg::REG_DEFER_SETTLE),
      .WRITABLE(bits(TIMER_BITS, 0))
  ) u_defer_settle (
      .value_o(defer_settle),
      .*
  );

  gfb_register #(
      .WORD(gfb_regs_pkg::REG_DEFER_CEILING),
      .WRITABLE(bits(TIMER_BITS, 0))
  ) u_defer_ceiling (
      .value_o(defer_ceiling),
      .*
  );

  gfb_register #(
      .WORD(gfb_regs_pkg::REG_DEFER_FILL),
      .WRITABLE(bits(RING_BITS, 0))
  ) u_defer_fill (
      .value_o(defer_fill),
      .*
  );

  gfb_register #(
      .WORD(gfb_regs_pkg::REG_MERGE_CTRL),
      .WRITABLE(bits(1, gfb_regs_pkg::MERGE_CTRL_FILTER) | bits(1, gfb_regs_pkg::MERGE_CTRL_RANGES))
  ) u_merge_ctrl (
      .value_o(merge_ctrl),
      .*
  );

  gfb_register #(
      .WORD(gfb_regs_pkg::REG_HINT_CTRL),
      .WRITABLE(bits(1, gfb_regs_pkg::HINT_CTRL_ENABLE) | bits(8, gfb_regs_pkg::HINT_CTRL_CREDIT) |
                bits(8, gfb_regs_pkg::HINT_CTRL_LEAST_WAVE) |
                bits(6, gfb_regs_pkg::HINT_CTRL_BONUS) | bits(6, gfb_regs_pkg::HINT_CTRL_TOLL))
  ) u_hint_ctrl (
      .value_o(hint_ctrl),
      .*
  );

  gfb_register #(
      .WORD(gfb_regs_pkg::REG_STREAM_BASE_LO),
      .WRITABLE(STREAM_GROUP[31:0])
  ) u_stream_base_lo (
      .value_o(stream_base_lo),
      .*
  );

  gfb_register #(
      .WORD(gfb_regs_pkg::REG_STREAM_BASE_HI),
      .WRITABLE(STREAM_GROUP[63:32])
  ) u_stream_base_hi (
      .value_o(stream_base_hi),
      .*
  );

  gfb_register #(
      .WORD(gfb_regs_pkg::REG_STREAM_SHAPE),
      .WRITABLE(bits(32, 0))
  ) u_stream_shape (
      .value_o(load_shape_o),
      .*
  );

  gfb_register #(
      .WORD(gfb_regs_pkg::REG_STREAM_LOAD),
      .WRITABLE(bits($clog2(STREAMS), 0))
  ) u_stream_load (
      .value_o(stream_load),
      .*
  );

  assign ring_base_o = (AXI_ADDRESS_BITS - 12)'({ring_hi, ring_lo[31:12]});
  assign ring_enabled_o = size[gfb_regs_pkg::SIZE_ENABLE];
  assign overflow_interrupts_o = size[gfb_regs_pkg::SIZE_OVERFLOW_INTR];
  assign prefetch_wanted_o = page_fault_ctrl == '0;
  assign defer_mode_o = defer_ctrl[gfb_regs_pkg::DEFER_CTRL_MODE+:2];
  assign defer_inspect_o = defer_ctrl[gfb_regs_pkg::DEFER_CTRL_INSPECT];
  assign defer_dependences_o = defer_ctrl[gfb_regs_pkg::DEFER_CTRL_DEPENDENCES];
  assign defer_adaptive_o = defer_ctrl[gfb_regs_pkg::DEFER_CTRL_ADAPTIVE];
  assign defer_settle_o = defer_settle[TIMER_BITS-1:0];
  assign defer_ceiling_o = defer_ceiling[TIMER_BITS-1:0];
  assign defer_fill_o = defer_fill[RING_BITS-1:0];
  assign merge_filter_o = merge_ctrl[gfb_regs_pkg::MERGE_CTRL_FILTER];
  assign merge_ranges_o = merge_ctrl[gfb_regs_pkg::MERGE_CTRL_RANGES];
  assign hint_enable_o = hint_ctrl[gfb_regs_pkg::HINT_CTRL_ENABLE];
  assign hint_credit_o = hint_ctrl[gfb_regs_pkg::HINT_CTRL_CREDIT+:8];
  assign hint_least_wave_o = hint_ctrl[gfb_regs_pkg::HINT_CTRL_LEAST_WAVE+:8];
  assign hint_bonus_o = hint_ctrl[gfb_regs_pkg::HINT_CTRL_BONUS+:6];
  assign hint_toll_o = hint_ctrl[gfb_regs_pkg::HINT_CTRL_TOLL+:6];
  assign load_index_o = stream_load[$clog2(STREAMS)-1:0];
  assign load_base_o = (ADDRESS_BITS - 16)'({stream_base_hi, stream_base_lo[31:16]});
  assign command_accesses_o = cancel_target[gfb_regs_pkg::CANCEL_TARGET_ACCESSES+:3];
  assign command_port_o = cancel_target[gfb_regs_pkg::CANCEL_TARGET_PORT+:PORT_BITS];
  assign command_context_o = cancel_target[gfb_regs_pkg::CANCEL_TARGET_CONTEXT+:CONTEXT_BITS];
  assign command_page_o = (ADDRESS_BITS - 12)'({cancel_page_hi, cancel_page_lo[31:12]});

  wire [20:0] asked = {1'b0, 20'(ring_size_o) & ~write_mask_i[19:0] | write_data_i[19:0]};
  wire take_most = write_data_i[gfb_regs_pkg::SIZE_SET_DEFAULT] || |asked[20:RING_BITS];
  wire command_write = write_i && write_word_i == gfb_regs_pkg::REG_COMMAND;
  wire [2:0] action = write_data_i[gfb_regs_pkg::COMMAND_ACTION+:3];

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      ring_size_o <= '0;
      replay_o <= 1'b0;
      command_action_o <= '0;
    end else if (clk_en_i) begin
      if (write_while_disabled && write_word_i == gfb_regs_pkg::REG_SIZE) begin
        ring_size_o <= take_most ? MOST_ENTRIES[RING_BITS:0] : asked[RING_BITS:0];
      end
      replay_o <= command_write && action != '0 && action <= LAST_ACTION;
      command_action_o <= command_write && action <= LAST_ACTION ? action : '0;
    end
  end

  localparam [31:0] CAPS_GPU =
      SMS << gfb_regs_pkg::CAPS_GPU_SMS | SLOTS << gfb_regs_pkg::CAPS_GPU_SLOTS |
      WARPS << gfb_regs_pkg::CAPS_GPU_WARPS | PORTS << gfb_regs_pkg::CAPS_GPU_PORTS;
  localparam [31:0] CAPS_TABLES =
      MAP_ENTRIES << gfb_regs_pkg::CAPS_TABLES_MAP_ENTRIES |
      STREAMS << gfb_regs_pkg::CAPS_TABLES_STREAMS;
  localparam [31:0] CAPS_WIDTHS =
      RING_BITS << gfb_regs_pkg::CAPS_WIDTHS_RING_BITS |
      TIMER_BITS << gfb_regs_pkg::CAPS_WIDTHS_TIMER_BITS |
      COUNTER_BITS << gfb_regs_pkg::CAPS_WIDTHS_COUNTER_BITS;
  localparam [31:0] VERSION = {
    gfb_regs_pkg::VERSION_MAJOR_RESET, gfb_regs_pkg::VERSION_MINOR_RESET
  };

  // No toggle coverage, for the same reason.
  // verilator coverage_off
  wire [31:0] ring_flags =
      32'(bus_error_i) << gfb_regs_pkg::GET_BUS_ERROR |
      32'(corrupted_i) << gfb_regs_pkg::GET_GETPTR_CORRUPTED |
      32'(overflow_i) << gfb_regs_pkg::GET_OVERFLOW;
  wire [31:0] put = 32'(put_i) | ring_flags | 32'(hold_i) << gfb_regs_pkg::PUT_HOLD;
  wire [31:0] load_busy = 32'(load_pending_i) << gfb_regs_pkg::STREAM_LOAD_BUSY;
  wire [31:0] fault_status =
      32'(occupied_i) << gfb_regs_pkg::FAULT_STATUS_PENDING |
      32'(bus_error_i) << gfb_regs_pkg::FAULT_STATUS_ERROR |
      32'(overflow_i) << gfb_regs_pkg::FAULT_STATUS_OVERFLOW |
      32'(corrupted_i) << gfb_regs_pkg::FAULT_STATUS_GETPTR_CORRUPTED |
      32'(busy_i) << gfb_regs_pkg::FAULT_STATUS_BUSY;
  // verilator coverage_on

  always_comb begin
    case (read_word_i)
      gfb_regs_pkg::REG_ID: read_data_o = gfb_regs_pkg::ID_MAGIC_RESET;
      gfb_regs_pkg::REG_VERSION: read_data_o = VERSION;
      gfb_regs_pkg::REG_CAPS_GPU: read_data_o = CAPS_GPU;
      gfb_regs_pkg::REG_CAPS_TABLES: read_data_o = CAPS_TABLES;
      gfb_regs_pkg::REG_CAPS_WIDTHS: read_data_o = CAPS_WIDTHS;
      gfb_regs_pkg::REG_RING_LO: read_data_o = ring_lo;
      gfb_regs_pkg::REG_RING_HI: read_data_o = ring_hi;
      gfb_regs_pkg::REG_GET: read_data_o = 32'(get_i) | ring_flags;
      gfb_regs_pkg::REG_PUT: read_data_o = put;
      gfb_regs_pkg::REG_SIZE: read_data_o = 32'(ring_size_o) | size;
      gfb_regs_pkg::REG_PAGE_FAULT_CTRL: read_data_o = page_fault_ctrl;
      gfb_regs_pkg::REG_FAULT_STATUS: read_data_o = fault_status;
      gfb_regs_pkg::REG_INTR_PENDING: read_data_o = 32'(pending_i);
      gfb_regs_pkg::REG_INTR_ENABLE_SET: read_data_o = 32'(enabled_i);
      gfb_regs_pkg::REG_INTR_ENABLE_CLEAR: read_data_o = 32'(enabled_i);
      gfb_regs_pkg::REG_CANCEL_PAGE_LO: read_data_o = cancel_page_lo;
      gfb_regs_pkg::REG_CANCEL_PAGE_HI: read_data_o = cancel_page_hi;
      gfb_regs_pkg::REG_CANCEL_TARGET: read_data_o = cancel_target;
      gfb_regs_pkg::REG_DEFER_CTRL: read_data_o = defer_ctrl;
      gfb_regs_pkg::REG_DEFER_SETTLE: read_data_o = defer_settle;
      gfb_regs_pkg::REG_DEFER_CEILING: read_data_o = defer_ceiling;
      gfb_regs_pkg::REG_DEFER_FILL: read_data_o = defer_fill;
      gfb_regs_pkg::REG_DEFER_BOUND: read_data_o = 32'(defer_bound_i);
      gfb_regs_pkg::REG_MERGE_CTRL: read_data_o = merge_ctrl;
      gfb_regs_pkg::REG_HINT_CTRL: read_data_o = hint_ctrl;
      gfb_regs_pkg::REG_STREAM_BASE_LO: read_data_o = stream_base_lo;
      gfb_regs_pkg::REG_STREAM_BASE_HI: read_data_o = stream_base_hi;
      gfb_regs_pkg::REG_STREAM_SHAPE: read_data_o = load_shape_o;
      gfb_regs_pkg::REG_STREAM_LOAD: read_data_o = stream_load | load_busy;
      default: read_data_o = count_i;
    endcase
  end

endmodule

`default_nettype wire
