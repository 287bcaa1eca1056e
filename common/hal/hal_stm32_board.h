/* What differs between the STM32 boards. */
#ifndef HAL_STM32_BOARD_H
#define HAL_STM32_BOARD_H

#include "hal.h"

/* The PLL multiplies the board's clock by n / m. The random generator runs at that divided by q,
 * and the core, if it takes the PLL, at that divided by p and ahb. */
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

/* The core's clock sources, as RCC_CFGR numbers them. */
enum { SOURCE_HSI, SOURCE_HSE, SOURCE_PLL };

#if defined(HAL_F407) /* STM32F407-DISCOVERY: an 8 MHz crystal; USART2 on PA2 and PA3 */

#define BOARD_BYPASS 0
#define BOARD_SOURCE SOURCE_PLL
#define BOARD_USART 2U
#define BOARD_BAUD 38400U
#define BOARD_PORT 0U
#define BOARD_TX_PIN 2U
#define BOARD_RX_PIN 3U

static const struct clock_plan board_clocks[] = {
    [CLOCK_FAST] = {168000000, 8, 336, 2, 7, 1, 4, 2, 5},
    [CLOCK_BENCHMARK] = {24000000, 8, 192, 8, 4, 1, 2, 1, 0},
};

#elif defined(HAL_F207) /* Nucleo-F207ZG: 8 MHz from the ST-LINK; USART3 on PD8 and PD9 */

#define BOARD_BYPASS 1
#define BOARD_SOURCE SOURCE_PLL
#define BOARD_USART 3U
#define BOARD_BAUD 9600U
#define BOARD_PORT 3U
#define BOARD_TX_PIN 8U
#define BOARD_RX_PIN 9U

static const struct clock_plan board_clocks[] = {
    [CLOCK_FAST] = {120000000, 8, 240, 2, 5, 1, 4, 2, 3},
    [CLOCK_BENCHMARK] = {30000000, 8, 240, 2, 5, 4, 1, 1, 0},
};

#elif defined(HAL_CW308) /* CW308-STM32F4: 7.37 MHz from the scope; USART1 on PA9 and PA10 */

#define BOARD_BYPASS 1
#define BOARD_SOURCE SOURCE_HSE /* so that the scope samples in step with the core */
#define BOARD_USART 1U
#define BOARD_BAUD 230400U
#define BOARD_PORT 0U
#define BOARD_TX_PIN 9U
#define BOARD_RX_PIN 10U
#define BOARD_TRIGGER_PIN 12U

/* The PLL gives the generator 17.2 MHz. m = 6 keeps its input within the data sheet's 1 to 2 MHz.
 */
static const struct clock_plan board_clocks[] = {
    [CLOCK_FAST] = {7372800, 6, 98, 4, 7, 1, 1, 1, 0},
    [CLOCK_BENCHMARK] = {7372800, 6, 98, 4, 7, 1, 1, 1, 0},
};

#else
#error "define HAL_F407, HAL_F207 or HAL_CW308"
#endif

static inline const struct clock_plan *board_clock(enum clock_mode clock) {
    return &board_clocks[clock == CLOCK_FAST ? CLOCK_FAST : CLOCK_BENCHMARK];
}

/* By ST's errata, revision A of the STM32F405 and F407 has no working prefetch. Its DBGMCU_IDCODE
 * should show revision 0x1000 of device 0x413, but shows the device number of the STM32F2. */
static inline int board_may_prefetch(uint32_t idcode) {
#ifdef HAL_F207
    (void)idcode;
    return 1;
#else
    return (idcode & 0xFFF) == 0x413 && idcode >> 16 != 0x1000;
#endif
}

/* A divider that is a power of two, as RCC_CFGR's HPRE (up to 16) and PPRE fields hold it. */
static inline uint32_t ahb_code(uint32_t divider) {
    return divider == 1 ? 0 : 7 + (uint32_t)__builtin_ctz(divider);
}

static inline uint32_t apb_code(uint32_t divider) {
    return divider == 1 ? 0 : 3 + (uint32_t)__builtin_ctz(divider);
}

#endif
