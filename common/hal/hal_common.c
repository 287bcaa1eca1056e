/* The calls of hal.h that are the same on every chip. */
#include "hal_port.h"

static uint32_t clock_hz;
static uint64_t cycles;
static int in_line;

void hal_setup(enum clock_mode clock) {
    clock_hz = hal_port_setup(clock);
    if (clock_hz == 0) {
        hal_end_line();
        hal_send_str("FAULT the clock does not start");
        hal_halt();
    }
    hal_guard_stack(SIZE_MAX);
}

uint32_t hal_clock_hz(void) {
    return clock_hz;
}

void hal_send(const uint8_t *data, size_t size) {
    for (size_t i = 0; i < size; i++) {
        hal_port_send(data[i]);
        in_line = data[i] != '\n';
    }
}

void hal_send_str(const char *text) {
    for (; *text != '\0'; text++) {
        hal_send((const uint8_t *)text, 1);
    }
    hal_send((const uint8_t *)"\n", 1);
}

void hal_end_line(void) {
    if (in_line) {
        hal_send_str("");
    }
}

int hal_rng(void *context, uint8_t *out, size_t size) {
    (void)context;
    if (hal_port_random(out, size) == 0) {
        return 0;
    }
    for (size_t i = 0; i < size; i++) {
        out[i] = 0;
    }
    return -1;
}

/* One read of one counter, so there is no second read for a wrap to fall between; and no
 * interrupt, which would disturb the cycles and the stack that are being measured. */
uint64_t hal_get_time(void) {
    cycles += (uint32_t)(hal_port_cycles() - (uint32_t)cycles);
    return cycles;
}

void hal_halt(void) {
    /* A real chip stays awake, because a probe may fail to attach to one that sleeps. */
    while (hal_is_emulated()) {
        __asm__ volatile("wfi");
    }
    for (;;) {
        __asm__ volatile("b .");
    }
}
