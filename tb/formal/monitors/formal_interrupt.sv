// No interrupt is lost. A cause is owed from the cycle in which an acknowledge's response appears:
// the driver can see whatever happened earlier when it next reads PUT.
`default_nettype none

module formal_interrupt #(
    parameter integer RING_BITS = 2
) (
    input wire clk_i,
    input wire rst_ni,
    input wire clk_en_i,

    input wire       irq_o, s_axil_awvalid, s_axil_awready, s_axil_wvalid, s_axil_wready, s_axil_bvalid,
    input wire [5:0] written_word,
    input wire [2:0] written_ones,

    input wire [RING_BITS-1:0] get, put,
    input wire                 hold, overflow, overflow_interrupts, bus_error,
    input wire [          2:0] causes_pending, causes_enabled
);

  localparam integer RAISE_CYCLES = 3;

  logic [RING_BITS-1:0] put_q;
  logic [2:0] owed_q, acknowledged_q;
  logic overflow_q, bus_error_q;
  wire [2:0] late;
  wire pin_late;

  wire writes = s_axil_awvalid && s_axil_awready && s_axil_wvalid && s_axil_wready;
  wire [2:0] acknowledging = writes && written_word == gfb_regs_pkg::REG_INTR_PENDING ? written_ones :
      s_axil_bvalid ? '0 : acknowledged_q;
  wire [2:0] standing = {bus_error, overflow && overflow_interrupts, get != put};
  wire [2:0] news = {
    !bus_error_q, !overflow_q, put != put_q || (writes && written_word == gfb_regs_pkg::REG_GET)
  };
  wire [2:0] unreported = owed_q & standing & ~causes_pending & ~{2'b0, hold};

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      {owed_q, acknowledged_q, put_q, overflow_q, bus_error_q} <= '0;
    end else if (clk_en_i) begin
      owed_q <= (owed_q | news) & standing & ~acknowledging;
      acknowledged_q <= acknowledging;
      {bus_error_q, overflow_q, put_q} <= {standing[2:1], put};
    end
  end

  for (genvar cause = 0; cause < 3; cause = cause + 1) begin : g_cause
    formal_deadline #(RAISE_CYCLES) u_deadline (
        .waiting_i(unreported[cause]), .tick_i(1'b1), .late_o(late[cause]), .*
    );
  end
  formal_deadline #(2) u_pin (
      .waiting_i(irq_o != |(causes_pending & causes_enabled) && !writes), .tick_i(1'b1), .late_o(pin_late), .*
  );

  always @* if (rst_ni) begin
    record_is_reported: assert (!late[0]);
    overflow_is_reported: assert (!late[1]);
    bus_error_is_reported: assert (!late[2]);
    pin_follows_causes: assert (!pin_late);

    record_races_acknowledge: cover (put != put_q && acknowledged_q[0] && s_axil_bvalid && standing[0]);
    overflow_interrupts_driver: cover (owed_q[1] && irq_o);
    bus_error_interrupts_driver: cover (owed_q[2] && irq_o);
  end

endmodule

`default_nettype wire
