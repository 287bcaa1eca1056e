/* The port for the micro:bit's nRF51822, which has one clock and no wait states. */
#include "hal_nrf51_registers.h"
#include "hal_port.h"

enum { CLOCK_HZ = 16000000, CLOCK_POLLS = 400000, TX_PIN = 24, RX_PIN = 25 };

/* A byte takes 677 microseconds on average, but bias correction sets no upper limit. */
enum { RANDOM_BYTE_CYCLES = CLOCK_HZ };

/* QEMU has this identifier; a chip's own is random. */
int hal_is_emulated(void) {
    return FICR_DEVICEID(0) == 3 && FICR_DEVICEID(1) == 0x12345678;
}

static int start_crystal(void) {
    CLOCK_EVENTS_HFCLKSTARTED = 0;
    CLOCK_TASKS_HFCLKSTART = 1;
    for (int polls = 0; polls < CLOCK_POLLS; polls++) {
        if (CLOCK_EVENTS_HFCLKSTARTED) {
            return 1;
        }
    }
    return 0;
}

static void start_uart(void) {
    GPIO_OUTSET = BIT(TX_PIN);
    GPIO_PIN_CNF(TX_PIN) = GPIO_PIN_CNF_DIR | GPIO_PIN_CNF_INPUT; /* INPUT set disconnects it. */
    GPIO_PIN_CNF(RX_PIN) = 0;
    UART0_PSELTXD = TX_PIN;
    UART0_PSELRXD = RX_PIN;
    UART0_BAUDRATE = UART0_BAUDRATE_BAUD115200;
    UART0_ENABLE = UART0_ENABLE_ENABLED;
    UART0_TASKS_STARTTX = 1;
    UART0_TASKS_STARTRX = 1;
}

/* The Cortex-M0 has no cycle counter; an undivided timer counts the same clock. */
static void start_timer(void) {
    TIMER0_BITMODE = TIMER0_BITMODE_32BIT;
    TIMER0_PRESCALER = 0;
    TIMER0_TASKS_START = 1;
}

uint32_t hal_port_setup(enum clock_mode clock) {
    (void)clock;
    if (hal_clock_hz() != 0) {
        return CLOCK_HZ;
    }
    int started = start_crystal();
    start_uart();
    start_timer();
    return started ? CLOCK_HZ : 0;
}

void hal_port_send(uint8_t byte) {
    UART0_EVENTS_TXDRDY = 0;
    UART0_TXD = byte;
    while (!UART0_EVENTS_TXDRDY) {
    }
}

int hal_receive_byte(void) {
    while (!UART0_EVENTS_RXDRDY) {
    }
    UART0_EVENTS_RXDRDY = 0; /* First, because the read raises it again if more bytes wait. */
    int byte = (int)(UART0_RXD & 0xFF);
    uint32_t errors = UART0_ERRORSRC;
    if (errors) {
        UART0_ERRORSRC = errors;
        return -1;
    }
    return byte;
}

uint32_t hal_port_cycles(void) {
    TIMER0_TASKS_CAPTURE(0) = 1;
    return TIMER0_CC(0);
}

static int random_byte(uint8_t *byte) {
    uint32_t start = hal_port_cycles();
    RNG_EVENTS_VALRDY = 0;
    while (!RNG_EVENTS_VALRDY) {
        if (hal_port_cycles() - start > RANDOM_BYTE_CYCLES) {
            return -1;
        }
    }
    *byte = (uint8_t)RNG_VALUE;
    return 0;
}

int hal_port_random(uint8_t *out, size_t size) {
    int status = 0;
    RNG_CONFIG = RNG_CONFIG_DERCEN;
    RNG_TASKS_START = 1;
    for (size_t i = 0; i < size && status == 0; i++) {
        status = random_byte(&out[i]);
    }
    RNG_TASKS_STOP = 1;
    return status;
}
