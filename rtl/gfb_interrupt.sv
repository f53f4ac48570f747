// Pending and enabled causes, and the irq pin, which follows them by one cycle.
//
// The ring cause is latched whenever something happens that could leave entries unreported: PUT
// moves, GET is written or hold falls. It is latched whether or not it is enabled. So, as on
// NVIDIA's GPUs, the GET write at the end of a fetch makes it pending again, unseen, if entries are
// left. A handler therefore ends by enabling the cause, clearing it and writing GET once more with
// the same value; that write brings the interrupt back only if the ring is still not empty.
`default_nettype none

module gfb_interrupt (
    input wire clk_i,
    input wire rst_ni,
    input wire clk_en_i,

    input wire       write_i,
    input wire [5:0] write_word_i,
    input wire [2:0] write_data_i,

    input wire moved_i,
    input wire occupied_i,
    input wire hold_i,
    input wire overflow_i,        // GET.OVERFLOW and SIZE.OVERFLOW_INTR
    input wire overflow_clear_i,
    input wire bus_error_i,

    output logic [2:0] pending_o,
    output logic [2:0] enabled_o,
    output logic       irq_o,
    output wire        rises_o     // irq_o rises at this edge
);

  logic held_q, overflow_reported_q, bus_error_reported_q;

  wire [2:0] ones = write_i ? write_data_i : '0;
  wire [2:0] acknowledged = write_word_i == gfb_regs_pkg::REG_INTR_PENDING ? ones : '0;
  wire [2:0] tested = write_word_i == gfb_regs_pkg::REG_INTR_TEST ? ones : '0;
  wire [2:0] unmasked = write_word_i == gfb_regs_pkg::REG_INTR_ENABLE_SET ? ones : '0;
  wire [2:0] masked = write_word_i == gfb_regs_pkg::REG_INTR_ENABLE_CLEAR ? ones : '0;
  wire irq_d = |(pending_o & enabled_o);
  wire [2:0] raised;

  assign raised[gfb_regs_pkg::INTR_PENDING_RING] = (moved_i || held_q) && occupied_i && !hold_i;
  assign raised[gfb_regs_pkg::INTR_PENDING_OVERFLOW] = overflow_i && !overflow_reported_q;
  assign raised[gfb_regs_pkg::INTR_PENDING_BUS_ERROR] = bus_error_i && !bus_error_reported_q;
  assign rises_o = irq_d && !irq_o;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      pending_o <= '0;
      enabled_o <= '0;
      irq_o <= 1'b0;
      held_q <= 1'b0;
      overflow_reported_q <= 1'b0;
      bus_error_reported_q <= 1'b0;
    end else if (clk_en_i) begin
      pending_o <= pending_o & ~acknowledged | raised | tested;
      enabled_o <= enabled_o & ~masked | unmasked;
      irq_o <= irq_d;
      held_q <= hold_i;
      // An overflow that beats its own clear is a new one.
      overflow_reported_q <= overflow_i && !overflow_clear_i;
      bus_error_reported_q <= bus_error_i;
    end
  end

endmodule

`default_nettype wire
