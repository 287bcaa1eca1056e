/* The calls of hal.h that are the same on every chip. */
#include "hal_port.h"

enum { COUNTER_POLLS = 4 };

static uint32_t clock_hz;
static uint64_t cycles;
static int in_line;

static _Noreturn void fail(const char *line) {
    hal_end_line();
    hal_send_str(line);
    hal_halt();
}

void hal_setup(enum clock_mode clock) {
    clock_hz = hal_port_setup(clock);
    if (clock_hz == 0) {
        fail("FAULT the clock does not start");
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

static void require_running(uint32_t reading) {
    for (int polls = 0; polls < COUNTER_POLLS; polls++) {
        if (hal_port_cycles() != reading) {
            return;
        }
    }
    if (clock_hz != 0 && !hal_is_emulated()) {
        fail("FAULT the cycle counter has stopped: did a debugger detach?");
    }
}

/* The time is one read of one counter, so there is no second read for a wrap to fall between; and
 * no interrupt, which would disturb the cycles and the stack that are being measured. The counter
 * is checked after that read, so a stop anywhere in the interval that ends here is found. */
uint64_t hal_get_time(void) {
    cycles += (uint32_t)(hal_port_cycles() - (uint32_t)cycles);
    require_running((uint32_t)cycles);
    return cycles;
}

void hal_halt(void) {
    hal_lift_guard();
    /* A real chip stays awake, because a probe may fail to attach to one that sleeps. */
    while (hal_is_emulated()) {
        __asm__ volatile("wfi");
    }
    for (;;) {
        __asm__ volatile("b .");
    }
}
