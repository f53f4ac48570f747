// The GPU of the demo: warps that run a small program against a residency map. One engine takes
// the warps of all SMs in turn. In its turn a warp retries its faulted accesses if there has been a
// replay, then issues until it faults, exits or needs a register that waits on a fault. If it is
// still live, it shows its window to its SM's inspector.
//
// A thread block is one warp. An access touches one page: a base, plus the thread block's number or
// that number's entry in a table. fpga/firmware/machine.h describes the memories.
`default_nettype none

module demo_traffic #(
    parameter integer SMS        = 2,   // a power of two, at least 2; so is WARPS
    parameter integer WARPS      = 4,
    parameter integer PORTS      = 2,
    parameter integer PAGE_BITS  = 12,  // at most 16
    parameter integer BLOCK_BITS = 11,
    parameter integer TABLE_BITS = 8
) (
    input wire clk_i,
    input wire rst_ni,
    input wire clk_en_i,

    // The memories are written while clk_en_i is low.
    input wire        load_program_i,
    input wire        load_table_i,
    input wire        load_residency_i,
    // verilator lint_off UNUSEDSIGNAL
    input wire [12:0] load_address_i,
    input wire [15:0] load_data_i,
    // verilator lint_on UNUSEDSIGNAL

    // The kernel. These hold from the rise of start_i until reset.
    input  wire                   start_i,
    input  wire  [BLOCK_BITS-1:0] blocks_i,
    input  wire  [           7:0] ramp_i,      // least cycles between launches of warps
    input  wire                   one_warp_i,  // at a time
    output logic                  launch_o,
    output logic [BLOCK_BITS-1:0] launched_o,
    output logic                  done_o,

    input  wire              replay_i,
    output logic [PORTS-1:0] fault_valid_o,
    input  wire  [PORTS-1:0] fault_ready_i,

    output logic [SMS*WARPS-1:0] live_o,
    output logic [      SMS-1:0] access_valid_o,
    output wire  [      SMS-1:0] window_valid_o,

    // What all SMs and ports share.
    output wire  [$clog2(WARPS)-1:0] warp_o,
    output logic [   BLOCK_BITS-1:0] block_o,
    output logic [              3:0] cursor_o,
    output logic [    PAGE_BITS-1:0] page_o,
    output logic                     faulted_o,
    output wire                      write_o,
    output logic                     first_o,
    output wire  [              2:0] class_o,
    output wire  [             29:0] operands_o
);

  localparam integer SM_BITS = $clog2(SMS), SLOT_BITS = $clog2(SMS * WARPS);
  localparam integer SAVED_BITS = 2 + 7 + 4 + 4 + BLOCK_BITS;
  localparam [3:0] SELECT = 0, RESTORE = 1, DECIDE = 2, FETCH = 3, DECODE = 4, CHECK = 5, ISSUE = 6;
  localparam [3:0] OPERANDS = 7, ADD = 8, LOOK_UP = 9, CAPTURE = 10, PICK = 11, REPORT = 12;
  localparam [3:0] SEND = 13, SAVE = 14;

  logic [3:0] state_q;
  logic [SLOT_BITS-1:0] slot_q;
  logic [SLOT_BITS:0] running_q;
  logic [SMS*WARPS-1:0] retries_q;  // for the turns to come
  logic [SMS-1:0] beat_q;
  logic [7:0] pause_q;
  logic started_q, saved_all_q, may_launch_q, retry_q, stale_q, showing_q;
  logic issued_q, again_q, blocked_q, clean_q, admit_q, leave_q;
  logic [14:0] instruction_q;
  logic [15:0] resident_q;
  logic [PAGE_BITS-1:0] base_q, offset_q;

  // The warp whose turn it is, with block_o.
  logic occupied_q, asleep_q;
  logic [7:1] waiting_q;  // registers
  logic [3:0] faults_q;  // accesses, by tag
  logic [3:0] pc_q;

  wire [SM_BITS-1:0] sm = slot_q[SM_BITS-1:0];
  wire [7:0] waiting = {waiting_q, 1'b0};
  wire [2:0] destination = instruction_q[2:0];
  wire [2:0] first_source = instruction_q[5:3], second_source = instruction_q[8:6];
  wire [1:0] tag = instruction_q[10:9];
  wire is_access = instruction_q[11], is_exit = instruction_q[12], uses_table = instruction_q[14];

  function automatic [9:0] operand(input [2:0] number);
    operand = {1'b0, number != '0, 5'b0, number};
  endfunction

  assign warp_o = slot_q[SLOT_BITS-1:SM_BITS];
  assign write_o = instruction_q[13];
  assign class_o = {is_exit, is_access, !is_access};
  assign operands_o = {operand(second_source), operand(first_source), operand(destination)};
  assign window_valid_o = replay_i ? '0 : beat_q;

  wire [SAVED_BITS-1:0] saved;
  wire [15:0] program_word, residency;
  wire [PAGE_BITS-1:0] table_entry;

  demo_ram #(SLOT_BITS, SAVED_BITS) u_warps (
      .clk_i,
      .write_i(clk_en_i && state_q == SAVE),
      .write_address_i(slot_q),
      .write_data_i({occupied_q, asleep_q, waiting_q, faults_q, pc_q, block_o}),
      .read_i(clk_en_i),
      .read_address_i(slot_q),
      .read_data_o(saved)
  );

  demo_ram #(5, 16) u_program (
      .clk_i,
      .write_i(load_program_i),
      .write_address_i(load_address_i[4:0]),
      .write_data_i(load_data_i),
      .read_i(clk_en_i),
      .read_address_i(state_q == ISSUE ? {3'b100, tag} : {1'b0, cursor_o}),
      .read_data_o(program_word)
  );

  demo_ram #(TABLE_BITS, PAGE_BITS) u_table (
      .clk_i,
      .write_i(load_table_i),
      .write_address_i(load_address_i[TABLE_BITS-1:0]),
      .write_data_i(load_data_i[PAGE_BITS-1:0]),
      .read_i(clk_en_i),
      .read_address_i(block_o[TABLE_BITS-1:0]),
      .read_data_o(table_entry)
  );

  demo_ram #(PAGE_BITS - 4, 16) u_residency (
      .clk_i,
      .write_i(load_residency_i),
      .write_address_i(load_address_i[PAGE_BITS-5:0]),
      .write_data_i(load_data_i),
      .read_i(clk_en_i),
      .read_address_i(page_o[PAGE_BITS-1:4]),
      .read_data_o(residency)
  );

  wire unused_program_bit = program_word[15];
  wire admits = state_q == DECIDE && !occupied_q && may_launch_q;
  wire exits = state_q == ISSUE && !issued_q && is_exit;

  // What outlasts a turn, and every valid pin.
  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      {started_q, launch_o, done_o, saved_all_q, admit_q, leave_q} <= '0;
      {slot_q, launched_o, running_q, pause_q, retries_q} <= '0;
      {live_o, access_valid_o, fault_valid_o, beat_q} <= '0;
    end else if (clk_en_i) begin
      started_q <= start_i;
      launch_o <= start_i && !started_q;
      done_o <= started_q && launched_o == blocks_i && running_q == '0;
      admit_q <= admits;
      leave_q <= exits;
      if (admit_q) launched_o <= launched_o + 1'b1;
      if (admit_q || (leave_q && clean_q)) running_q <= running_q + {{SLOT_BITS{leave_q}}, 1'b1};
      for (integer each = 0; each < SMS * WARPS; each = each + 1) begin
        if ((admit_q || leave_q) && {sm, warp_o} == SLOT_BITS'(each)) live_o[each] <= admit_q;
      end
      if (admit_q) pause_q <= ramp_i;
      else if (pause_q != '0) pause_q <= pause_q - 1'b1;
      if (state_q == SAVE) {saved_all_q, slot_q} <= {saved_all_q || &slot_q, slot_q + 1'b1};
      if (replay_i) retries_q <= '1;
      else if (state_q == SELECT) retries_q <= retries_q >> 1;

      beat_q <= state_q == DECODE && showing_q && !stale_q && !replay_i ? SMS'(1) << sm : '0;
      access_valid_o <= state_q == REPORT ? SMS'(1) << sm : '0;
      if (state_q == REPORT) fault_valid_o <= PORTS'(faulted_o) << (sm >> $clog2(SMS / PORTS));
      else fault_valid_o <= fault_valid_o & ~fault_ready_i;
    end
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni) state_q <= SELECT;
    else if (clk_en_i) begin
      case (state_q)
        SELECT: state_q <= RESTORE;
        RESTORE: state_q <= DECIDE;
        DECIDE: state_q <= (occupied_q ? retry_q || !asleep_q : may_launch_q) ? FETCH : SAVE;
        FETCH: state_q <= DECODE;
        DECODE: state_q <= CHECK;
        CHECK: state_q <= !showing_q ? ISSUE : is_exit ? SAVE : FETCH;
        ISSUE:
        if (issued_q) state_q <= again_q ? OPERANDS : FETCH;
        else state_q <= is_exit ? SAVE : is_access && !blocked_q ? OPERANDS : FETCH;
        OPERANDS: state_q <= ADD;
        ADD: state_q <= LOOK_UP;
        LOOK_UP: state_q <= CAPTURE;
        CAPTURE: state_q <= PICK;
        PICK: state_q <= REPORT;
        REPORT: state_q <= SEND;
        SEND: if (fault_valid_o == '0) state_q <= FETCH;
        default: state_q <= SELECT;
      endcase
    end
  end

  always_ff @(posedge clk_i) begin
    if (clk_en_i) begin
      // A replay ends a window, and makes the rest of the turn's knowledge out of date.
      stale_q <= replay_i || (stale_q && state_q != SELECT);
      case (state_q)
        SELECT: retry_q <= retries_q[0];
        RESTORE: begin
          {asleep_q, waiting_q, faults_q, pc_q, block_o} <= saved[SAVED_BITS-2:0];
          occupied_q <= saved[SAVED_BITS-1] && saved_all_q;
          may_launch_q <= started_q && launched_o != blocks_i && pause_q == '0 &&
              (!one_warp_i || slot_q == '0);
        end
        DECIDE: begin
          {showing_q, first_o} <= 2'b01;
          cursor_o <= retry_q || !occupied_q ? '0 : pc_q;
          if (retry_q || !occupied_q) {asleep_q, waiting_q} <= '0;
          if (!occupied_q) {faults_q, pc_q, block_o} <= {8'b0, launched_o};
          occupied_q <= occupied_q || may_launch_q;
        end
        DECODE: instruction_q <= program_word[14:0];
        CHECK: begin
          issued_q <= cursor_o != pc_q;
          again_q <= is_access && faults_q[tag];
          clean_q <= faults_q == '0;
          blocked_q <= waiting[destination] || waiting[first_source] || waiting[second_source];
          if (showing_q) {first_o, cursor_o} <= {1'b0, cursor_o + 1'b1};
        end
        ISSUE:
        if (issued_q) begin
          if (!again_q) cursor_o <= cursor_o + 1'b1;
        end else if (is_exit) {occupied_q, asleep_q} <= {!clean_q, 1'b1};
        else if (blocked_q) {showing_q, asleep_q} <= 2'b11;
        else begin
          pc_q <= pc_q + 1'b1;
          if (!is_access) cursor_o <= cursor_o + 1'b1;
        end
        OPERANDS: begin
          base_q   <= program_word[PAGE_BITS-1:0];
          offset_q <= uses_table ? table_entry : PAGE_BITS'(block_o);
        end
        ADD: page_o <= base_q + offset_q;
        CAPTURE: resident_q <= residency;
        PICK: faulted_o <= !resident_q[page_o[3:0]];
        REPORT: begin
          for (integer each = 0; each < 4; each = each + 1) begin
            if (tag == 2'(each)) faults_q[each] <= faulted_o;
          end
          waiting_q <= waiting_q | 7'((8'(faulted_o) << destination) >> 1);
          showing_q <= faulted_o && !issued_q;
        end
        SEND: if (fault_valid_o == '0) cursor_o <= cursor_o + 1'b1;
        default: ;
      endcase
    end
  end

endmodule

`default_nettype wire
