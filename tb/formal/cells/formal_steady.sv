// The rule of every valid/ready channel: an offer stays as it is until it is taken.
`default_nettype none

module formal_steady #(
    parameter integer WIDTH = 1
) (
    input wire clk_i,
    input wire rst_ni,
    input wire clk_en_i,

    input  wire             valid_i,
    input  wire             ready_i,
    input  wire [WIDTH-1:0] payload_i,
    output logic            stalled_o,  // an offer was left standing at the last edge
    output wire             kept_o
);

  logic [WIDTH-1:0] payload_q;

  assign kept_o = !stalled_o || (valid_i && payload_i == payload_q);

  always_ff @(posedge clk_i) begin
    stalled_o <= rst_ni && valid_i && !(ready_i && clk_en_i);
    payload_q <= payload_i;
  end

endmodule

`default_nettype wire
