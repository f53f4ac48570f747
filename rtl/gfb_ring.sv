// The ring's pointers and flags, and the write responses that move PUT.
//
// Entries from GET to PUT are in memory; those from PUT to the tail are in flight. A failed write
// or a disable abandons all that is in flight: the bursts finish, their responses are ignored, and
// the tail goes back to PUT. No entry is claimed until the last has been answered, so an old write
// can never land on a new one. The dropped faults come back at the next replay.
`default_nettype none

module gfb_ring #(
    parameter integer RING_BITS        = 6,
    parameter integer WRITES_IN_FLIGHT = 1
) (
    input wire clk_i,
    input wire rst_ni,
    input wire clk_en_i,

    input wire        write_i,
    input wire [ 5:0] write_word_i,
    input wire [31:0] write_mask_i,
    input wire [31:0] write_data_i,

    input wire                 enabled_i,
    input wire [  RING_BITS:0] size_i,     // changes only while disabled
    input wire [RING_BITS-1:0] fill_i,

    // To and from gfb_ring_writer.
    input  wire                  claim_i,
    input  wire                  overflow_i,
    output logic [RING_BITS-1:0] tail_o,
    output wire                  closed_o,     // every record is dropped
    output wire                  full_o,
    output logic                 crowded_o,    // about three quarters full; lags by two cycles
    output wire                  may_claim_o,

    input  wire       m_axi_bvalid,
    output wire       m_axi_bready,  // high while any write is in flight
    input  wire [1:0] m_axi_bresp,

    output logic [RING_BITS-1:0] get_o,
    output logic [RING_BITS-1:0] put_o,
    output logic                 overflow_o,
    output wire                  overflow_clear_o,
    output logic                 corrupted_o,
    output logic                 bus_error_o,
    output wire                  occupied_o,
    output logic                 moved_o,           // PUT has just moved or GET was just written
    output logic                 fill_reached_o     // lags GET and PUT by two cycles
);

  localparam integer FLIGHT_BITS = $clog2(WRITES_IN_FLIGHT + 1);
  localparam integer SUM_BITS = RING_BITS + 2;

  logic [RING_BITS-1:0] after_tail_q, level_q;
  logic [FLIGHT_BITS-1:0] in_flight_q;
  logic abandoned_q;

  function automatic [RING_BITS-1:0] following(input [RING_BITS-1:0] index,
                                               input [RING_BITS:0] size);
    following = {1'b0, index} + 1'b1 >= size ? '0 : index + 1'b1;
  endfunction

  wire response = m_axi_bvalid && m_axi_bready;
  wire landed = response && !abandoned_q && m_axi_bresp == 2'b00;
  wire failed = response && !abandoned_q && m_axi_bresp != 2'b00;
  wire [RING_BITS-1:0] tail_d = abandoned_q ? put_o : after_tail_q;

  wire get_write = write_i && write_word_i == gfb_regs_pkg::REG_GET;
  // verilator lint_off UNUSEDSIGNAL
  wire [31:0] written = 32'(get_o) & ~write_mask_i | write_data_i;
  // verilator lint_on UNUSEDSIGNAL
  wire beyond_size = |(written[19:0] >> RING_BITS) || {1'b0, written[RING_BITS-1:0]} >= size_i;
  wire corrupted_clear = get_write && written[gfb_regs_pkg::GET_GETPTR_CORRUPTED];
  wire bus_error_clear = get_write && written[gfb_regs_pkg::GET_BUS_ERROR];

  assign overflow_clear_o = get_write && written[gfb_regs_pkg::GET_OVERFLOW];
  assign m_axi_bready = in_flight_q != '0;
  assign closed_o = !enabled_i || overflow_o || bus_error_o;
  assign full_o = !abandoned_q && after_tail_q == get_o;
  assign may_claim_o = !abandoned_q && in_flight_q != WRITES_IN_FLIGHT[FLIGHT_BITS-1:0];
  assign occupied_o = get_o != put_o;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      tail_o <= '0;
      after_tail_q <= '0;
      in_flight_q <= '0;
      abandoned_q <= 1'b1;
      moved_o <= 1'b0;
    end else if (clk_en_i) begin
      if (abandoned_q || claim_i) begin
        tail_o <= tail_d;
        after_tail_q <= following(tail_d, size_i);
      end
      if (claim_i != response) in_flight_q <= response ? in_flight_q - 1'b1 : in_flight_q + 1'b1;
      abandoned_q <= !enabled_i || failed || bus_error_o || (abandoned_q && m_axi_bready);
      moved_o <= landed || get_write;
    end
  end

  // Hardware wins over a clear in the same cycle.
  always_ff @(posedge clk_i) begin
    if (!rst_ni || (clk_en_i && !enabled_i)) begin
      get_o <= '0;
      put_o <= '0;
      overflow_o <= 1'b0;
      corrupted_o <= 1'b0;
      bus_error_o <= 1'b0;
    end else if (clk_en_i) begin
      if (get_write && !beyond_size) get_o <= written[RING_BITS-1:0];
      if (landed) put_o <= following(put_o, size_i);
      overflow_o  <= overflow_i || (overflow_o && !overflow_clear_o);
      corrupted_o <= (get_write && beyond_size) || (corrupted_o && !corrupted_clear);
      bus_error_o <= failed || (bus_error_o && !bus_error_clear);
    end
  end

  wire [RING_BITS:0] distance = {1'b0, put_o} - {1'b0, get_o};
  wire [SUM_BITS-1:0] taken = SUM_BITS'(level_q) + SUM_BITS'(in_flight_q) + 1'b1;
  wire [RING_BITS:0] three_quarters = size_i - (size_i >> 2);

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      level_q <= '0;
      crowded_o <= 1'b0;
      fill_reached_o <= 1'b0;
    end else if (clk_en_i) begin
      level_q <= distance[RING_BITS-1:0] + (distance[RING_BITS] ? size_i[RING_BITS-1:0] : '0);
      crowded_o <= taken >= {1'b0, three_quarters};
      fill_reached_o <= fill_i != '0 && level_q >= fill_i;
    end
  end

endmodule

`default_nettype wire
