// Checks the GPU-side pins of every gfb in a design.
bind gfb gfb_gpu_assertions #(
    .SMS(SMS),
    .WARPS(WARPS),
    .SLOTS(SLOTS),
    .PORTS(PORTS),
    .ADDRESS_BITS(ADDRESS_BITS),
    .CONTEXT_BITS(CONTEXT_BITS)
) u_gpu_assertions (.*);
