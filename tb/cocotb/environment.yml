# The newest Verilator and Yosys that the RTL is checked against, by `make signoff-outside`.
channels:
  - conda-forge
dependencies:
  - verilator=5.052
  - yosys=0.69
