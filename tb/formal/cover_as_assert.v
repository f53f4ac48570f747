// A Yosys techmap rule. The solver reaches a cover by refuting the claim that it is never reached.
module \$cover (input A, input EN);
  \$assert _TECHMAP_REPLACE_ (.A(!A), .EN(EN));
endmodule
