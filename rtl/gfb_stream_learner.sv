// What one sample does to its instruction's stream. The inputs stay still for four cycles, and the
// outputs are good in the last: a stage each to subtract, to classify and to update.
`default_nettype none

module gfb_stream_learner #(
    parameter integer GROUP_BITS = 10,
    parameter integer PC_BITS    = 4
) (
    input wire clk_i,
    input wire clk_en_i,

    input wire                  sample_faulted_i,
    input wire                  sample_peeked_i,
    input wire [   PC_BITS-1:0] sample_pc_i,
    input wire [GROUP_BITS-1:0] sample_group_i,

    // The stream, as gfb_streams describes it.
    input wire                  learned_i,
    input wire                  given_i,
    input wire                  due_i,
    input wire [   PC_BITS-1:0] pc_i,
    input wire [GROUP_BITS-1:0] top_i,
    input wire [          15:0] seen_i,
    input wire [           7:0] used_i,
    input wire [           7:0] reach_i,
    input wire [           3:0] fresh_i,
    input wire [           7:0] until_i,
    input wire                  faulted_i,

    output logic        changes_o,
    output logic        moves_o,    // the sample's group is the new top
    output logic        renewal_o,
    output logic        due_o,
    output logic [15:0] seen_o,
    output wire  [ 7:0] used_o,
    output wire  [ 7:0] reach_o,
    output logic [ 3:0] fresh_o,
    output logic [ 7:0] until_o,
    output logic        faulted_o
);

  logic [GROUP_BITS-1:0] above_q;
  logic own_q, rises_q, fills_q, restarts_q;
  logic [3:0] step_q, depth_q;  // how far above or below the top; the other is 0
  logic [8:0] used_q, reach_q;

  wire miss = sample_faulted_i || sample_peeked_i;
  wire rises = above_q[GROUP_BITS-1:4] == '0 && above_q[3:0] != '0;
  wire fills = above_q == '0 || (above_q[GROUP_BITS-1:4] == '1 && above_q[3:0] != '0);
  wire higher = !above_q[GROUP_BITS-1];

  wire [4:0] risen_fresh = {1'b0, fresh_i} + {1'b0, step_q};
  wire [8:0] until_left = {1'b0, until_i} - {5'b0, step_q};
  wire passed_mark = until_left[8] || until_i == {4'b0, step_q};

  // Halving both keeps the density, and lets old evidence fade.
  wire halve = used_q[8] || reach_q[8];
  assign used_o  = halve ? used_q[8:1] : used_q[7:0];
  assign reach_o = halve ? reach_q[8:1] : reach_q[7:0];

  always_ff @(posedge clk_i) begin
    if (clk_en_i) begin
      above_q <= sample_group_i - top_i;
      own_q <= learned_i && pc_i == sample_pc_i;

      rises_q <= own_q && rises;
      fills_q <= own_q && fills;
      restarts_q <= own_q ? !rises && !fills && (miss || (!due_i && higher)) : miss && !due_i;
      step_q <= higher ? above_q[3:0] : '0;
      depth_q <= higher ? '0 : -above_q[3:0];

      changes_o <= !given_i && (rises_q || fills_q || restarts_q);
      moves_o <= !fills_q;
      renewal_o <= rises_q && until_i != '0 && passed_mark && !sample_faulted_i;
      due_o <= miss || (due_i && fills_q);
      if (restarts_q) begin
        seen_o <= 16'd1;
        used_q <= 9'd1;
        // Misses far apart in one deferral are a gather or a wide stride, so it starts out sparse.
        reach_q <= due_i ? 9'd255 : '0;
        {fresh_o, until_o} <= '0;
        faulted_o <= sample_faulted_i;
      end else begin
        seen_o <= seen_i << step_q | 16'd1 << depth_q;
        used_q <= {1'b0, used_i} + {8'b0, rises_q || !seen_i[depth_q]};
        reach_q <= reach_i < {4'b0, depth_q} ? {5'b0, depth_q} : {1'b0, reach_i} + {5'b0, step_q};
        if (rises_q) fresh_o <= miss && due_i ? risen_fresh[3:0] | {4{risen_fresh[4]}} : '0;
        else fresh_o <= miss && !(due_i && fresh_i > depth_q) ? depth_q : fresh_i;
        until_o <= until_left[8] ? '0 : until_left[7:0];
        faulted_o <= faulted_i || sample_faulted_i;
      end
    end
  end

endmodule

`default_nettype wire
