// The groups that one stream hints, one a cycle: first those known to be wanted, then a lead that
// the stream's past has paid for. Repeated subtraction makes the lead (bonus + used x credit) / wave,
// less a toll for each region that it enters.
`default_nettype none

module gfb_hint_planner #(
    parameter integer GROUP_BITS = 10
) (
    input wire clk_i,
    input wire clk_en_i,

    input wire start_i,
    input wire step_i,

    input wire [7:0] credit_i,  // in quarters of a group
    input wire [5:0] bonus_i,
    input wire [5:0] toll_i,
    input wire [7:0] wave_i,
    input wire       goes_on_i,
    input wire [1:0] cover_shift_i,

    // The stream, as gfb_streams describes it; steady from the cycle before start_i.
    input wire                  given_i,
    input wire                  due_i,
    input wire [GROUP_BITS-1:0] top_i,
    input wire [          15:0] seen_i,
    input wire [           7:0] used_i,
    input wire [           7:0] reach_i,
    input wire [           3:0] fresh_i,
    input wire                  faulted_i,

    output wire                   emits_o,
    output logic [GROUP_BITS-1:0] group_o,
    output wire                   done_o,
    output logic [           7:0] lead_o
);

  localparam [1:0] DONE = 2'd0, RUN = 2'd1, GAP = 2'd2, LEAD = 2'd3;

  logic has_past_q, dense_alone_q, dense_covered_q;
  logic [1:0] phase_q;
  logic [7:0] run_left_q, runs_left_q, unspent_q;
  logic [5:0] toll_left_q;
  logic [10:0] balance_q;

  wire dense = has_past_q ? dense_covered_q : dense_alone_q;
  wire leads = dense && used_i[7:1] != '0 && (has_past_q || goes_on_i);
  wire trusted = !given_i && leads && has_past_q && (goes_on_i || !due_i);
  wire [3:0] behind = !given_i && due_i && dense ? fresh_i : '0;
  wire [10:0] price = {1'b0, wave_i, 2'b0};
  wire in_debt = balance_q[10];
  wire unused_gap = &seen_i;  // beyond a narrow address

  assign emits_o = phase_q == RUN || (phase_q == LEAD && !in_debt && toll_left_q == '0);
  assign done_o  = phase_q == DONE;

  // More than half of the groups from the first to the top have been used.
  function automatic dense_with(input [7:0] used, input [1:0] shift, input [7:0] reach);
    dense_with = ({2'b0, used} << shift) > {3'b0, reach[7:1]} + {9'b0, reach[0]};
  endfunction

  always_ff @(posedge clk_i) begin
    if (clk_en_i) begin
      has_past_q <= !due_i || {4'b0, fresh_i} < reach_i;
      dense_alone_q <= dense_with(used_i, 2'd0, reach_i);
      dense_covered_q <= dense_with(used_i, cover_shift_i, reach_i);
    end
  end

  always_ff @(posedge clk_i) begin
    if (clk_en_i && start_i) begin
      phase_q <= given_i || (faulted_i ? leads : due_i) ? RUN : DONE;
      group_o <= top_i - GROUP_BITS'(behind);
      run_left_q <= given_i ? used_i : {4'b0, behind};
      runs_left_q <= given_i ? reach_i : '0;
      unspent_q <= !given_i && leads ? used_i : '0;
      {toll_left_q, lead_o} <= '0;
      balance_q <= (trusted ? {3'b0, bonus_i, 2'b0} : '0) - price;
    end else if (clk_en_i && step_i) begin
      case (phase_q)
        RUN: begin
          run_left_q <= run_left_q - 1'b1;
          if (run_left_q == '0) phase_q <= runs_left_q != '0 ? GAP : unspent_q != '0 ? LEAD : DONE;
        end
        GAP: begin
          group_o <= group_o + GROUP_BITS'(seen_i);
          run_left_q <= used_i;
          runs_left_q <= runs_left_q - 1'b1;
          phase_q <= RUN;
        end
        LEAD: begin
          balance_q <= in_debt ? balance_q + {3'b0, credit_i} : balance_q - price;
          if (in_debt) begin
            unspent_q <= unspent_q - 1'b1;
            if (unspent_q == '0) phase_q <= DONE;
          end else if (toll_left_q != '0) begin
            toll_left_q <= toll_left_q - 1'b1;
          end else begin
            lead_o <= lead_o + 1'b1;
            if (lead_o == 8'd254) phase_q <= DONE;
          end
        end
        default: ;
      endcase
      if (emits_o) begin
        group_o <= group_o + 1'b1;
        toll_left_q <= &group_o[4:0] ? toll_i : '0;
      end
    end
  end

endmodule

`default_nettype wire
