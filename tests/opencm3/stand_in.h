/* Our own stand-in for the few names of libopencm3 that libopencm3/hal_opencm3.c uses, on the
 * registers of ST's reference manuals. With it the port compiles and runs where the real library
 * is not at hand. It shows nothing about that library. */
#ifndef OPENCM3_STAND_IN_H
#define OPENCM3_STAND_IN_H

#include "hal_armv7m.h"
#include "hal_stm32_registers.h"

#define DBGMCU_IDCODE DBG_DBGMCU_IDCODE
#define USART_SR_NE USART_SR_NF

enum { USART2 = 2, USART3 = 3, GPIOA = 0, GPIOD = 3 };
enum { RCC_HSI = 0, RCC_HSE = 16 }; /* the bit that starts it; the next says that it is ready */
enum { RCC_CFGR_SW_HSI = 0, RCC_CFGR_PLLSRC_HSE_CLK = 1, PWR_SCALE1 = 1 };
enum { GPIO_MODE_AF = 2, GPIO_PUPD_PULLUP = 1 };
enum { USART_PARITY_NONE = 0, USART_STOPBITS_1 = 0, USART_FLOWCONTROL_NONE = 0 };
enum { USART_MODE_TX_RX = USART_CR1_TE | USART_CR1_RE };

/* The offset of its register in the RCC, and its bit there. */
enum {
    RCC_GPIOA = 0x3000,
    RCC_GPIOD = 0x3003,
    RCC_RNG = 0x3406,
    RCC_USART2 = 0x4011,
    RCC_USART3 = 0x4012
};

struct rcc_clock_scale {
    uint8_t pllm, pllp, pllq, hpre, ppre1, ppre2;
    uint16_t plln;
    uint32_t flash_config, apb1_frequency, apb2_frequency;
#ifdef STM32F4
    uint32_t pll_source, voltage_scale, ahb_frequency;
#endif
};

#ifdef STM32F4
#define rcc_clock_setup_pll stand_in_start_pll
#else
#define rcc_clock_setup_hse_3v3 stand_in_start_pll
#endif

void hard_fault_handler(void);
void stand_in_start_pll(const struct rcc_clock_scale *scale);
void rcc_periph_clock_enable(uint32_t block);
void gpio_set_af(uint32_t port, uint32_t function, uint32_t pins);
void gpio_mode_setup(uint32_t port, uint32_t mode, uint32_t pull, uint32_t pins);
void usart_set_baudrate(uint32_t usart, uint32_t baud);
void stand_in_wait(const volatile uint32_t *status, uint32_t mask, uint32_t value);

#define rcc_osc_on(oscillator) (RCC_CR |= BIT(oscillator))
#define rcc_osc_bypass_enable(oscillator) (RCC_CR |= BIT((oscillator) + 2))
#define rcc_is_osc_ready(oscillator) ((RCC_CR & BIT((oscillator) + 1)) != 0)
#define rcc_wait_for_osc_ready(one) stand_in_wait(&RCC_CR, BIT((one) + 1), BIT((one) + 1))
#define rcc_set_sysclk_source(source) (RCC_CFGR = (RCC_CFGR & ~3U) | (source))
#define rcc_wait_for_sysclk_status(one) stand_in_wait(&RCC_CFGR, 0xC, (one) == RCC_HSI ? 0 : 4)
#define flash_prefetch_enable() (FLASH_ACR |= FLASH_ACR_PRFTEN)

/* The registers hold eight bits, no parity, one stop bit and no flow control from reset on. */
#define AS_AFTER_RESET(condition) ((condition) ? (void)0 : __builtin_trap())
#define usart_set_databits(usart, bits) AS_AFTER_RESET((bits) == 8)
#define usart_set_parity(usart, parity) AS_AFTER_RESET((parity) == USART_PARITY_NONE)
#define usart_set_stopbits(usart, bits) AS_AFTER_RESET((bits) == USART_STOPBITS_1)
#define usart_set_flow_control(usart, flow) AS_AFTER_RESET((flow) == USART_FLOWCONTROL_NONE)
#define usart_set_mode(usart, mode) (USART_CR1(usart) |= (mode))
#define usart_enable(usart) (USART_CR1(usart) |= USART_CR1_UE)
#define usart_disable(usart) (USART_CR1(usart) &= ~USART_CR1_UE)
#define usart_get_flag(usart, flag) ((USART_SR(usart) & (flag)) != 0)
#define usart_wait_recv_ready(usart) stand_in_wait(&USART_SR(usart), USART_SR_RXNE, USART_SR_RXNE)
#define usart_recv(usart) ((uint16_t)USART_DR(usart))
#define usart_send_blocking(usart, byte)                                                           \
    (stand_in_wait(&USART_SR(usart), USART_SR_TXE, USART_SR_TXE), USART_DR(usart) = (byte))

#define dwt_enable_cycle_counter()                                                                 \
    (DEMCR |= DEMCR_TRCENA, DWT_CYCCNT = 0, DWT_CTRL |= DWT_CTRL_CYCCNTENA)
#define dwt_read_cycle_counter() DWT_CYCCNT

#endif
