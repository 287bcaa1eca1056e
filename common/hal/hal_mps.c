/* The port for Arm's MPS2 and MPS3 boards as QEMU has them: a UART, and neither a cycle counter nor
 * a random generator. The chip's list gives HAL_MPS_UART and HAL_MPS_HZ. */
#include "hal_mmio.h"
#include "hal_port.h"

/* The APB UART of the Cortex-M System Design Kit. */
#define UART_DATA REGISTER(HAL_MPS_UART + 0x00)
#define UART_STATE REGISTER(HAL_MPS_UART + 0x04)
#define UART_STATE_TX_FULL BIT(0)
#define UART_STATE_RX_FULL BIT(1)
#define UART_STATE_RX_OVERRUN BIT(3)
#define UART_CTRL REGISTER(HAL_MPS_UART + 0x08)
#define UART_CTRL_TX_ENABLE BIT(0)
#define UART_CTRL_RX_ENABLE BIT(1)
#define UART_BAUDDIV REGISTER(HAL_MPS_UART + 0x10)

enum { BAUD = 115200 };

int hal_is_emulated(void) {
    return 1;
}

uint32_t hal_port_setup(enum clock_mode clock) {
    (void)clock;
    UART_BAUDDIV = HAL_MPS_HZ / BAUD;
    UART_CTRL = UART_CTRL_TX_ENABLE | UART_CTRL_RX_ENABLE;
    (void)UART_DATA; /* QEMU looks for waiting input only after a read. */
    return HAL_MPS_HZ;
}

void hal_port_send(uint8_t byte) {
    while (UART_STATE & UART_STATE_TX_FULL) {
    }
    UART_DATA = byte;
}

int hal_receive_byte(void) {
    while (!(UART_STATE & UART_STATE_RX_FULL)) {
    }
    int byte = (int)(UART_DATA & 0xFF);
    if (UART_STATE & UART_STATE_RX_OVERRUN) {
        UART_STATE = UART_STATE_RX_OVERRUN;
        return -1;
    }
    return byte;
}

/* The traced cycle model writes this word whenever the function below is entered. */
__attribute__((used)) const uint32_t hal_modelled_cycles = 0;

__attribute__((used, noinline)) uint32_t hal_port_cycles(void) {
    return *(const volatile uint32_t *)&hal_modelled_cycles;
}

int hal_port_random(uint8_t *out, size_t size) { /* NOLINT(readability-non-const-parameter) */
    (void)out;
    (void)size;
    return -1;
}
