// Drops a record, or claims an entry of the ring and sends the record there as one AXI4 burst.
//
// A burst starts as the one before it ends, so records follow each other without a gap. Address and
// data are offered together from registers that only a new burst changes.
`default_nettype none

module gfb_ring_writer #(
    parameter integer PORT_BITS        = 1,
    parameter integer PAGE_BITS        = 14,
    parameter integer CONTEXT_BITS     = 1,
    parameter integer RING_BITS        = 6,
    parameter integer AXI_ADDRESS_BITS = 13,
    parameter integer AXI_DATA_BITS    = 32,
    parameter integer TIMESTAMP_BITS   = 1
) (
    input wire clk_i,
    input wire rst_ni,
    input wire clk_en_i,

    input  wire                    record_valid_i,
    output wire                    record_ready_o,        // a register
    input  wire [   PAGE_BITS-1:0] record_page_i,
    input  wire [CONTEXT_BITS-1:0] record_context_i,
    input  wire [             2:0] record_access_i,
    input  wire [             4:0] record_type_i,
    input  wire [   PORT_BITS-1:0] record_port_i,
    input  wire [             8:0] record_extra_pages_i,
    input  wire                    record_hint_i,

    input wire [AXI_ADDRESS_BITS-1:12] base_i,
    input wire                         prefetch_wanted_i,

    // To and from gfb_ring.
    input  wire [RING_BITS-1:0] tail_i,
    input  wire                 closed_i,
    input  wire                 full_i,
    input  wire                 crowded_i,
    input  wire                 may_claim_i,
    output wire                 claim_o,
    output wire                 overflow_o,

    output wire sent_hint_o,
    output wire dropped_o,

    output logic                        m_axi_awvalid,
    input  wire                         m_axi_awready,
    output wire                         m_axi_awid,
    output logic [AXI_ADDRESS_BITS-1:0] m_axi_awaddr,
    output wire  [                 7:0] m_axi_awlen,
    output wire  [                 2:0] m_axi_awsize,
    output wire  [                 1:0] m_axi_awburst,
    output wire  [                 3:0] m_axi_awcache,
    output wire  [                 2:0] m_axi_awprot,
    output logic                        m_axi_wvalid,
    input  wire                         m_axi_wready,
    output wire  [   AXI_DATA_BITS-1:0] m_axi_wdata,
    output wire  [ AXI_DATA_BITS/8-1:0] m_axi_wstrb,
    output wire                         m_axi_wlast
);

  localparam integer WIDTH = PAGE_BITS + CONTEXT_BITS + 3 + 5 + PORT_BITS + 9 + 1;
  localparam integer LAST_BEAT = 256 / AXI_DATA_BITS - 1;
  localparam [2:0] ACCESS_PREFETCH = 3'd3;

  wire head_valid, drop;
  wire [WIDTH-1:0] head;

  gfb_skid #(
      .WIDTH(WIDTH)
  ) u_skid (
      .valid_i(record_valid_i),
      .ready_o(record_ready_o),
      .data_i({
        record_page_i,
        record_context_i,
        record_type_i,
        record_port_i,
        record_extra_pages_i,
        record_access_i,
        record_hint_i
      }),
      .valid_o(head_valid),
      .ready_i(drop || claim_o),
      .data_o(head),
      .*
  );

  wire head_hint = head[0];
  wire head_prefetch = head[3:1] == ACCESS_PREFETCH;
  wire unwanted = (head_prefetch && !prefetch_wanted_i) || (head_hint && crowded_i);
  wire address_free = !m_axi_awvalid || m_axi_awready;
  wire data_free = !m_axi_wvalid || (m_axi_wready && m_axi_wlast);

  assign drop = unwanted || closed_i || full_i;
  assign claim_o = head_valid && !drop && address_free && data_free && may_claim_i;
  assign overflow_o = head_valid && !unwanted && !head_hint && full_i;
  assign sent_hint_o = claim_o && head_hint;
  assign dropped_o = head_valid && drop;

  logic [TIMESTAMP_BITS-1:0] now_q, timestamp_q;
  logic [WIDTH-1:0] sending_q;
  logic [2:0] beat_q;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      now_q <= '0;
      m_axi_awvalid <= 1'b0;
      m_axi_wvalid <= 1'b0;
      beat_q <= '0;
      m_axi_awaddr <= '0;
      sending_q <= '0;
      timestamp_q <= '0;
    end else if (clk_en_i) begin
      now_q <= now_q + 1'b1;
      m_axi_awvalid <= claim_o || !address_free;
      m_axi_wvalid <= claim_o || !data_free;
      if (m_axi_wvalid && m_axi_wready) beat_q <= (beat_q + 3'd1) & LAST_BEAT[2:0];
      // Loading whether or not the record is sent keeps the decision off this wide enable.
      if (head_valid && address_free && data_free) begin
        m_axi_awaddr <= {base_i, 12'b0} + AXI_ADDRESS_BITS'({tail_i, 5'b0});
        sending_q <= head;
        timestamp_q <= now_q;
      end
    end
  end

  wire [PAGE_BITS-1:0] page;
  wire [CONTEXT_BITS-1:0] context_number;
  wire [4:0] fault_type;
  wire [PORT_BITS-1:0] port;
  wire [8:0] extra_pages;
  wire [2:0] access;
  wire hint;
  // No toggle coverage: most of a packet is fixed, and gfb_packet counts the same bits.
  // verilator coverage_off
  wire [255:0] packet;
  // verilator coverage_on

  assign {page, context_number, fault_type, port, extra_pages, access, hint} = sending_q;

  gfb_packet #(
      .PORT_BITS(PORT_BITS),
      .PAGE_BITS(PAGE_BITS),
      .CONTEXT_BITS(CONTEXT_BITS),
      .TIMESTAMP_BITS(TIMESTAMP_BITS)
  ) u_packet (
      .page_i(page),
      .context_i(context_number),
      .access_i(access),
      .type_i(fault_type),
      .port_i(port),
      .extra_pages_i(extra_pages),
      .hint_i(hint),
      .timestamp_i(timestamp_q),
      .packet_o(packet)
  );

  assign m_axi_wdata = packet[beat_q*AXI_DATA_BITS+:AXI_DATA_BITS];
  assign m_axi_wlast = beat_q == LAST_BEAT[2:0];
  assign m_axi_wstrb = {AXI_DATA_BITS / 8{1'b1}};
  assign m_axi_awid = 1'b0;  // one ID, so responses come in order
  assign m_axi_awlen = LAST_BEAT[7:0];
  assign m_axi_awsize = 3'($clog2(AXI_DATA_BITS / 8));
  assign m_axi_awburst = 2'b01;  // incrementing
  assign m_axi_awcache = 4'b0010;  // not bufferable, so a response means that the data is there
  assign m_axi_awprot = 3'b010;  // unprivileged, non-secure data

endmodule

`default_nettype wire
