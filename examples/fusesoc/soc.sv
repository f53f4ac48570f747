// Where your design goes. Check it with
//   fusesoc --cores-root . --cores-root "$(pkg-config --variable=pkgdatadir gfb)" run --target lint soc
module soc (
    input  wire clk_i,
    input  wire rst_ni,
    output wire irq_o
);
  gfb #(.PORTS(4)) u_gfb (.clk_i, .rst_ni, .clk_en_i(1'b1), .irq_o);
endmodule
