// One word of settings. Only its writable bits are stored; the others are 0.
`default_nettype none

module gfb_register #(
    parameter [ 5:0] WORD     = 6'd0,
    parameter [31:0] WRITABLE = 32'hFFFFFFFF,
    parameter [31:0] RESET    = 32'd0
) (
    input wire clk_i,
    input wire rst_ni,
    input wire clk_en_i,

    input wire        write_i,
    input wire [ 5:0] write_word_i,
    input wire [31:0] write_mask_i,
    input wire [31:0] write_data_i,

    output logic [31:0] value_o
);

  always_ff @(posedge clk_i) begin
    if (!rst_ni) value_o <= RESET;
    else if (clk_en_i && write_i && write_word_i == WORD) begin
      value_o <= (value_o & ~write_mask_i | write_data_i) & WRITABLE;
    end
  end

endmodule

`default_nettype wire
