// Keeps each SM's latest access and latest peek, and offers them in turn. It never stalls an SM:
// a newer sample replaces one that has not had its turn.
`default_nettype none

module gfb_sampler #(
    parameter integer SMS        = 1,
    parameter integer PAGE_BITS  = 14,
    parameter integer PC_BITS    = 4,
    parameter integer BLOCK_BITS = 10
) (
    input wire clk_i,
    input wire rst_ni,
    input wire clk_en_i,

    input wire listening_i,  // while low, all that is held is forgotten

    input wire [           SMS-1:0] sm_valid_i,
    input wire [           SMS-1:0] sm_access_valid_i,
    input wire [           SMS-1:0] sm_access_faulted_i,
    input wire [   SMS*PC_BITS-1:0] sm_access_pc_i,
    input wire [SMS*BLOCK_BITS-1:0] sm_access_block_i,
    input wire [ SMS*PAGE_BITS-1:0] sm_access_page_i,
    input wire [           SMS-1:0] sm_peek_valid_i,
    input wire [   SMS*PC_BITS-1:0] sm_peek_pc_i,
    input wire [SMS*BLOCK_BITS-1:0] sm_peek_block_i,
    input wire [ SMS*PAGE_BITS-1:0] sm_peek_page_i,

    output logic                  sample_valid_o,
    input  wire                   sample_ready_i,
    output logic                  sample_faulted_o,
    output logic                  sample_peeked_o,
    output logic [   PC_BITS-1:0] sample_pc_o,
    output logic [BLOCK_BITS-1:0] sample_block_o,
    output logic [ PAGE_BITS-5:0] sample_group_o
);

  // An SM's access has place 2 * sm, and its peek the next.
  localparam integer PLACES = 2 * SMS;
  localparam integer TURN_BITS = $clog2(PLACES);
  localparam integer WIDTH = 1 + PC_BITS + BLOCK_BITS + PAGE_BITS - 4;

  logic [PLACES-1:0] held_q;
  logic [TURN_BITS-1:0] turn_q;
  wire [PLACES-1:0] arriving;
  wire [WIDTH-1:0] samples[PLACES];

  for (genvar sm = 0; sm < SMS; sm = sm + 1) begin : g_sm
    logic [WIDTH-1:0] access_q;
    logic [WIDTH-2:0] peek_q;
    wire unused_pages = &{sm_access_page_i[sm*PAGE_BITS+:4], sm_peek_page_i[sm*PAGE_BITS+:4]};

    assign arriving[2*sm+:2] = sm_valid_i[sm] ? {sm_peek_valid_i[sm], sm_access_valid_i[sm]} : '0;
    assign samples[2*sm] = access_q;
    assign samples[2*sm+1] = {1'b0, peek_q};

    always_ff @(posedge clk_i) begin
      if (clk_en_i && arriving[2*sm]) begin
        access_q <= {
          sm_access_faulted_i[sm],
          sm_access_pc_i[sm*PC_BITS+:PC_BITS],
          sm_access_block_i[sm*BLOCK_BITS+:BLOCK_BITS],
          sm_access_page_i[sm*PAGE_BITS+4+:PAGE_BITS-4]
        };
      end
      if (clk_en_i && arriving[2*sm+1]) begin
        peek_q <= {
          sm_peek_pc_i[sm*PC_BITS+:PC_BITS],
          sm_peek_block_i[sm*BLOCK_BITS+:BLOCK_BITS],
          sm_peek_page_i[sm*PAGE_BITS+4+:PAGE_BITS-4]
        };
      end
    end
  end

  // The turn passes over empty places even while the offer waits.
  wire taken = sample_valid_o && sample_ready_i;
  wire offers = held_q[turn_q] && !sample_valid_o;
  wire turns = !taken && |held_q && !(held_q[turn_q] && sample_valid_o);

  always_ff @(posedge clk_i) begin
    if (!rst_ni || (clk_en_i && !listening_i)) begin
      held_q <= '0;
      turn_q <= '0;
      sample_valid_o <= 1'b0;
    end else if (clk_en_i) begin
      held_q <= held_q & ~(PLACES'(!sample_valid_o) << turn_q) | arriving;
      if (turns) turn_q <= turn_q == TURN_BITS'(PLACES - 1) ? '0 : turn_q + 1'b1;
      sample_valid_o <= offers || (sample_valid_o && !sample_ready_i);
    end
  end

  always_ff @(posedge clk_i) begin
    if (clk_en_i && !sample_valid_o) begin
      {sample_faulted_o, sample_pc_o, sample_block_o, sample_group_o} <= samples[turn_q];
      sample_peeked_o <= turn_q[0];
    end
  end

endmodule

`default_nettype wire
