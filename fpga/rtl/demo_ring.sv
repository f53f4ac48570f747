// The memory that holds the ring, at bus address 0: an AXI4 slave that takes one burst at a time.
`default_nettype none

module demo_ring #(
    parameter integer RING_BITS = 6,
    parameter integer DATA_BITS = 32
) (
    input wire clk_i,
    input wire rst_ni,
    input wire clk_en_i,

    input  wire                  awvalid_i,
    output logic                 awready_o,
    input  wire  [RING_BITS-1:0] entry_i,    // the address, in entries
    input  wire                  wvalid_i,
    output logic                 wready_o,
    input  wire  [DATA_BITS-1:0] wdata_i,
    input  wire                  wlast_i,
    output logic                 bvalid_o,
    input  wire                  bready_i,

    input  wire  [RING_BITS+2:0] word_i,
    output logic [         31:0] word_o   // two cycles later, while word_i holds
);

  localparam integer LANES = DATA_BITS / 32, BEAT_BITS = 3 - $clog2(LANES);

  logic [RING_BITS-1:0] entry_q;
  logic [BEAT_BITS-1:0] beat_q;
  wire  [DATA_BITS-1:0] lanes;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) {awready_o, wready_o, bvalid_o} <= 3'b100;
    else if (clk_en_i) begin
      if ((awready_o && awvalid_i) || (wready_o && wvalid_i && wlast_i) || (bvalid_o && bready_i))
        {awready_o, wready_o, bvalid_o} <= {bvalid_o, awready_o, wready_o};
    end
  end

  always_ff @(posedge clk_i) begin
    if (clk_en_i && awready_o) {entry_q, beat_q} <= {entry_i, BEAT_BITS'(0)};
    else if (clk_en_i && wvalid_i) beat_q <= beat_q + 1'b1;
  end

  demo_ram #(RING_BITS + BEAT_BITS, DATA_BITS) u_entries (
      .clk_i,
      .write_i(clk_en_i && wready_o && wvalid_i),
      .write_address_i({entry_q, beat_q}),
      .write_data_i(wdata_i),
      .read_i(1'b1),
      .read_address_i(word_i[RING_BITS+2:$clog2(LANES)]),
      .read_data_o(lanes)
  );

  always_ff @(posedge clk_i) word_o <= lanes[32*(32'(word_i)%LANES)+:32];

endmodule

`default_nettype wire
