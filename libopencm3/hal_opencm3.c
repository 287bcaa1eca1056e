/* The port for firmware that is built on libopencm3, which brings the start-up code, the vector
 * table and the drivers. The generator keeps our driver, hal_stm32_rng.c: libopencm3's either
 * waits for ever or cannot tell an error from a word that is not ready. */
#include <libopencm3/cm3/dwt.h>
#include <libopencm3/cm3/nvic.h>
#include <libopencm3/stm32/dbgmcu.h>
#include <libopencm3/stm32/flash.h>
#include <libopencm3/stm32/gpio.h>
#include <libopencm3/stm32/rcc.h>
#include <libopencm3/stm32/usart.h>

#include "hal_port.h"
#include "hal_stm32_board.h"

#ifdef HAL_CW308
#error "the port on libopencm3 serves HAL_F407 and HAL_F207"
#endif

#define UART (BOARD_USART == 2 ? USART2 : USART3)
#define UART_CLOCK (BOARD_USART == 2 ? RCC_USART2 : RCC_USART3)
#define PORT (BOARD_PORT == 0 ? GPIOA : GPIOD)
#define PORT_CLOCK (BOARD_PORT == 0 ? RCC_GPIOA : RCC_GPIOD)
#define PINS (1U << BOARD_TX_PIN | 1U << BOARD_RX_PIN)

__attribute__((naked)) void hard_fault_handler(void) {
    __asm__("b hal_fault_entry");
}

int hal_is_emulated(void) {
    return RCC_CR == 0 && RCC_PLLCFGR == 0 && DBGMCU_IDCODE == 0;
}

/* Ahead of libopencm3, which would wait for ever on a dead crystal. */
static int start_external_clock(void) {
    if (BOARD_BYPASS && !rcc_is_osc_ready(RCC_HSE)) {
        rcc_osc_bypass_enable(RCC_HSE);
    }
    rcc_osc_on(RCC_HSE);
    for (uint32_t polls = 0; polls < BOARD_CLOCK_POLLS; polls++) {
        if (rcc_is_osc_ready(RCC_HSE)) {
            return 1;
        }
    }
    return 0;
}

/* libopencm3 asks for this switch too, but changes the dividers without waiting for it. The new
 * dividers then have the time in which the PLL locks. */
static void leave_pll(void) {
    rcc_osc_on(RCC_HSI);
    rcc_wait_for_osc_ready(RCC_HSI);
    rcc_set_sysclk_source(RCC_CFGR_SW_HSI);
    rcc_wait_for_sysclk_status(RCC_HSI);
}

static void start_pll(const struct clock_plan *plan) {
    const struct rcc_clock_scale scale = {
        .pllm = (uint8_t)plan->m,
        .plln = plan->n,
        .pllp = (uint8_t)plan->p,
        .pllq = (uint8_t)plan->q,
        .flash_config = FLASH_ACR_ICEN | FLASH_ACR_DCEN | plan->wait_states,
        .hpre = (uint8_t)ahb_code(plan->ahb),
        .ppre1 = (uint8_t)apb_code(plan->apb1),
        .ppre2 = (uint8_t)apb_code(plan->apb2),
        .apb1_frequency = plan->hz / plan->apb1,
        .apb2_frequency = plan->hz / plan->apb2,
#ifdef STM32F4
        .pll_source = RCC_CFGR_PLLSRC_HSE_CLK,
        .voltage_scale = PWR_SCALE1,
        .ahb_frequency = plan->hz,
#endif
    };
#ifdef STM32F4
    rcc_clock_setup_pll(&scale);
#else
    rcc_clock_setup_hse_3v3(&scale);
#endif
    if (board_may_prefetch(DBGMCU_IDCODE)) {
        flash_prefetch_enable();
    }
}

static void stop_uart(void) {
    rcc_periph_clock_enable(UART_CLOCK);
    while (USART_CR1(UART) & USART_CR1_UE && !usart_get_flag(UART, USART_SR_TC)) {
    }
    usart_disable(UART);
}

static void start_uart(void) {
    rcc_periph_clock_enable(PORT_CLOCK);
    gpio_set_af(PORT, BOARD_UART_FUNCTION, PINS);
    gpio_mode_setup(PORT, GPIO_MODE_AF, GPIO_PUPD_PULLUP, PINS);
    usart_set_baudrate(UART, BOARD_BAUD);
    usart_set_databits(UART, 8);
    usart_set_parity(UART, USART_PARITY_NONE);
    usart_set_stopbits(UART, USART_STOPBITS_1);
    usart_set_flow_control(UART, USART_FLOWCONTROL_NONE);
    usart_set_mode(UART, USART_MODE_TX_RX);
    usart_enable(UART);
}

uint32_t hal_port_setup(enum clock_mode clock) {
    const struct clock_plan *plan = board_clock(clock);
    stop_uart();
    if (!hal_is_emulated()) {
        if (!start_external_clock()) {
            start_uart();
            return 0;
        }
        leave_pll();
        start_pll(plan);
    }
    start_uart();
    rcc_periph_clock_enable(RCC_RNG);
    if (hal_clock_hz() == 0) { /* It also clears the counter, so only the first time. */
        (void)dwt_enable_cycle_counter();
    }
    return plan->hz;
}

void hal_port_send(uint8_t byte) {
    usart_send_blocking(UART, byte);
}

int hal_receive_byte(void) {
    usart_wait_recv_ready(UART);
    uint32_t errors = USART_SR(UART) & (USART_SR_ORE | USART_SR_NE | USART_SR_FE);
    int byte = usart_recv(UART) & 0xFF;
    return errors ? -1 : byte;
}

uint32_t hal_port_cycles(void) {
    return dwt_read_cycle_counter();
}
