// All that reaches the ring writer. Faults and hints go into the page map, and what it holds back
// leaves as ranges while the timer says to drain. Faults wait outside meanwhile.
`default_nettype none

module gfb_merger #(
    parameter integer MAP_ENTRIES  = 2,
    parameter integer PAGE_BITS    = 14,
    parameter integer CONTEXT_BITS = 1,
    parameter integer PORT_BITS    = 1
) (
    input wire clk_i,
    input wire rst_ni,
    input wire clk_en_i,

    input wire forget_i,
    input wire filter_i,
    input wire capture_i,
    input wire draining_i,
    input wire planning_i,  // more hints may come

    // Taken when record_ready_i is high and draining_i low.
    input wire                    fault_valid_i,
    input wire                    fault_fatal_i,
    input wire [   PAGE_BITS-1:0] fault_page_i,
    input wire [CONTEXT_BITS-1:0] fault_context_i,
    input wire [             2:0] fault_access_i,
    input wire [             4:0] fault_type_i,
    input wire [   PORT_BITS-1:0] fault_port_i,

    // Taken when record_ready_i and draining_i are high.
    input wire                    hint_valid_i,
    input wire [   PAGE_BITS-5:0] hint_group_i,
    input wire [CONTEXT_BITS-1:0] hint_context_i,

    output logic                    record_valid_o,
    input  wire                     record_ready_i,
    output logic [   PAGE_BITS-1:0] record_page_o,
    output logic [CONTEXT_BITS-1:0] record_context_o,
    output logic [             2:0] record_access_o,
    output logic [             4:0] record_type_o,
    output logic [   PORT_BITS-1:0] record_port_o,
    output logic [             8:0] record_extra_pages_o,
    output logic                    record_hint_o,

    output wire busy_o,     // with faults that the ring writer may yet be given
    output wire drained_o,
    output wire filtered_o,
    output wire merged_o,
    output wire new_group_o
);

  localparam integer ENTRY_BITS = MAP_ENTRIES > 1 ? $clog2(MAP_ENTRIES) : 1;
  localparam integer TAG_BITS = 3 + CONTEXT_BITS + PAGE_BITS - 9;
  localparam integer RECORD_BITS = PORT_BITS + 5 + TAG_BITS + 9;
  localparam [2:0] ACCESS_PREFETCH = 3'd3;
  localparam [4:0] TYPE_INVALID_PTE = 5'd2;

  logic at_rest_q;  // a cycle ago nothing was under way, and nothing has set out since
  wire passed, word_valid, range_valid, map_has_faults, map_busy, builder_busy, holding;
  wire [RECORD_BITS-1:0] passed_record;
  wire [ENTRY_BITS-1:0] word_entry, range_entry;
  wire [TAG_BITS-1:0] tag;
  wire [4:0] word_group;
  wire [15:0] word_pages;
  wire [8:0] range_first, range_extra_pages;

  wire offered = draining_i ? hint_valid_i : fault_valid_i;
  wire walk = draining_i && !planning_i && at_rest_q && holding;
  wire [TAG_BITS+4:0] place = draining_i ? {ACCESS_PREFETCH, hint_context_i, hint_group_i} :
      {fault_access_i, fault_context_i, fault_page_i[PAGE_BITS-1:4]};

  assign busy_o = record_valid_o || map_has_faults;
  assign drained_o = at_rest_q && !holding;

  gfb_page_map #(
      .ENTRIES(MAP_ENTRIES),
      .ENTRY_BITS(ENTRY_BITS),
      .PAGE_BITS(PAGE_BITS),
      .CONTEXT_BITS(CONTEXT_BITS),
      .PORT_BITS(PORT_BITS)
  ) u_page_map (
      .advance_i(record_ready_i),
      .walk_i(walk),
      .valid_i(offered),
      .hint_i(draining_i),
      .mergeable_i(!fault_fatal_i && fault_access_i != ACCESS_PREFETCH),
      .record_i({fault_port_i, fault_type_i, place, fault_page_i[3:0]}),
      .passed_o(passed),
      .record_o(passed_record),
      .word_valid_o(word_valid),
      .word_entry_o(word_entry),
      .word_group_o(word_group),
      .word_pages_o(word_pages),
      .tag_entry_i(range_entry),
      .tag_o(tag),
      .has_faults_o(map_has_faults),
      .busy_o(map_busy),
      .holding_o(holding),
      .*
  );

  gfb_range_builder #(
      .ENTRY_BITS(ENTRY_BITS)
  ) u_range_builder (
      .advance_i(record_ready_i),
      .word_valid_i(word_valid),
      .word_entry_i(word_entry),
      .word_group_i(word_group),
      .word_pages_i(word_pages),
      .range_valid_o(range_valid),
      .range_entry_o(range_entry),
      .range_first_o(range_first),
      .range_extra_pages_o(range_extra_pages),
      .busy_o(builder_busy),
      .*
  );

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      at_rest_q <= 1'b1;
      record_valid_o <= 1'b0;
    end else if (clk_en_i) begin
      at_rest_q <= !(record_ready_i && (offered || walk)) && !map_busy && !builder_busy;
      if (record_ready_i) record_valid_o <= passed || range_valid;
    end
  end

  // The builder is busy only while no fault is in the map's pipeline.
  always_ff @(posedge clk_i) begin
    if (clk_en_i && record_ready_i) begin
      {record_port_o, record_type_o, record_access_o, record_context_o, record_page_o} <=
          builder_busy ? {PORT_BITS'(0), TYPE_INVALID_PTE, tag, range_first} : passed_record;
      record_extra_pages_o <= builder_busy ? range_extra_pages : '0;
      record_hint_o <= builder_busy && tag[TAG_BITS-1-:3] == ACCESS_PREFETCH;
    end
  end

endmodule

`default_nettype wire
