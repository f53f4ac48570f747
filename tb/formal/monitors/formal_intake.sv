// No fault is lost, step 1: every fault taken from a port reaches the merger, once and unchanged.
`default_nettype none

module formal_intake #(
    parameter integer PORTS        = 2,
    parameter integer PORT_BITS    = 1,
    parameter integer PAGE_BITS    = 11,
    parameter integer CONTEXT_BITS = 1
) (
    input wire clk_i,
    input wire rst_ni,
    input wire clk_en_i,

    input wire [             PORTS-1:0] fault_valid_i, fault_ready_o,
    input wire [   PORTS*PAGE_BITS-1:0] fault_page_i,
    input wire [PORTS*CONTEXT_BITS-1:0] fault_context_i,
    input wire [           PORTS*3-1:0] fault_access_i,
    input wire [           PORTS*5-1:0] fault_type_i,

    input wire                    taken_valid, taken_ready,
    input wire [   PAGE_BITS-1:0] taken_page,
    input wire [CONTEXT_BITS-1:0] taken_context,
    input wire [             2:0] taken_access,
    input wire [             4:0] taken_type,
    input wire [   PORT_BITS-1:0] taken_port
);

  localparam integer WIDTH = PORT_BITS + 8 + CONTEXT_BITS + PAGE_BITS;

  wire [PORTS-1:0] accepted = fault_valid_i & fault_ready_o;
  wire leaves = taken_valid && taken_ready;
  wire followed, next, invented, late;
  wire [WIDTH-1:0] expected;
  logic [WIDTH-1:0] fault;

  always @* begin
    fault = '0;
    for (integer port = 0; port < PORTS; port = port + 1) begin
      if (accepted[port]) begin
        fault = {
          PORT_BITS'(port), fault_type_i[port*5+:5], fault_access_i[port*3+:3],
          fault_context_i[port*CONTEXT_BITS+:CONTEXT_BITS], fault_page_i[port*PAGE_BITS+:PAGE_BITS]
        };
      end
    end
  end

  formal_follower #(WIDTH) u_follower (
      .enters_i(|accepted), .item_i(fault), .leaves_i(leaves),
      .inside_o(followed), .next_o(next), .item_o(expected), .invented_o(invented), .*
  );
  formal_deadline #(4) u_deadline (.waiting_i(followed), .tick_i(taken_ready), .late_o(late), .*);

  always @* if (rst_ni) begin
    one_port_at_a_time: assert ((accepted & (accepted - 1'b1)) == '0);
    nothing_is_invented: assert (!invented);
    fault_is_unchanged: assert (!(next && leaves) ||
        expected == {taken_port, taken_type, taken_access, taken_context, taken_page});
    fault_moves_on: assert (!late);

    fault_is_queued: cover (followed && !next && !taken_ready);
  end

endmodule

`default_nettype wire
