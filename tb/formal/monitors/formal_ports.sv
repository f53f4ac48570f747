// No port starves. The solver picks any port to watch.
`default_nettype none

module formal_ports #(
    parameter integer PORTS     = 2,
    parameter integer PORT_BITS = 1
) (
    input wire clk_i,
    input wire rst_ni,
    input wire clk_en_i,

    input wire [PORTS-1:0] fault_valid_i, fault_ready_o,
    input wire             record_ready, draining
);

  // verilator lint_off UNDRIVEN
  (* anyconst *) wire [PORT_BITS-1:0] port;
  // verilator lint_on UNDRIVEN
  wire waiting = 32'(port) < PORTS && fault_valid_i[port] && !fault_ready_o[port];
  wire some_port_served = |(fault_valid_i & fault_ready_o);
  wire overtaken, neglected, waited_for_all;

  formal_deadline #(PORTS) u_turns (
      .waiting_i(waiting), .tick_i(some_port_served), .late_o(overtaken), .*
  );
  formal_deadline #(PORTS - 1) u_all_others (
      .waiting_i(waiting), .tick_i(some_port_served), .late_o(waited_for_all), .*
  );
  formal_deadline #(PORTS + 3) u_cycles (
      .waiting_i(waiting), .tick_i(record_ready && !draining), .late_o(neglected), .*
  );

  always @* if (rst_ni) begin
    others_go_once_at_most: assert (!overtaken);
    port_is_served: assert (!neglected);

    every_other_port_goes_first: cover (waited_for_all);
  end

endmodule

`default_nettype wire
