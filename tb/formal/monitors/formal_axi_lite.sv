// The registers' port keeps to AXI4-Lite, and answers every access.
`default_nettype none

module formal_axi_lite (
    input wire clk_i,
    input wire rst_ni,
    input wire clk_en_i,

    input wire        s_axil_awvalid, s_axil_awready, s_axil_wvalid, s_axil_wready,
    input wire        s_axil_bvalid, s_axil_bready,
    input wire        s_axil_arvalid, s_axil_arready, s_axil_rvalid, s_axil_rready,
    input wire [ 1:0] s_axil_bresp, s_axil_rresp,
    input wire [31:0] s_axil_rdata
);

  localparam [1:0] EXOKAY = 2'b01;
  localparam integer ANSWER_CYCLES = 6;

  logic [1:0] addresses_q, words_q, reads_q;  // taken and not answered
  wire write_stalled, write_kept, write_late, read_stalled, read_kept, read_late;
  wire write_answered = s_axil_bvalid && s_axil_bready;
  wire write_asked = (s_axil_awvalid || addresses_q != '0) && (s_axil_wvalid || words_q != '0);

  formal_steady #(2) u_write (
      .valid_i(s_axil_bvalid), .ready_i(s_axil_bready), .payload_i(s_axil_bresp),
      .stalled_o(write_stalled), .kept_o(write_kept), .*
  );
  formal_steady #(34) u_read (
      .valid_i(s_axil_rvalid), .ready_i(s_axil_rready), .payload_i({s_axil_rresp, s_axil_rdata}),
      .stalled_o(read_stalled), .kept_o(read_kept), .*
  );
  formal_deadline #(ANSWER_CYCLES) u_write_deadline (
      .waiting_i(write_asked && !s_axil_bvalid), .tick_i(1'b1), .late_o(write_late), .*
  );
  formal_deadline #(ANSWER_CYCLES) u_read_deadline (
      .waiting_i((s_axil_arvalid || reads_q != '0) && !s_axil_rvalid), .tick_i(1'b1), .late_o(read_late), .*
  );

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      {addresses_q, words_q, reads_q} <= '0;
    end else if (clk_en_i) begin
      addresses_q <= addresses_q + 2'(s_axil_awvalid && s_axil_awready) - 2'(write_answered);
      words_q <= words_q + 2'(s_axil_wvalid && s_axil_wready) - 2'(write_answered);
      reads_q <= reads_q + 2'(s_axil_arvalid && s_axil_arready) - 2'(s_axil_rvalid && s_axil_rready);
    end
  end

  always @* if (rst_ni) begin
    write_response_stays: assert (write_kept);
    read_response_stays: assert (read_kept);
    write_was_asked: assert (!s_axil_bvalid || (addresses_q != '0 && words_q != '0 && s_axil_bresp != EXOKAY));
    read_was_asked: assert (!s_axil_rvalid || (reads_q != '0 && s_axil_rresp != EXOKAY));
    write_is_answered: assert (!write_late);
    read_is_answered: assert (!read_late);

    both_responses_stalled: cover (write_stalled && read_stalled && s_axil_bresp != s_axil_rresp);
  end

endmodule

`default_nettype wire
