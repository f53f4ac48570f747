// The ring's port keeps to AXI4.
`default_nettype none

module formal_axi_master #(
    parameter integer AXI_ADDRESS_BITS = 13,
    parameter integer AXI_DATA_BITS    = 32,
    parameter integer WRITES_IN_FLIGHT = 2
) (
    input wire clk_i,
    input wire rst_ni,
    input wire clk_en_i,

    input wire                        m_axi_awvalid, m_axi_awready, m_axi_awid,
    input wire [AXI_ADDRESS_BITS-1:0] m_axi_awaddr,
    input wire [                 7:0] m_axi_awlen,
    input wire [                 2:0] m_axi_awsize, m_axi_awprot,
    input wire [                 1:0] m_axi_awburst,
    input wire [                 3:0] m_axi_awcache,
    input wire                        m_axi_wvalid, m_axi_wready, m_axi_wlast, m_axi_bready,
    input wire [   AXI_DATA_BITS-1:0] m_axi_wdata,
    input wire [ AXI_DATA_BITS/8-1:0] m_axi_wstrb,
    input wire [                 2:0] unanswered_addresses, unanswered_bursts
);

  logic was_reset_q;
  logic [7:0] beat_q;
  wire address_stalled, address_kept, data_stalled, data_kept;
  wire [2:0] addresses_offered = unanswered_addresses + 3'(m_axi_awvalid);
  wire [2:0] bursts_offered = unanswered_bursts + 3'(m_axi_wvalid);

  formal_steady #(AXI_ADDRESS_BITS + 21) u_address (
      .valid_i(m_axi_awvalid), .ready_i(m_axi_awready),
      .payload_i({m_axi_awid, m_axi_awaddr, m_axi_awlen, m_axi_awsize, m_axi_awburst, m_axi_awcache, m_axi_awprot}),
      .stalled_o(address_stalled), .kept_o(address_kept), .*
  );
  formal_steady #(AXI_DATA_BITS * 9 / 8 + 1) u_data (
      .valid_i(m_axi_wvalid), .ready_i(m_axi_wready),
      .payload_i({m_axi_wdata, m_axi_wstrb, m_axi_wlast}),
      .stalled_o(data_stalled), .kept_o(data_kept), .*
  );

  always_ff @(posedge clk_i) begin
    was_reset_q <= !rst_ni;
    if (!rst_ni) beat_q <= '0;
    else if (clk_en_i && m_axi_wvalid && m_axi_wready) beat_q <= m_axi_wlast ? '0 : beat_q + 1'b1;
  end

  always @* if (rst_ni) begin
    idle_after_reset: assert (!was_reset_q || !(m_axi_awvalid || m_axi_wvalid));
    address_stays: assert (address_kept);
    data_stays: assert (data_kept);
    last_on_last_beat: assert (!m_axi_wvalid || m_axi_wlast == (beat_q == m_axi_awlen));
    // 32 aligned bytes cannot cross a 4 KiB boundary.
    burst_is_one_record: assert (!m_axi_awvalid || (m_axi_awaddr[4:0] == '0 && m_axi_awburst == 2'b01 &&
        8 << m_axi_awsize == AXI_DATA_BITS && (32'(m_axi_awlen) + 1) << m_axi_awsize == 32));
    // So a slave may wait for either valid before it raises the other channel's ready.
    channels_keep_step: assert (addresses_offered == bursts_offered);
    writes_are_limited: assert (32'(addresses_offered) <= WRITES_IN_FLIGHT);
    responses_are_taken: assert (m_axi_bready || unanswered_addresses == '0);

    stalled_behind_a_write: cover (address_stalled && data_stalled && unanswered_bursts != '0);
  end

endmodule

`default_nettype wire
