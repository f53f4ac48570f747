# The saxpy trace as it was recorded, and with the two rows of advice in host-events.csv.
.PHONY: run
run:
	gfb run ../traces/saxpy
	gfb run .
