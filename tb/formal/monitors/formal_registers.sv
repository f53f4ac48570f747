// The wires that the other proofs take for GET, PUT, HOLD, the flags and the causes are what the
// driver reads, if they keep their value from the request to the answer.
`default_nettype none

module formal_registers #(
    parameter integer RING_BITS = 2
) (
    input wire clk_i,
    input wire rst_ni,
    input wire clk_en_i,

    input wire        s_axil_arvalid, s_axil_arready, s_axil_rvalid,
    input wire [ 5:0] read_address,
    input wire [31:0] s_axil_rdata,

    input wire [RING_BITS-1:0] get, put,
    input wire                 hold, overflow, corrupted, bus_error,
    input wire [          2:0] causes_pending, command_action_o,
    input wire                 replay
);

  logic [5:0] word_q;
  logic [31:0] first_q, value;
  logic steady_q;  // the value has not changed since the request

  wire asks = s_axil_arvalid && s_axil_arready;
  wire [5:0] word = asks ? read_address : word_q;
  wire [31:0] flags = {overflow, corrupted, 1'b0, bus_error, 28'b0};
  wire watched = word == gfb_regs_pkg::REG_GET || word == gfb_regs_pkg::REG_PUT ||
      word == gfb_regs_pkg::REG_INTR_PENDING;

  always @* begin
    case (word)
      gfb_regs_pkg::REG_GET: value = flags | 32'(get);
      gfb_regs_pkg::REG_PUT: value = flags | 32'(put) | 32'(hold) << gfb_regs_pkg::PUT_HOLD;
      default: value = 32'(causes_pending);
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni) steady_q <= 1'b0;
    else if (clk_en_i && asks) {steady_q, word_q, first_q} <= {watched, word, value};
    else if (clk_en_i && !s_axil_rvalid && value != first_q) steady_q <= 1'b0;
  end

  always @* if (rst_ni) begin
    answer_is_the_value: assert (!(s_axil_rvalid && steady_q) || s_axil_rdata == first_q);
    replay_is_a_command: assert (replay == (command_action_o != '0));

    put_is_read: cover (s_axil_rvalid && steady_q && word_q == gfb_regs_pkg::REG_PUT && first_q[0]);
  end

endmodule

`default_nettype wire
