// Stops elaboration on an illegal parameter, by asking for a module that does not exist and whose
// name is the message. Unlike $error, that works in every tool.
`default_nettype none

module gfb_parameter_check #(
    parameter integer SMS               = 1,
    parameter integer WARPS             = 4,
    parameter integer SLOTS             = 1,
    parameter integer TRACKED_REGISTERS = 8,
    parameter integer PORTS             = 2,
    parameter integer ADDRESS_BITS      = 26,
    parameter integer CONTEXT_BITS      = 1,
    parameter integer PC_BITS           = 4,
    parameter integer BLOCK_BITS        = 10,
    parameter integer MAP_ENTRIES       = 2,
    parameter integer STREAMS           = 4,
    parameter integer RING_BITS         = 6,
    parameter integer AXI_ADDRESS_BITS  = 32,
    parameter integer AXI_DATA_BITS     = 32,
    parameter integer WRITES_IN_FLIGHT  = 2,
    parameter integer TIMESTAMP_BITS    = 16,
    parameter integer TIMER_BITS        = 12,
    parameter integer COUNTER_BITS      = 16
) ();

  if (SMS < 1 || SMS > 256) begin : g_sms
    SMS_must_be_from_1_to_256 u_error ();
  end
  if (WARPS < 1 || WARPS > 64) begin : g_warps
    WARPS_must_be_from_1_to_64 u_error ();
  end
  if (SLOTS != 1 && SLOTS != 2 && SLOTS != 4) begin : g_slots
    SLOTS_must_be_1_2_or_4 u_error ();
  end
  if (TRACKED_REGISTERS < 8 || TRACKED_REGISTERS > 64 ||
      2 ** $clog2(TRACKED_REGISTERS) != TRACKED_REGISTERS) begin : g_tracked_registers
    TRACKED_REGISTERS_must_be_a_power_of_two_from_8_to_64 u_error ();
  end
  if (PORTS < 1 || PORTS > 128) begin : g_ports
    PORTS_must_be_from_1_to_128 u_error ();
  end
  if (ADDRESS_BITS < 23 || ADDRESS_BITS > 49) begin : g_address_bits
    ADDRESS_BITS_must_be_from_23_to_49 u_error ();
  end
  if (CONTEXT_BITS < 1 || CONTEXT_BITS > 20) begin : g_context_bits
    CONTEXT_BITS_must_be_from_1_to_20 u_error ();
  end
  if (PC_BITS < 4 || PC_BITS > 16) begin : g_pc_bits
    PC_BITS_must_be_from_4_to_16 u_error ();
  end
  if (BLOCK_BITS < 4 || BLOCK_BITS > 24) begin : g_block_bits
    BLOCK_BITS_must_be_from_4_to_24 u_error ();
  end
  if (MAP_ENTRIES < 1 || MAP_ENTRIES > 128) begin : g_map_entries
    MAP_ENTRIES_must_be_from_1_to_128 u_error ();
  end
  if (STREAMS < 2 || STREAMS > 64 ||
      2 ** $clog2(STREAMS) != STREAMS) begin : g_streams
    STREAMS_must_be_a_power_of_two_from_2_to_64 u_error ();
  end
  if (RING_BITS < 2 || RING_BITS > 20) begin : g_ring_bits
    RING_BITS_must_be_from_2_to_20 u_error ();
  end
  if (AXI_ADDRESS_BITS < 13 || AXI_ADDRESS_BITS > 64) begin : g_axi_address_bits
    AXI_ADDRESS_BITS_must_be_from_13_to_64 u_error ();
  end
  if (AXI_DATA_BITS < 32 || AXI_DATA_BITS > 256 ||
      2 ** $clog2(AXI_DATA_BITS) != AXI_DATA_BITS) begin : g_axi_data_bits
    AXI_DATA_BITS_must_be_a_power_of_two_from_32_to_256 u_error ();
  end
  if (WRITES_IN_FLIGHT < 1 || WRITES_IN_FLIGHT > 64) begin : g_writes_in_flight
    WRITES_IN_FLIGHT_must_be_from_1_to_64 u_error ();
  end
  if (TIMESTAMP_BITS < 1 || TIMESTAMP_BITS > 64) begin : g_timestamp_bits
    TIMESTAMP_BITS_must_be_from_1_to_64 u_error ();
  end
  if (TIMER_BITS < 8 || TIMER_BITS > 24) begin : g_timer_bits
    TIMER_BITS_must_be_from_8_to_24 u_error ();
  end
  if (COUNTER_BITS < 0 || COUNTER_BITS > 32) begin : g_counter_bits
    COUNTER_BITS_must_be_from_0_to_32 u_error ();
  end
  if (PC_BITS < $clog2(STREAMS)) begin : g_stream_index
    PC_BITS_must_be_at_least_log2_STREAMS u_error ();
  end
  if (AXI_ADDRESS_BITS < RING_BITS + 5) begin : g_ring_reach
    AXI_ADDRESS_BITS_must_be_at_least_RING_BITS_plus_5 u_error ();
  end

endmodule

`default_nettype wire
