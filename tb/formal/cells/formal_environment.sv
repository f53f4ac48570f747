// What every proof assumes: a reset comes first, and the block's neighbours keep to AXI.
// All other inputs are free in every cycle, later resets and the clock enable among them.
`default_nettype none

module formal_environment (
    input wire clk_i,
    input wire rst_ni,
    input wire clk_en_i,

    input wire m_axi_awvalid, m_axi_awready, m_axi_wvalid, m_axi_wready, m_axi_wlast,
    input wire m_axi_bvalid, m_axi_bready,

    input wire        s_axil_awvalid, s_axil_awready, s_axil_wvalid, s_axil_wready,
    input wire [ 7:0] s_axil_awaddr,
    input wire [31:0] s_axil_wdata,
    input wire [ 3:0] s_axil_wstrb,

    // Addresses and whole bursts of data that memory has taken and not answered.
    output logic [2:0] unanswered_addresses,
    output logic [2:0] unanswered_bursts
);

  logic started_q = 1'b0;
  wire address_kept, data_kept, unused_address_stalled, unused_data_stalled;
  wire answered = m_axi_bvalid && m_axi_bready;

  formal_steady #(8) u_address (
      .valid_i(s_axil_awvalid), .ready_i(s_axil_awready), .payload_i(s_axil_awaddr),
      .stalled_o(unused_address_stalled), .kept_o(address_kept), .*
  );
  formal_steady #(36) u_data (
      .valid_i(s_axil_wvalid), .ready_i(s_axil_wready), .payload_i({s_axil_wstrb, s_axil_wdata}),
      .stalled_o(unused_data_stalled), .kept_o(data_kept), .*
  );

  always_ff @(posedge clk_i) begin
    started_q <= 1'b1;
    if (!rst_ni) begin
      {unanswered_addresses, unanswered_bursts} <= '0;
    end else if (clk_en_i) begin
      unanswered_addresses <= unanswered_addresses + 3'(m_axi_awvalid && m_axi_awready) - 3'(answered);
      unanswered_bursts <= unanswered_bursts + 3'(m_axi_wvalid && m_axi_wready && m_axi_wlast) - 3'(answered);
    end
  end

  always @* begin
    assume (started_q || !rst_ni);
    if (rst_ni) begin
      assume (address_kept && data_kept);
      assume (!m_axi_bvalid || (unanswered_addresses != '0 && unanswered_bursts != '0));
    end
  end

endmodule

`default_nettype wire
