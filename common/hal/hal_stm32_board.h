/* What differs between the two STM32 boards. Both feed the PLL from 8 MHz. */
#ifndef HAL_STM32_BOARD_H
#define HAL_STM32_BOARD_H

#include "hal.h"

/* The core runs at 8 MHz / m * n / p / ahb, and the random generator at 8 MHz / m * n / q. */
struct clock_plan {
    uint32_t hz;
    uint16_t m, n, p, q;
    uint8_t ahb, apb1, apb2; /* dividers */
    uint8_t wait_states;
};

#define BOARD_INTERNAL_HZ 16000000U
#define BOARD_UART_FUNCTION 7U

/* At least 100 ms on the internal oscillator; a crystal starts in about 2. */
#define BOARD_CLOCK_POLLS 400000U

#if defined(HAL_F407) /* STM32F407-DISCOVERY: a crystal; USART2 on PA2 and PA3 */

#define BOARD_BYPASS 0
#define BOARD_USART 2U
#define BOARD_BAUD 38400U
#define BOARD_PORT 0U
#define BOARD_TX_PIN 2U
#define BOARD_RX_PIN 3U

static const struct clock_plan board_clocks[] = {
    [CLOCK_FAST] = {168000000, 8, 336, 2, 7, 1, 4, 2, 5},
    [CLOCK_BENCHMARK] = {24000000, 8, 192, 8, 4, 1, 2, 1, 0},
};

#elif defined(HAL_F207) /* Nucleo-F207ZG: the ST-LINK's clock; USART3 on PD8 and PD9 */

#define BOARD_BYPASS 1
#define BOARD_USART 3U
#define BOARD_BAUD 9600U
#define BOARD_PORT 3U
#define BOARD_TX_PIN 8U
#define BOARD_RX_PIN 9U

static const struct clock_plan board_clocks[] = {
    [CLOCK_FAST] = {120000000, 8, 240, 2, 5, 1, 4, 2, 3},
    [CLOCK_BENCHMARK] = {30000000, 8, 240, 2, 5, 4, 1, 1, 0},
};

#else
#error "define HAL_F407 or HAL_F207"
#endif

static inline const struct clock_plan *board_clock(enum clock_mode clock) {
    return &board_clocks[clock == CLOCK_FAST ? CLOCK_FAST : CLOCK_BENCHMARK];
}

/* A divider that is a power of two, as RCC_CFGR's HPRE (up to 16) and PPRE fields hold it. */
static inline uint32_t ahb_code(uint32_t divider) {
    return divider == 1 ? 0 : 7 + (uint32_t)__builtin_ctz(divider);
}

static inline uint32_t apb_code(uint32_t divider) {
    return divider == 1 ? 0 : 3 + (uint32_t)__builtin_ctz(divider);
}

#endif
