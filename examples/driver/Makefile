CFLAGS += -g -fPIC $(shell pkg-config --cflags gfb)
LDLIBS += $(shell pkg-config --libs gfb)

.PHONY: run
run: driver.so
	gfb run gen:stream,size=4MiB --driver driver.so --set hostile=1

driver.so: driver.c
	$(CC) $(CFLAGS) -shared $< $(LDLIBS) -o $@
