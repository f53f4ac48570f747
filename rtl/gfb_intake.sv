// Round robin over the fault ports, one fault a cycle.
//
// One port at a time sees ready. The grant moves to the next port that is valid and stays put if
// there is none, so a lone port and a crowd both run at full rate. A port costs one flip-flop.
`default_nettype none

module gfb_intake #(
    parameter integer PORTS        = 2,
    parameter integer PORT_BITS    = 1,
    parameter integer PAGE_BITS    = 14,
    parameter integer CONTEXT_BITS = 1
) (
    input wire clk_i,
    input wire rst_ni,
    input wire clk_en_i,

    input  wire [             PORTS-1:0] fault_valid_i,
    output wire [             PORTS-1:0] fault_ready_o,
    input  wire [   PORTS*PAGE_BITS-1:0] fault_page_i,
    input  wire [PORTS*CONTEXT_BITS-1:0] fault_context_i,
    input  wire [           PORTS*3-1:0] fault_access_i,
    input  wire [           PORTS*5-1:0] fault_type_i,
    output wire                          taken_o,          // a fault leaves a port in this cycle

    // The record is fatal, or the fault behind it is. Either may have to wait out a drain.
    output logic holds_fatal_o,

    // The payload is undefined while valid is low.
    output logic                    record_valid_o,
    input  wire                     record_ready_i,
    output logic [   PAGE_BITS-1:0] record_page_o,
    output logic [CONTEXT_BITS-1:0] record_context_o,
    output logic [             2:0] record_access_o,
    output logic [             4:0] record_type_o,
    output logic [   PORT_BITS-1:0] record_port_o,
    output wire                     record_fatal_o
);

  localparam integer WIDTH = PAGE_BITS + CONTEXT_BITS + 3 + 5 + PORT_BITS;
  // All but NVIDIA's serviceable types: PDE, PTE, and read, write and atomic violations.
  localparam [31:0] FATAL_TYPES = ~32'h000080C5;

  logic [PORTS-1:0] grant_q;

  // The lowest set bit alone.
  function automatic [PORTS-1:0] first_of(input [PORTS-1:0] ports);
    logic found;
    found = 1'b0;
    for (integer port = 0; port < PORTS; port = port + 1) begin
      first_of[port] = ports[port] && !found;
      found = found || ports[port];
    end
  endfunction

  // Every bit above the lowest set one.
  function automatic [PORTS-1:0] after(input [PORTS-1:0] ports);
    logic found;
    found = 1'b0;
    for (integer port = 0; port < PORTS; port = port + 1) begin
      after[port] = found;
      found = found || ports[port];
    end
  endfunction

  wire [PORTS-1:0] later = fault_valid_i & after(grant_q);
  wire [PORTS-1:0] grant_d = |later ? first_of(later) : first_of(fault_valid_i);
  wire offered_valid = |(fault_valid_i & grant_q);
  wire record_free = !record_valid_o || record_ready_i;
  wire listening, head_valid;
  wire  [WIDTH-1:0] head;
  logic [WIDTH-1:0] offered;

  always @* begin
    offered = '0;
    for (integer port = 0; port < PORTS; port = port + 1) begin
      offered = offered | {WIDTH{grant_q[port]}} & {
        fault_page_i[port*PAGE_BITS+:PAGE_BITS],
        fault_context_i[port*CONTEXT_BITS+:CONTEXT_BITS],
        fault_access_i[port*3+:3],
        fault_type_i[port*5+:5],
        port[PORT_BITS-1:0]
      };
    end
  end

  gfb_skid #(
      .WIDTH(WIDTH)
  ) u_skid (
      .valid_i(offered_valid),
      .ready_o(listening),
      .data_i (offered),
      .valid_o(head_valid),
      .ready_i(record_free),
      .data_o (head),
      .*
  );

  assign fault_ready_o = grant_q & {PORTS{listening}};
  assign taken_o = offered_valid && listening;
  assign record_fatal_o = FATAL_TYPES[record_type_o];

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      grant_q <= PORTS'(1);
      record_valid_o <= 1'b0;
      holds_fatal_o <= 1'b0;
    end else if (clk_en_i) begin
      if (listening && |fault_valid_i) grant_q <= grant_d;
      if (record_free) record_valid_o <= head_valid;
      holds_fatal_o <= (head_valid && FATAL_TYPES[head[PORT_BITS+:5]]) || (!record_free && record_fatal_o);
    end
  end

  always_ff @(posedge clk_i) begin
    if (clk_en_i && record_free) begin
      {record_page_o, record_context_o, record_access_o, record_type_o, record_port_o} <= head;
    end
  end

endmodule

`default_nettype wire
