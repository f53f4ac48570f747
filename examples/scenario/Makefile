CFLAGS += -g -fPIC $(shell pkg-config --cflags gfb)
LDLIBS += $(shell pkg-config --libs gfb)

.PHONY: run
run: inject.so
	gfb run gen:stream,size=4MiB --scenario errors.csv
	gfb run gen:stream,size=4MiB --driver inject.so

inject.so: inject.c
	$(CC) $(CFLAGS) -shared $< $(LDLIBS) -o $@
