// A spare place that lets `ready` be a register. Data passes straight through; a word that the
// consumer does not take waits in the spare place, and the producer is stopped in the next cycle.
`default_nettype none

module gfb_skid #(
    parameter integer WIDTH = 1
) (
    input wire clk_i,
    input wire rst_ni,
    input wire clk_en_i,

    input  wire             valid_i,
    output wire             ready_o,
    input  wire [WIDTH-1:0] data_i,

    output wire             valid_o,
    input  wire             ready_i,
    output wire [WIDTH-1:0] data_o
);

  logic empty_q;
  logic [WIDTH-1:0] spare_q;

  assign ready_o = empty_q;
  assign valid_o = valid_i || !empty_q;
  assign data_o  = empty_q ? data_i : spare_q;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) empty_q <= 1'b1;
    else if (clk_en_i) empty_q <= ready_i || !valid_o;
  end

  always_ff @(posedge clk_i) begin
    if (clk_en_i) spare_q <= data_o;
  end

endmodule

`default_nettype wire
