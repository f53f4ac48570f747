// No fault is lost, step 2: the merger judges every fault once, and either passes it to the ring
// writer unchanged, drops it as a duplicate or merges it into the page map.
`default_nettype none

module formal_merger #(
    parameter integer PORT_BITS    = 1,
    parameter integer PAGE_BITS    = 11,
    parameter integer CONTEXT_BITS = 1,

    parameter integer WIDTH = PORT_BITS + 8 + CONTEXT_BITS + PAGE_BITS
) (
    input wire clk_i,
    input wire rst_ni,
    input wire clk_en_i,

    input wire                    taken_valid, taken_ready, record_valid, record_ready, record_hint,
    input wire [   PAGE_BITS-1:0] taken_page, record_page,
    input wire [CONTEXT_BITS-1:0] taken_context, record_context,
    input wire [             2:0] taken_access, record_access,
    input wire [             4:0] taken_type, record_type,
    input wire [   PORT_BITS-1:0] taken_port, record_port,
    input wire [             8:0] record_extra_pages,

    input wire             passed, filtered, merged,
    input wire [WIDTH-1:0] judged_fault
);

  logic passed_q;
  logic [WIDTH-1:0] judged_fault_q;
  wire judged = passed || filtered || merged;
  wire followed, next, invented, late, record_kept, unused_record_stalled;
  wire [WIDTH-1:0] expected;
  wire [WIDTH+9:0] record = {
    record_hint, record_extra_pages, record_port, record_type, record_access, record_context, record_page
  };

  formal_follower #(WIDTH) u_follower (
      .enters_i(taken_valid && taken_ready),
      .item_i({taken_port, taken_type, taken_access, taken_context, taken_page}), .leaves_i(judged),
      .inside_o(followed), .next_o(next), .item_o(expected), .invented_o(invented), .*
  );
  formal_deadline #(6) u_deadline (.waiting_i(followed), .tick_i(record_ready), .late_o(late), .*);
  formal_steady #(WIDTH + 10) u_record (
      .valid_i(record_valid), .ready_i(record_ready), .payload_i(record),
      .stalled_o(unused_record_stalled), .kept_o(record_kept), .*
  );

  always_ff @(posedge clk_i) {passed_q, judged_fault_q} <= {rst_ni && clk_en_i && passed, judged_fault};

  always @* if (rst_ni) begin
    nothing_is_invented: assert (!invented);
    fault_is_unchanged: assert (!(next && judged) || expected == judged_fault);
    fault_moves_on: assert (!late);
    passed_fault_is_offered: assert (!passed_q || (record_valid && record == {10'b0, judged_fault_q}));
    record_stays: assert (record_kept);

    fault_is_passed: cover (next && passed);
  end

endmodule

`default_nettype wire
