/* Names a fault on the UART, so that the host need not wait for a dead device. */
#include "hal_armv7m.h"
#include "hal_port.h"

enum { HARD_FAULT = 3, FRAME_PC = 6 };

static const char stack_overflow[] = "stack overflow";

#if __ARM_ARCH >= 7

static const struct {
    uint32_t bits;
    const char *kind;
} causes[] = {
    /* The stack's guard is all that the MPU forbids. */
    {CFSR_DACCVIOL | CFSR_MSTKERR | CFSR_STKERR | CFSR_STKOF, stack_overflow},
    {CFSR_IACCVIOL | CFSR_IBUSERR | CFSR_INVSTATE, "bad jump"},
    {CFSR_PRECISERR | CFSR_IMPRECISERR, "bus error"},
    {CFSR_UNDEFINSTR, "undefined instruction"},
    {CFSR_NOCP, "FPU instruction without an FPU"},
    {CFSR_UNALIGNED, "unaligned access"},
    {CFSR_DIVBYZERO, "division by zero"},
};

static const char *cause(const uint32_t *frame) {
    (void)frame;
    uint32_t status = CFSR;
    for (size_t i = 0; i < sizeof causes / sizeof *causes; i++) {
        if (status & causes[i].bits) {
            return causes[i].kind;
        }
    }
    return "hard fault";
}

static int was_saved(const uint32_t *frame) {
    (void)frame;
    return !(CFSR & (CFSR_MSTKERR | CFSR_STKERR | CFSR_STKOF));
}

#else

/* ARMv6-M records no cause. The longest PUSH fails with 32 bytes left, which the frame takes. */
static const char *cause(const uint32_t *frame) {
    return (uintptr_t)frame <= (uintptr_t)hal_stack_bottom ? stack_overflow : "hard fault";
}

static int was_saved(const uint32_t *frame) {
    return (uintptr_t)frame >= (uintptr_t)hal_stack_bottom;
}

#endif

static void send_text(const char *text) {
    for (; *text != '\0'; text++) {
        hal_port_send((uint8_t)*text);
    }
}

void hal_report_fault(const uint32_t *frame, uint32_t exception) {
    if (hal_clock_hz() == 0) {
        (void)hal_port_setup(CLOCK_BENCHMARK);
    }
    hal_end_line();
    send_text("FAULT ");
    send_text(exception == HARD_FAULT ? cause(frame) : "unexpected interrupt");
    if (was_saved(frame)) {
        send_text(" at pc=0x");
        for (int shift = 28; shift >= 0; shift -= 4) {
            hal_port_send((uint8_t) "0123456789abcdef"[frame[FRAME_PC] >> shift & 15]);
        }
    } else {
        send_text(" at pc=unknown"); /* The core had no stack left to save it on. */
    }
    hal_send_str("");
    hal_halt();
}
