// Late once an unbroken wait has outlasted LIMIT ticks.
`default_nettype none

module formal_deadline #(
    parameter integer LIMIT = 1
) (
    input wire clk_i,
    input wire rst_ni,
    input wire clk_en_i,

    input  wire waiting_i,
    input  wire tick_i,
    output wire late_o
);

  localparam integer BITS = $clog2(LIMIT + 1);

  logic [BITS-1:0] waited_q;
  wire spent = waited_q >= BITS'(LIMIT);

  assign late_o = waiting_i && spent;

  always_ff @(posedge clk_i) begin
    if (!rst_ni || (clk_en_i && !waiting_i)) waited_q <= '0;
    else if (clk_en_i && tick_i && !spent) waited_q <= waited_q + 1'b1;
  end

endmodule

`default_nettype wire
