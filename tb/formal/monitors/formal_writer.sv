// No fault is lost, step 5: a record goes on the bus as its packet, or is dropped for a reason that
// the driver can see. The packet's layout is written out here, apart from gfb_packet.
`default_nettype none

module formal_writer #(
    parameter integer PORT_BITS    = 1,
    parameter integer PAGE_BITS    = 11,
    parameter integer CONTEXT_BITS = 1
) (
    input wire clk_i,
    input wire rst_ni,
    input wire clk_en_i,

    input wire                    record_valid, record_ready, record_hint,
    input wire [   PAGE_BITS-1:0] record_page,
    input wire [CONTEXT_BITS-1:0] record_context,
    input wire [             2:0] record_access,
    input wire [             4:0] record_type,
    input wire [   PORT_BITS-1:0] record_port,
    input wire [             8:0] record_extra_pages,

    input wire claim, dropped, ring_closed, ring_enabled, overflow, bus_error, prefetch_wanted,
    input wire memory_is_prompt,

    input wire         m_axi_wvalid,
    input wire [255:0] packet
);

  localparam integer WIDTH = 18 + PORT_BITS + CONTEXT_BITS + PAGE_BITS;
  localparam [2:0] ACCESS_PREFETCH = 3'd3;

  logic sent_q, lost_q, was_closed_q;
  logic [WIDTH-1:0] expected_q;
  wire followed, next, invented, late;
  wire [WIDTH-1:0] expected;
  wire unused_fields = &packet;
  wire optional = expected[0] || (expected[3:1] == ACCESS_PREFETCH && !prefetch_wanted);
  wire [WIDTH-1:0] in_packet = {
    packet[76+:PAGE_BITS], packet[12+:CONTEXT_BITS], packet[233+:PORT_BITS], packet[228:224],
    packet[216:208], packet[242:240], packet[217]
  };

  formal_follower #(WIDTH) u_follower (
      .enters_i(record_valid && record_ready),
      .item_i({record_page, record_context, record_port, record_type, record_extra_pages, record_access, record_hint}),
      .leaves_i(claim || dropped),
      .inside_o(followed), .next_o(next), .item_o(expected), .invented_o(invented), .*
  );
  formal_deadline #(8) u_deadline (.waiting_i(followed), .tick_i(memory_is_prompt), .late_o(late), .*);

  always_ff @(posedge clk_i) begin
    {expected_q, was_closed_q} <= {expected, ring_closed};
    {sent_q, lost_q} <= rst_ni && clk_en_i && next ? {claim, dropped && !optional} : '0;
  end

  always @* if (rst_ni) begin
    nothing_is_invented: assert (!invented);
    packet_is_the_record: assert (!sent_q || (m_axi_wvalid && packet[255] && in_packet == expected_q));
    drop_closes_ring: assert (!lost_q || was_closed_q || ring_closed);
    closed_ring_shows: assert (ring_closed == (!ring_enabled || overflow || bus_error));
    record_moves_on: assert (!late);

    record_is_sent: cover (sent_q);
    record_overflows: cover (lost_q && !was_closed_q);
  end

endmodule

`default_nettype wire
