// NVIDIA's class C369 fault packet, as a replayable fault of the graphics engine.
//
// The context is the instance block's page in video memory. Eight ports make a GPC, and each is the
// first L1 client of one TPC. Bits 25:16 of word 6, which NVIDIA's parser ignores, are our own.
`default_nettype none

module gfb_packet #(
    parameter integer PORT_BITS      = 1,
    parameter integer PAGE_BITS      = 14,
    parameter integer CONTEXT_BITS   = 1,
    parameter integer TIMESTAMP_BITS = 1
) (
    input  wire [     PAGE_BITS-1:0] page_i,
    input  wire [  CONTEXT_BITS-1:0] context_i,
    input  wire [               2:0] access_i,
    input  wire [               4:0] type_i,
    input  wire [     PORT_BITS-1:0] port_i,
    input  wire [               8:0] extra_pages_i,
    input  wire                      hint_i,
    input  wire [TIMESTAMP_BITS-1:0] timestamp_i,
    output wire [             255:0] packet_o
);

  localparam [8:0] GRAPHICS_ENGINE = 9'd64;
  localparam [0:0] VALID = 1'b1, REPLAYABLE = 1'b1, REPLAYABLE_ENABLED = 1'b1;

  wire [6:0] port = 7'(port_i);
  wire [4:0] gpc = {1'b0, port[6:3]};
  // T1_0 to T1_7 count from 0, and T1_8 to T1_15 from 0x21.
  wire [6:0] client = (port[2] ? 7'h21 : 7'h00) | {4'b0, port[1:0], 1'b0};

  assign packet_o[63:0] = 64'({context_i, 12'b0});
  assign packet_o[127:64] = 64'({page_i, 12'b0});
  assign packet_o[191:128] = 64'(timestamp_i);
  assign packet_o[223:192] = {6'b0, hint_i, extra_pages_i, 7'b0, GRAPHICS_ENGINE};
  assign packet_o[255:224] = {
    VALID, REPLAYABLE_ENABLED, 1'b0, gpc, 5'b0, access_i, 1'b0, client, REPLAYABLE, 2'b0, type_i
  };

endmodule

`default_nettype wire
