CFLAGS += $(shell pkg-config --cflags gfb)
LDLIBS += $(shell pkg-config --libs gfb)

.PHONY: run
run: resume
	./resume
