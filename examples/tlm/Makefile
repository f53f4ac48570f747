CXXFLAGS += -std=c++17 $(shell pkg-config --cflags gfb systemc)
LDLIBS += $(shell pkg-config --libs gfb systemc)

.PHONY: run
run: platform
	./platform
