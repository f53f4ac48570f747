// The contract of one fault port, as assertions. It drives nothing, and can be bound to a micro-TLB.
`default_nettype none

module gfb_port_assertions #(
    parameter integer PAGE_BITS    = 14,
    parameter integer CONTEXT_BITS = 1
) (
    input wire clk_i,
    input wire rst_ni,
    input wire clk_en_i,

    input wire                    valid_i,
    input wire                    ready_i,
    input wire [   PAGE_BITS-1:0] page_i,
    input wire [CONTEXT_BITS-1:0] context_i,
    input wire [             2:0] access_i,
    input wire [             4:0] type_i
);

  localparam [2:0] LAST_ACCESS = 3'd4;

  logic stalled_q;
  logic [PAGE_BITS+CONTEXT_BITS+7:0] fault_q;
  wire [PAGE_BITS+CONTEXT_BITS+7:0] fault = {page_i, context_i, access_i, type_i};

  always_ff @(posedge clk_i) begin
    if (!rst_ni) stalled_q <= 1'b0;
    else if (clk_en_i) {stalled_q, fault_q} <= {valid_i && !ready_i, fault};
  end

  always @(posedge clk_i) begin
    if (rst_ni && clk_en_i) begin
      assert (!stalled_q || (valid_i && fault == fault_q))
      else $error("fault_stays: a fault changed or went away before it was taken");
      assert (!valid_i || access_i <= LAST_ACCESS)
      else $error("access_is_defined: there is no access type %0d", access_i);
    end
  end

endmodule

`default_nettype wire
