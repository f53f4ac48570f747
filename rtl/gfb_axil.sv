// The AXI4-Lite port. A write waits for both its address and its data, and takes effect in the
// cycle of the handshake. A read is answered two cycles after its handshake.
`default_nettype none

module gfb_axil (
    input wire clk_i,
    input wire rst_ni,
    input wire clk_en_i,

    input  wire         s_axil_awvalid,
    output wire         s_axil_awready,
    input  wire  [ 7:2] s_axil_awaddr,
    input  wire         s_axil_wvalid,
    output wire         s_axil_wready,
    input  wire  [31:0] s_axil_wdata,
    input  wire  [ 3:0] s_axil_wstrb,
    output logic        s_axil_bvalid,
    input  wire         s_axil_bready,
    output logic [ 1:0] s_axil_bresp,
    input  wire         s_axil_arvalid,
    output wire         s_axil_arready,
    input  wire  [ 7:2] s_axil_araddr,
    output logic        s_axil_rvalid,
    input  wire         s_axil_rready,
    output logic [31:0] s_axil_rdata,
    output logic [ 1:0] s_axil_rresp,

    output logic        write_o,
    output logic [ 5:0] write_word_o,
    output wire  [31:0] write_mask_o,  // the bits whose byte strobes are on
    output wire  [31:0] write_data_o,  // already masked
    output logic [ 5:0] read_word_o,
    input  wire  [31:0] read_data_i
);

  localparam [1:0] OKAY = 2'b00, SLVERR = 2'b10;

  wire [63:0] mapped = gfb_regs_pkg::MAPPED;
  logic reading_q;

  assign s_axil_awready = write_o;
  assign s_axil_wready = write_o;
  assign s_axil_arready = !reading_q && !s_axil_rvalid;
  assign write_mask_o = {
    {8{s_axil_wstrb[3]}}, {8{s_axil_wstrb[2]}}, {8{s_axil_wstrb[1]}}, {8{s_axil_wstrb[0]}}
  };
  assign write_data_o = s_axil_wdata & write_mask_o;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      write_o <= 1'b0;
      s_axil_bvalid <= 1'b0;
      s_axil_bresp <= OKAY;
      reading_q <= 1'b0;
      s_axil_rvalid <= 1'b0;
      s_axil_rresp <= OKAY;
      s_axil_rdata <= '0;
    end else if (clk_en_i) begin
      write_o <= s_axil_awvalid && s_axil_wvalid && !write_o && !s_axil_bvalid;
      s_axil_bvalid <= write_o || (s_axil_bvalid && !s_axil_bready);
      if (write_o) s_axil_bresp <= mapped[write_word_o] ? OKAY : SLVERR;

      reading_q <= s_axil_arvalid && s_axil_arready;
      s_axil_rvalid <= reading_q || (s_axil_rvalid && !s_axil_rready);
      if (reading_q) begin
        s_axil_rresp <= mapped[read_word_o] ? OKAY : SLVERR;
        s_axil_rdata <= read_data_i;
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (clk_en_i) begin
      write_word_o <= s_axil_awaddr;
      read_word_o  <= s_axil_araddr;
    end
  end

endmodule

`default_nettype wire
