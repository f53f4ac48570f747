// When a deferral begins and ends. docs/theory-of-operation.md numbers the rules.
//
// WAITING -> GATHERING on the first fault after a replay, -> DRAINING when no more are expected,
// -> WAITING once all that was held is in the ring. hold_o spans both, but falls at once on a fatal
// fault, at the fill level and at the ceiling, whatever else is going on.
`default_nettype none

module gfb_timer #(
    parameter integer TIMER_BITS = 12
) (
    input wire clk_i,
    input wire rst_ni,
    input wire clk_en_i,

    input wire [           1:0] mode_i,
    input wire                  inspect_i,
    input wire                  adaptive_i,
    input wire                  ranges_i,
    input wire [TIMER_BITS-1:0] settle_i,
    input wire [TIMER_BITS-1:0] ceiling_i,

    input wire coming_i,
    input wire unsure_i,
    input wire fault_i,
    input wire fatal_i,         // from its port until fault_i has shown it
    input wire replay_i,
    input wire launch_i,
    input wire renewal_i,       // a stream has used half of its hint
    input wire drained_i,
    input wire in_transit_i,    // records are on their way to the ring
    input wire occupied_i,
    input wire fill_reached_i,

    output logic                  gathering_o,
    output logic                  draining_o,
    output logic                  hold_o,
    output logic [TIMER_BITS-1:0] patience_o,

    output wire deferred_o,
    output wire ended_by_verdict_o,
    output wire ended_by_bound_o,
    output wire ended_urgently_o
);

  localparam [1:0] MODE_LAUNCH = 2'd1, MODE_ALWAYS = 2'd2;
  localparam integer GAP_SHIFT = 3;  // a port that is still sending is silent for under SETTLE / 8
  localparam integer CALM_SHIFT = 7;  // hints are renewed after 128 SETTLEs without a fault
  localparam integer SERVICE_SHIFT = 7;  // patience starts at 1/128 of the last wait for a replay
  localparam integer AGE_SHIFT = 4;  // and a whole deferral lasts 16 patiences at most
  localparam integer PATIENCE_PER_FAULT = 4;

  logic reported_q;  // the driver has been told of something since the last replay
  logic launched_q;  // no deferral has ended since the last launch
  logic [TIMER_BITS-1:0] age_q, since_fault_q, since_coming_q;

  wire waiting = !gathering_o && !draining_o;
  wire fresh = waiting && !reported_q;
  wire allowed = mode_i == MODE_ALWAYS || (mode_i == MODE_LAUNCH && launched_q);
  wire may_defer = allowed && !fatal_i;
  wire alarm = fatal_i || fill_reached_i;
  wire at_ceiling = age_q >= ceiling_i;
  wire urgent = alarm || at_ceiling;

  wire renews = fresh && !replay_i && !fault_i && renewal_i && may_defer &&
      since_fault_q >> CALM_SHIFT >= settle_i;
  wire wanted = fault_i || (replay_i && (occupied_i || in_transit_i));

  wire quiet = inspect_i ? since_coming_q >= settle_i && since_fault_q >= settle_i >> GAP_SHIFT :
      since_fault_q >= settle_i;
  wire verdict = quiet && !(inspect_i && unsure_i);
  wire tired = adaptive_i &&
      ((quiet && since_fault_q >= patience_o) || age_q >> AGE_SHIFT > patience_o);
  wire ends = gathering_o && (urgent || (hold_o && (verdict || tired)));
  wire counted = ends && hold_o && !replay_i;

  assign deferred_o = (replay_i || fresh) && wanted && may_defer;
  assign ended_urgently_o = counted && alarm;
  assign ended_by_verdict_o = counted && !alarm && verdict;
  assign ended_by_bound_o = counted && !alarm && !verdict;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      {gathering_o, draining_o, hold_o, reported_q} <= '0;
      age_q <= '0;
    end else if (clk_en_i && (replay_i || fresh)) begin
      gathering_o <= deferred_o;
      draining_o <= renews;
      hold_o <= deferred_o || renews;
      reported_q <= wanted && !may_defer;
      age_q <= '0;
    end else if (clk_en_i) begin
      // A late fault would only be flushed, so the map keeps it for the replay or the ceiling.
      if (waiting) gathering_o <= fault_i && ranges_i && may_defer && !urgent;
      if (ends) {gathering_o, draining_o} <= 2'b01;
      if (draining_o && drained_i && !(hold_o && in_transit_i)) begin
        {draining_o, hold_o} <= '0;
        if (occupied_i) reported_q <= 1'b1;
      end
      if (urgent) {hold_o, reported_q} <= 2'b01;
      if (age_q != '1) age_q <= age_q + 1'b1;
    end
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      launched_q <= 1'b0;
      {patience_o, since_fault_q, since_coming_q} <= '0;
    end else if (clk_en_i) begin
      launched_q <= launch_i || (launched_q && !counted);

      if (replay_i) patience_o <= age_q >> SERVICE_SHIFT;
      else if (patience_o < settle_i) patience_o <= settle_i;
      else if (fault_i && !patience_o[TIMER_BITS-1]) begin
        patience_o <= patience_o + TIMER_BITS'(PATIENCE_PER_FAULT);
      end

      if (fault_i || replay_i) since_fault_q <= '0;
      else if (since_fault_q != '1) since_fault_q <= since_fault_q + 1'b1;
      if (coming_i || replay_i) since_coming_q <= '0;
      else if (since_coming_q != '1) since_coming_q <= since_coming_q + 1'b1;
    end
  end

endmodule

`default_nettype wire
