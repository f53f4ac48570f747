// An inspector for each SM, and their joint verdict.
`default_nettype none

module gfb_inspectors #(
    parameter integer SMS               = 1,
    parameter integer WARPS             = 4,
    parameter integer WARP_BITS         = 2,
    parameter integer SLOTS             = 1,
    parameter integer TRACKED_REGISTERS = 8
) (
    input wire clk_i,
    input wire rst_ni,
    input wire clk_en_i,

    input wire dependences_i,
    input wire replay_i,

    input wire [          SMS-1:0] sm_valid_i,
    input wire [    SMS*WARPS-1:0] sm_live_i,
    input wire [    SMS*WARPS-1:0] sm_barrier_i,
    input wire [          SMS-1:0] sm_access_valid_i,
    input wire [          SMS-1:0] sm_access_faulted_i,
    input wire [SMS*WARP_BITS-1:0] sm_access_warp_i,
    input wire [       SMS*10-1:0] sm_access_destination_i,
    input wire [          SMS-1:0] sm_window_valid_i,
    input wire [          SMS-1:0] sm_window_first_i,
    input wire [SMS*WARP_BITS-1:0] sm_window_warp_i,
    input wire [       SMS*32-1:0] sm_window_lanes_i,
    input wire [  SMS*SLOTS*3-1:0] sm_window_class_i,
    input wire [ SMS*SLOTS*50-1:0] sm_window_operands_i,

    output logic coming_o,
    output logic unsure_o
);

  wire [SMS-1:0] coming, unsure;

  for (genvar sm = 0; sm < SMS; sm = sm + 1) begin : g_sm
    gfb_inspector #(
        .WARPS(WARPS),
        .WARP_BITS(WARP_BITS),
        .SLOTS(SLOTS),
        .TRACKED_REGISTERS(TRACKED_REGISTERS)
    ) u_inspector (
        .valid_i(sm_valid_i[sm]),
        .live_i(sm_live_i[sm*WARPS+:WARPS]),
        .barrier_i(sm_barrier_i[sm*WARPS+:WARPS]),
        .access_valid_i(sm_access_valid_i[sm]),
        .access_faulted_i(sm_access_faulted_i[sm]),
        .access_warp_i(sm_access_warp_i[sm*WARP_BITS+:WARP_BITS]),
        .access_destination_i(sm_access_destination_i[sm*10+:10]),
        .window_valid_i(sm_window_valid_i[sm]),
        .window_first_i(sm_window_first_i[sm]),
        .window_warp_i(sm_window_warp_i[sm*WARP_BITS+:WARP_BITS]),
        .window_lanes_i(sm_window_lanes_i[sm*32+:32]),
        .window_class_i(sm_window_class_i[sm*SLOTS*3+:SLOTS*3]),
        .window_operands_i(sm_window_operands_i[sm*SLOTS*50+:SLOTS*50]),
        .coming_o(coming[sm]),
        .unsure_o(unsure[sm]),
        .*
    );
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      coming_o <= 1'b0;
      unsure_o <= 1'b0;
    end else if (clk_en_i) begin
      coming_o <= |coming;
      unsure_o <= |unsure;
    end
  end

endmodule

`default_nettype wire
