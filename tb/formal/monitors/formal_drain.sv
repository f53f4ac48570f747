// Once HOLD has fallen the drain ends, after a few of the ring writer's steps and the walk over the
// page map. A walk only ever goes forward, so it takes a step for each word of the map at most.
`default_nettype none

module formal_drain (
    input wire clk_i,
    input wire rst_ni,
    input wire clk_en_i,

    input wire       draining, hold, record_ready, walking,
    input wire [5:0] walked_word
);

  localparam integer STEPS_BESIDE_WALK = 24;

  logic walked_q;
  logic [6:0] due_word_q;
  wire late;

  formal_deadline #(STEPS_BESIDE_WALK) u_deadline (
      .waiting_i(draining && !hold), .tick_i(record_ready && !walking), .late_o(late), .*
  );

  always_ff @(posedge clk_i) begin
    walked_q   <= rst_ni && walking;
    due_word_q <= {1'b0, walked_word} + 7'(clk_en_i && record_ready);
  end

  always @* if (rst_ni) begin
    drain_ends: assert (!late);
    walk_goes_forward: assert (!(walked_q && walking) || due_word_q == {1'b0, walked_word});

    walk_is_stalled: cover (draining && !hold && walking && !record_ready);
  end

endmodule

`default_nettype wire
