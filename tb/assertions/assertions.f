tb/assertions/gfb_sm_assertions.sv
tb/assertions/gfb_port_assertions.sv
tb/assertions/gfb_gpu_assertions.sv
tb/assertions/gfb_bind_assertions.sv
