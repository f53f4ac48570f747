// Follows one item, chosen by the solver, through anything that keeps items in order. What holds
// for the chosen item holds for all. An item may leave in the cycle in which it enters.
`default_nettype none

module formal_follower #(
    parameter integer WIDTH = 1
) (
    input wire clk_i,
    input wire rst_ni,
    input wire clk_en_i,

    input wire             enters_i,
    input wire [WIDTH-1:0] item_i,
    input wire             leaves_i,

    output logic            inside_o,
    output wire             next_o,     // the next to leave is the chosen one
    output wire [WIDTH-1:0] item_o,
    output wire             invented_o  // something leaves that never entered
);

  // verilator lint_off UNDRIVEN
  (* anyseq *) wire choose;
  // verilator lint_on UNDRIVEN
  logic [2:0] count_q, ahead_q;
  logic [WIDTH-1:0] item_q;
  wire chosen = enters_i && choose && !inside_o;
  wire [2:0] ahead = inside_o ? ahead_q : count_q;

  assign next_o = (inside_o || chosen) && ahead == '0;
  assign item_o = inside_o ? item_q : item_i;
  assign invented_o = leaves_i && !enters_i && count_q == '0;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      {count_q, ahead_q, inside_o} <= '0;
    end else if (clk_en_i) begin
      count_q <= count_q + 3'(enters_i) - 3'(leaves_i);
      ahead_q <= ahead - 3'(leaves_i);
      inside_o <= (inside_o || chosen) && !(next_o && leaves_i);
      item_q <= item_o;
    end
  end

endmodule

`default_nettype wire
