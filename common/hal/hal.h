/* The hardware layer under the firmware images: pqm4's interface, and a few calls more.
 * A fault prints one line, "FAULT <kind> at pc=<address>", and halts. */
#ifndef HAL_H
#define HAL_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum clock_mode {
    CLOCK_FAST,     /* the chip's highest clock */
    CLOCK_BENCHMARK /* a clock at which flash needs no wait states */
};

/* Starts the clock, the UART, the random generator, the cycle counter and the stack guard. */
void hal_setup(enum clock_mode clock);

/* The core's clock as hal_setup set it; 0 before. */
uint32_t hal_clock_hz(void);

/* Nonzero under QEMU, which has no clock tree, no cycle counter and, for an STM32, no random
 * generator. For labelling output: never choose a source of randomness by it. */
int hal_is_emulated(void);

void hal_send(const uint8_t *data, size_t size);

/* Sends the text and a line feed. */
void hal_send_str(const char *text);

/* Waits for one byte. Negative if input was lost to an overrun or damaged on the line. */
int hal_receive_byte(void);

/* A saber_rng on the hardware generator; `context` is unused. If the generator fails, the result
 * is negative and `out` is zero, after a bounded wait. There is no fallback. */
int hal_rng(void *context, uint8_t *out, size_t size);

/* Core cycles. It never goes back, and is exact between calls less than 2^32 cycles apart. A
 * counter that has stopped, as when a debugger detaches, is a fault. Under QEMU the value means
 * nothing. */
uint64_t hal_get_time(void);

/* The bytes between the caller's stack pointer and the end of the stack, or its guard. */
size_t hal_get_stack_size(void);

/* Paints that space. hal_checkstack then gives the bytes used below the painter's stack pointer. */
void hal_spraystack(void);
size_t hal_checkstack(void);

/* Makes every access more than `bytes` below the caller's stack pointer a "stack overflow" fault.
 * The guard works in steps of 32 bytes, so the limit is exact if the stack pointer minus `bytes` is
 * a multiple of 32, and else up to 31 bytes lower. SIZE_MAX puts it back at the end of the stack.
 * A Cortex-M0 has no MPU: there only the end of the stack faults, and this call does nothing. */
void hal_guard_stack(size_t bytes);

/* Sets the pin that triggers an oscilloscope, which is low after hal_setup. Both edges take the
 * same time. Only the CW308 has one; on another board a call does not link. */
void hal_trigger(int high);

/* Ends the run, as a return from main does. It lifts the guard, which would stop the loader that a
 * flasher runs in RAM. */
__attribute__((noreturn)) void hal_halt(void);

#ifdef __cplusplus
}
#endif

#endif
