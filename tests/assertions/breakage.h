// Ways to break the GPU's traffic, each named after the assertion that must notice it.
#ifndef GFB_TESTS_ASSERTIONS_BREAKAGE_H
#define GFB_TESTS_ASSERTIONS_BREAKAGE_H

#include "gfb_pins.h"

#include <glib.h>

G_BEGIN_DECLS

// Alters one cycle's pins. An unknown rule alters nothing.
void break_rule(const char *rule, struct gfb_inputs *inputs);

G_END_DECLS

#endif
