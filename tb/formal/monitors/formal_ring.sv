// No unread record is overwritten. The solver picks any 32-byte line of memory to watch.
`default_nettype none

module formal_ring #(
    parameter integer RING_BITS        = 2,
    parameter integer AXI_ADDRESS_BITS = 13,
    parameter integer WRITES_IN_FLIGHT = 2
) (
    input wire clk_i,
    input wire rst_ni,
    input wire clk_en_i,

    input wire                        m_axi_awvalid, m_axi_awready, m_axi_bvalid, m_axi_bready,
    input wire [AXI_ADDRESS_BITS-1:0] m_axi_awaddr,
    input wire [                 1:0] m_axi_bresp,
    input wire [                 2:0] unanswered_addresses,

    input wire                         ring_enabled,
    input wire [AXI_ADDRESS_BITS-1:12] ring_base,
    input wire [          RING_BITS:0] ring_size,
    input wire [        RING_BITS-1:0] get, put
);

  // Whether going round from `first` reaches `index` before `stop`.
  function automatic between(input [RING_BITS-1:0] first, index, stop);
    between = first <= stop ? first <= index && index < stop : first <= index || index < stop;
  endfunction

  function automatic in_ring(input [AXI_ADDRESS_BITS-1:5] number);
    in_ring = number[AXI_ADDRESS_BITS-1:12] == ring_base && number[11:5] < 7'(ring_size);
  endfunction

  // verilator lint_off UNDRIVEN
  (* anyconst *) wire [AXI_ADDRESS_BITS-1:5] line;
  // verilator lint_on UNDRIVEN
  logic [WRITES_IN_FLIGHT-1:0] aimed_q;  // which unanswered writes go to the line, oldest first
  logic [RING_BITS-1:0] get_q, put_q;
  logic unread_q, written_q, was_read_q, offer_stands_q;

  wire unread = ring_enabled && in_ring(line) && between(get, line[5+:RING_BITS], put);
  wire offered = m_axi_awvalid && m_axi_awaddr >> 5 == AXI_ADDRESS_BITS'(line);
  wire answered = m_axi_bvalid && m_axi_bready;

  always_ff @(posedge clk_i) begin
    {get_q, put_q} <= {get, put};
    offer_stands_q <= m_axi_awvalid && !(m_axi_awready && clk_en_i);
    if (!rst_ni) begin
      {aimed_q, unread_q, written_q, was_read_q} <= '0;
    end else begin
      unread_q <= unread;
      if (unread_q && !unread) {written_q, was_read_q} <= {1'b0, ring_enabled};
      if (clk_en_i && answered && aimed_q[0]) written_q <= m_axi_bresp == 2'b00;
      if (clk_en_i) begin
        aimed_q <= (aimed_q | WRITES_IN_FLIGHT'(offered && m_axi_awready) << unanswered_addresses) >> answered;
      end
    end
  end

  always @* if (rst_ni) begin
    // The driver moves GET only over records that PUT has shown it.
    assume (!ring_enabled || get == put_q || between(get_q, get, put_q));

    unread_is_left_alone: assert (!unread || !(offered || aimed_q != '0));
    unread_was_written: assert (!unread || written_q);
    only_get_frees: assert (!(unread_q && !unread) || get != get_q || !ring_enabled);
    writes_stay_in_ring: assert (!m_axi_awvalid || offer_stands_q || in_ring(m_axi_awaddr[AXI_ADDRESS_BITS-1:5]));

    line_is_used_again: cover (was_read_q && unread);
  end

endmodule

`default_nettype wire
