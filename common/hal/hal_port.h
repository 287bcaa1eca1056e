/* Between the code that all chips share and a chip's port. A port also defines hal_is_emulated
 * and hal_receive_byte. */
#ifndef HAL_PORT_H
#define HAL_PORT_H

#include "hal.h"

/* Starts the chip and returns its clock in hertz. If the clock does not start, the result is 0
 * and the UART runs from the internal oscillator, so that the failure can be reported. */
uint32_t hal_port_setup(enum clock_mode clock);

void hal_port_send(uint8_t byte);

/* The core's cycles, modulo 2^32. */
uint32_t hal_port_cycles(void);

/* Fills `out` from the hardware generator; negative on failure. */
int hal_port_random(uint8_t *out, size_t size);

/* The linker script's: the lowest address of the stack, and of the forbidden space below it. */
extern uint8_t hal_stack_bottom[], hal_guard_floor[];

/* The lowest address that the stack may reach now. */
extern uintptr_t hal_stack_limit;

/* hal_guard_stack, for a caller whose stack pointer is `sp`. */
void hal_guard_below(size_t bytes, uintptr_t sp);

/* Takes the guard away altogether. */
void hal_lift_guard(void);

/* With HAL_RAM_CODE: makes the code that runs from RAM ready, before main. */
void hal_map_ram_code(void);

/* The handler of every exception. It calls hal_report_fault on a stack of its own. */
void hal_fault_entry(void);
_Noreturn void hal_report_fault(const uint32_t *frame, uint32_t exception);

/* Ends the line that is being sent, if there is one. */
void hal_end_line(void);

#endif
