#include "firmware/firmware.h"

static void rest(struct firmware *firmware, uint32_t ticks) {
    firmware->rest_began =
        machine_read(firmware->machine, READ_PERIPHERALS) >> PERIPHERALS_TICKS_SHIFT;
    firmware->rest_ticks = ticks;
}

void firmware_start(struct firmware *firmware, struct machine *machine) {
    firmware->machine = machine;
    firmware->hosted = firmware->remote.in_session = false;
    rest(firmware, console_start(&firmware->console, machine));
}

static void take(struct firmware *firmware, uint32_t byte) {
    machine_write(firmware->machine, WRITE_TAKE, 0);
    if (firmware->hosted || byte == FRAME_END) {
        firmware->hosted = true;
        remote_take(&firmware->remote, firmware->machine, byte);
        if (byte == FRAME_END)
            rest(firmware, HOST_SILENCE_TICKS);
    } else {
        rest(firmware, console_key(&firmware->console, byte));
    }
}

bool firmware_step(struct firmware *firmware) {
    uint32_t peripherals = machine_read(firmware->machine, READ_PERIPHERALS);
    if (peripherals & PERIPHERALS_RECEIVED) {
        take(firmware, peripherals & UINT8_MAX);
        return true;
    }
    uint32_t now = peripherals >> PERIPHERALS_TICKS_SHIFT;
    if (((now - firmware->rest_began) & UINT16_MAX) < firmware->rest_ticks)
        return false;
    if (firmware->hosted)
        firmware_start(firmware, firmware->machine);
    else
        rest(firmware, console_step(&firmware->console));
    return true;
}
