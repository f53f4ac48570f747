// Joins neighbouring groups that have faults into one range, from its first faulted page to its
// last. NVIDIA's prefetcher brings in the whole of such groups anyway, so the gaps cost nothing.
`default_nettype none

module gfb_range_builder #(
    parameter integer ENTRY_BITS = 1
) (
    input wire clk_i,
    input wire rst_ni,
    input wire clk_en_i,

    input wire advance_i,
    input wire forget_i,

    input wire                  word_valid_i,
    input wire [ENTRY_BITS-1:0] word_entry_i,
    input wire [           4:0] word_group_i,
    input wire [          15:0] word_pages_i,

    // The range that leaves if the builder advances, in pages within the entry's region.
    output wire                   range_valid_o,
    output logic [ENTRY_BITS-1:0] range_entry_o,
    output logic [           8:0] range_first_o,
    output wire  [           8:0] range_extra_pages_o,

    output wire busy_o
);

  logic occupied_q, open_q;
  logic [ENTRY_BITS-1:0] entry_q;
  logic [4:0] group_q;
  logic [3:0] lowest, highest, lowest_q, highest_q;
  logic [8:0] last_q;

  wire goes_on = open_q && occupied_q && group_q != '0;

  assign range_valid_o = open_q && !goes_on && !forget_i;
  assign range_extra_pages_o = last_q - range_first_o;
  assign busy_o = open_q || occupied_q;

  always_comb begin
    lowest  = '0;
    highest = '0;
    for (int page = 0; page < 16; page = page + 1) begin
      if (word_pages_i[15-page]) lowest = 4'(15 - page);
      if (word_pages_i[page]) highest = 4'(page);
    end
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni || (clk_en_i && forget_i)) {occupied_q, open_q} <= '0;
    else if (clk_en_i && advance_i) {occupied_q, open_q} <= {word_valid_i && |word_pages_i, occupied_q};
  end

  always_ff @(posedge clk_i) begin
    if (clk_en_i && advance_i) begin
      {entry_q, group_q, lowest_q, highest_q} <= {word_entry_i, word_group_i, lowest, highest};
      if (!goes_on) {range_entry_o, range_first_o} <= {entry_q, group_q, lowest_q};
      last_q <= {group_q, highest_q};
    end
  end

endmodule

`default_nettype wire
