// Whether one SM's warps can still fault before they block.
//
// A faulted access marks its destination registers as waiting. A warp's window is then read in
// order, and the oldest instruction that matters decides: one that needs a waiting register, or a
// barrier, blocks the warp; an access means more faults may come; a branch or exit leaves it open.
// Registers are tracked modulo TRACKED_REGISTERS, so aliasing can only make a verdict early.
// A replay clears everything but what the pins carry in its own cycle.
`default_nettype none

module gfb_inspector #(
    parameter integer WARPS             = 4,
    parameter integer WARP_BITS         = 2,
    parameter integer SLOTS             = 1,
    parameter integer TRACKED_REGISTERS = 8
) (
    input wire clk_i,
    input wire rst_ni,
    input wire clk_en_i,

    input wire dependences_i,  // without them, a warp counts as blocked at its first fault
    input wire replay_i,

    input wire                 valid_i,
    input wire [    WARPS-1:0] live_i,
    input wire [    WARPS-1:0] barrier_i,
    input wire                 access_valid_i,
    input wire                 access_faulted_i,
    input wire [WARP_BITS-1:0] access_warp_i,
    input wire [          9:0] access_destination_i,
    input wire                 window_valid_i,
    input wire                 window_first_i,
    input wire [WARP_BITS-1:0] window_warp_i,
    input wire [         31:0] window_lanes_i,
    input wire [  SLOTS*3-1:0] window_class_i,
    input wire [ SLOTS*50-1:0] window_operands_i,

    output logic coming_o,  // an access has just faulted, or a faulted warp has another ahead
    output logic unsure_o   // some warp is not known to be blocked
);

  localparam integer TRACKED = TRACKED_REGISTERS;
  localparam [2:0] CLASS_NONE = 3'd0, CLASS_ACCESS = 3'd2, CLASS_BARRIER = 3'd3, CLASS_BRANCH = 3'd4;
  localparam [2:0] LAST_FAULT = 3'd7;  // a warp with eight faulted accesses issues no more

  // The registers that an operand names. Wide operands are aligned.
  function automatic [TRACKED-1:0] tracked(input [9:0] operand);
    logic [3:0] in_quad;
    begin
      case (operand[9:8])
        2'd0: in_quad = 4'b0000;
        2'd1: in_quad = 4'b0001 << operand[1:0];
        2'd2: in_quad = operand[1] ? 4'b1100 : 4'b0011;
        default: in_quad = 4'b1111;
      endcase
      tracked = TRACKED'(in_quad) << (operand[7:0] & 8'(TRACKED - 4));
    end
  endfunction

  // Stage 1 decodes the pins.
  logic [WARPS-1:0] runnable_q;
  logic fault_valid_q, beat_valid_q, beat_first_q;
  logic [WARP_BITS-1:0] fault_warp_q, beat_warp_q;
  logic [TRACKED-1:0] fault_registers_q;
  logic [SLOTS-1:0] beat_accesses_q, beat_barriers_q, beat_turns_q;
  logic [SLOTS*TRACKED-1:0] beat_registers_q;

  wire faults = valid_i && access_valid_i && access_faulted_i && 32'(access_warp_i) < WARPS;
  wire beats = valid_i && window_valid_i && 32'(window_warp_i) < WARPS;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      runnable_q <= '0;
      fault_valid_q <= 1'b0;
      beat_valid_q <= 1'b0;
    end else if (clk_en_i) begin
      if (valid_i) runnable_q <= live_i & ~barrier_i;
      fault_valid_q <= faults;
      beat_valid_q  <= beats;
    end
  end

  always_ff @(posedge clk_i) begin
    if (clk_en_i && valid_i) begin
      fault_warp_q <= access_warp_i;
      fault_registers_q <= tracked(access_destination_i);
      beat_first_q <= window_first_i;
      beat_warp_q <= window_warp_i;
      for (int slot = 0; slot < SLOTS; slot = slot + 1) begin
        beat_accesses_q[slot] <= window_class_i[slot*3+:3] == CLASS_ACCESS && |window_lanes_i;
        beat_barriers_q[slot] <= window_class_i[slot*3+:3] == CLASS_BARRIER;
        beat_turns_q[slot] <= window_class_i[slot*3+:3] >= CLASS_BRANCH;
        beat_registers_q[slot*TRACKED+:TRACKED] <= window_class_i[slot*3+:3] == CLASS_NONE ? '0 :
            tracked(window_operands_i[slot*50+:10]) | tracked(window_operands_i[slot*50+10+:10]) |
            tracked(window_operands_i[slot*50+20+:10]) | tracked(window_operands_i[slot*50+30+:10]) |
            tracked(window_operands_i[slot*50+40+:10]);
      end
    end
  end

  // Stage 2 notes the fault, and checks the beat against the faults before it.
  logic [WARPS-1:0] faulted_q, full_q;
  logic [2:0] fault_counts_q[WARPS];  // these two mean nothing unless the warp has faulted
  logic [TRACKED-1:0] waiting_q[WARPS];
  logic checked_valid_q, checked_first_q;
  logic [WARP_BITS-1:0] checked_warp_q;
  logic [SLOTS-1:0] checked_accesses_q, checked_stalls_q, checked_turns_q;

  wire faulted_before = faulted_q[fault_warp_q];
  wire [2:0] fault_count = faulted_before ? fault_counts_q[fault_warp_q] : '0;

  always_ff @(posedge clk_i) begin
    if (!rst_ni || (clk_en_i && replay_i)) begin
      faulted_q <= '0;
      full_q <= '0;
      checked_valid_q <= 1'b0;
    end else if (clk_en_i) begin
      if (fault_valid_q) begin
        faulted_q[fault_warp_q] <= 1'b1;
        if (fault_count == LAST_FAULT || !dependences_i) full_q[fault_warp_q] <= 1'b1;
      end
      checked_valid_q <= beat_valid_q && faulted_q[beat_warp_q];
    end
  end

  always_ff @(posedge clk_i) begin
    if (clk_en_i && fault_valid_q) begin
      fault_counts_q[fault_warp_q] <= fault_count + 1'b1;
      waiting_q[fault_warp_q] <= fault_registers_q | (faulted_before ? waiting_q[fault_warp_q] : '0);
    end
    if (clk_en_i && beat_valid_q) begin
      checked_first_q <= beat_first_q;
      checked_warp_q <= beat_warp_q;
      checked_accesses_q <= beat_accesses_q;
      checked_turns_q <= beat_turns_q;
      for (int slot = 0; slot < SLOTS; slot = slot + 1) begin
        checked_stalls_q[slot] <= beat_barriers_q[slot] ||
            |(beat_registers_q[slot*TRACKED+:TRACKED] & waiting_q[beat_warp_q]);
      end
    end
  end

  // Stage 3 decides.
  logic [WARPS-1:0] blocked_q, eager_q;
  logic undecided_q;

  wire [SLOTS-1:0] deciding = checked_stalls_q | checked_accesses_q | checked_turns_q;
  wire [SLOTS-1:0] oldest = deciding & -deciding;
  wire [WARPS-1:0] open = runnable_q & ~(full_q | blocked_q);

  always_ff @(posedge clk_i) begin
    if (!rst_ni || (clk_en_i && replay_i)) begin
      blocked_q <= '0;
      eager_q <= '0;
      undecided_q <= 1'b0;
    end else if (clk_en_i && checked_valid_q && (checked_first_q || undecided_q)) begin
      blocked_q[checked_warp_q] <= |(oldest & checked_stalls_q);
      eager_q[checked_warp_q] <= |(oldest & checked_accesses_q & ~checked_stalls_q);
      undecided_q <= deciding == '0;
    end
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      coming_o <= 1'b0;
      unsure_o <= 1'b0;
    end else if (clk_en_i) begin
      coming_o <= fault_valid_q || |(open & eager_q);
      unsure_o <= |open;
    end
  end

endmodule

`default_nettype wire
