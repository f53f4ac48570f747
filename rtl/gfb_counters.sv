// The COUNT_* registers. An event is counted one cycle after it happens.
`default_nettype none

module gfb_counters #(
    parameter integer COUNTER_BITS = 32,
    parameter integer EVENTS       = 13
) (
    input wire clk_i,
    input wire rst_ni,
    input wire clk_en_i,

    input  wire        write_i,
    input  wire [ 5:0] write_word_i,
    input  wire        write_data_i,
    input  wire [ 5:0] read_word_i,
    output wire [31:0] count_o,       // 0 if read_word_i is not a counter

    // In address order. The last counter, COUNT_WAITED_CYCLES, runs from a fault to a command.
    input wire [EVENTS-1:0] events_i
);

  localparam [5:0] FIRST = gfb_regs_pkg::REG_COUNT_FAULTS;
  localparam [5:0] REPLAYS = gfb_regs_pkg::REG_COUNT_REPLAYS - FIRST;

  logic [EVENTS:0] events_q;
  wire [16*COUNTER_BITS-1:0] counts;
  wire clear = write_i && write_word_i == gfb_regs_pkg::REG_COUNTER_CLEAR && write_data_i;
  wire waiting = events_i[0] || (events_q[EVENTS] && !events_i[REPLAYS[3:0]] && !clear);

  always_ff @(posedge clk_i) begin
    if (!rst_ni) events_q <= '0;
    else if (clk_en_i) events_q <= {waiting, events_i};
  end

  for (genvar index = 0; index <= EVENTS; index = index + 1) begin : g_counter
    logic [COUNTER_BITS-1:0] count_q;
    assign counts[index*COUNTER_BITS+:COUNTER_BITS] = count_q;

    always_ff @(posedge clk_i) begin
      if (!rst_ni || (clk_en_i && clear)) count_q <= '0;
      else if (clk_en_i && events_q[index]) count_q <= count_q + 1'b1;
    end
  end

  assign counts[16*COUNTER_BITS-1:(EVENTS+1)*COUNTER_BITS] = '0;
  assign count_o = read_word_i >= FIRST ?
      32'(counts[read_word_i[3:0]*COUNTER_BITS+:COUNTER_BITS]) : '0;

endmodule

`default_nettype wire
