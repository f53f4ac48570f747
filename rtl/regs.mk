# Files generated from the register description. They are committed, so a build needs no PeakRDL.
REGS_SOURCE := rtl/gfb_regs.rdl
REGS_FILES := cmodel/gfb_regs.h rtl/gfb_regs_pkg.sv rtl/gfb_regs.xml docs/registers.md
REGS_FRESH := $(addprefix $(BUILD)/regs/,$(notdir $(REGS_FILES)))

$(BUILD)/regs/gfb_regs.xml: $(REGS_SOURCE) | $(VENV)/bin/peakrdl
	@mkdir -p $(@D)
	$(VENV)/bin/peakrdl ip-xact $< --vendor gfb --library gfb -o $@

$(BUILD)/regs/%: rtl/regs/%.jinja rtl/regs/render.py $(REGS_SOURCE) | $(VENV)/bin/peakrdl
	@mkdir -p $(@D)
	$(VENV)/bin/python rtl/regs/render.py $(REGS_SOURCE) $< >$@.part
	@mv $@.part $@

.PHONY: regs regs-check
regs: $(REGS_FRESH) ## regenerate the register header, package, IP-XACT file and manual page
	@for file in $(REGS_FILES); do cp $(BUILD)/regs/$${file##*/} $$file || exit; done

regs-check: $(REGS_FRESH) ## check that those files are current
	@for file in $(REGS_FILES); do diff -u $$file $(BUILD)/regs/$${file##*/} || \
	  { echo "$$file is out of date: run make regs" >&2; exit 1; }; done
