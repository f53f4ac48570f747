CFLAGS += -O2 -ffp-contract=off
LDLIBS += -lm
NVCCFLAGS += -O3 -arch=native -fmad=false -Xcompiler -ffp-contract=off --default-stream per-thread

.PHONY: run gpu
run: poiseuille
	./poiseuille

gpu: measure
	./measure

poiseuille: poiseuille.c reference.h cell.h
	$(CC) $(CFLAGS) $< $(LDLIBS) -o $@

measure: measure.cu kernels.cuh reference.h cell.h
	nvcc $(NVCCFLAGS) $< -o $@
