// Policies are settings of the one driver.
#ifndef GFB_SIM_POLICY_H
#define GFB_SIM_POLICY_H

#include "driver/gfb_driver.h"
#include "sim/simulation.h"

struct gfb_driver_settings policy_driver_settings(const struct simulation_settings *settings);

#endif
