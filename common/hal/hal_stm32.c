/* The port for the STM32F405, F407 and F207: clocks, UART, cycle counter and trigger. */
#include "hal_armv7m.h"
#include "hal_port.h"
#include "hal_stm32_board.h"
#include "hal_stm32_registers.h"

enum { SOURCE_MASK = 3, LATENCY_MASK = 7, DIVIDER_CYCLES = 16 };
enum { MODE_OUTPUT = 1, MODE_ALTERNATE = 2, PULL_UP = 1, SPEED_HIGH = 2 };

#define PLLCFGR_RESERVED 0xF0BC8000U

/* On a chip some oscillator is always on, so RCC_CR is never 0. */
int hal_is_emulated(void) {
    return RCC_CR == 0 && RCC_PLLCFGR == 0 && DBG_DBGMCU_IDCODE == 0;
}

static int settles(const volatile uint32_t *status, uint32_t mask, uint32_t value) {
    for (uint32_t polls = 0; polls < BOARD_CLOCK_POLLS; polls++) {
        if ((*status & mask) == value) {
            return 1;
        }
    }
    return 0;
}

static int select_source(uint32_t source) {
    RCC_CFGR = (RCC_CFGR & ~(uint32_t)SOURCE_MASK) | source << RCC_CFGR_SW_AT;
    return settles(&RCC_CFGR, SOURCE_MASK << RCC_CFGR_SWS_AT, source << RCC_CFGR_SWS_AT);
}

/* A new divider applies up to 16 cycles after the write, and no flag says when. */
static void set_dividers(uint32_t fields) {
    RCC_CFGR = fields;
    for (volatile uint32_t cycles = 0; cycles < DIVIDER_CYCLES; cycles++) {
        (void)RCC_CFGR;
    }
}

/* Back to the state after reset: the PLL and the bypass may change only while they are off. */
static int stop_pll(void) {
    RCC_CR |= RCC_CR_HSION;
    if (!settles(&RCC_CR, RCC_CR_HSIRDY, RCC_CR_HSIRDY) || !select_source(SOURCE_HSI)) {
        return 0;
    }
    set_dividers(0);
    RCC_CR &= ~RCC_CR_PLLON;
    RCC_CR &= ~RCC_CR_HSEON;
    return settles(&RCC_CR, RCC_CR_PLLRDY | RCC_CR_HSERDY, 0);
}

static int start_pll(const struct clock_plan *plan) {
    RCC_CR = (RCC_CR & ~RCC_CR_HSEBYP) | BOARD_BYPASS * RCC_CR_HSEBYP;
    RCC_CR |= RCC_CR_HSEON;
    if (!settles(&RCC_CR, RCC_CR_HSERDY, RCC_CR_HSERDY)) {
        return 0;
    }
    RCC_PLLCFGR = (RCC_PLLCFGR & PLLCFGR_RESERVED) | RCC_PLLCFGR_PLLSRC |
                  plan->m << RCC_PLLCFGR_PLLM_AT | plan->n << RCC_PLLCFGR_PLLN_AT |
                  (plan->p / 2U - 1) << RCC_PLLCFGR_PLLP_AT | plan->q << RCC_PLLCFGR_PLLQ_AT;
    RCC_CR |= RCC_CR_PLLON;
    return settles(&RCC_CR, RCC_CR_PLLRDY, RCC_CR_PLLRDY);
}

/* The wait states and the dividers must hold before the clock rises. */
static int switch_clock(const struct clock_plan *plan) {
    uint32_t prefetch = board_may_prefetch(DBG_DBGMCU_IDCODE) ? FLASH_ACR_PRFTEN : 0;
    FLASH_ACR =
        prefetch | FLASH_ACR_ICEN | FLASH_ACR_DCEN | plan->wait_states << FLASH_ACR_LATENCY_AT;
    if (!settles(&FLASH_ACR, LATENCY_MASK, plan->wait_states)) {
        return 0;
    }
    set_dividers(ahb_code(plan->ahb) << RCC_CFGR_HPRE_AT |
                 apb_code(plan->apb1) << RCC_CFGR_PPRE1_AT |
                 apb_code(plan->apb2) << RCC_CFGR_PPRE2_AT);
    return select_source(BOARD_SOURCE);
}

static void enable(volatile uint32_t *clocks, uint32_t block) {
    *clocks |= block;
    (void)*clocks; /* ST's errata: a block answers only some cycles after its clock starts. */
}

static void set_field(volatile uint32_t *fields, uint32_t width, uint32_t index, uint32_t value) {
    *fields = (*fields & ~((BIT(width) - 1) << width * index)) | value << width * index;
}

static void connect_pin(uint32_t pin) {
    volatile uint32_t *functions = pin < 8 ? &GPIO_AFRL(BOARD_PORT) : &GPIO_AFRH(BOARD_PORT);
    set_field(functions, 4, pin % 8, BOARD_UART_FUNCTION);
    set_field(&GPIO_PUPDR(BOARD_PORT), 2, pin, PULL_UP); /* An open line idles high. */
    set_field(&GPIO_MODER(BOARD_PORT), 2, pin, MODE_ALTERNATE);
}

static void stop_uart(void) {
    if (BOARD_USART == 1) {
        enable(&RCC_APB2ENR, RCC_APB2ENR_USART1EN);
    } else {
        enable(&RCC_APB1ENR, BOARD_USART == 2 ? RCC_APB1ENR_USART2EN : RCC_APB1ENR_USART3EN);
    }
    if (USART_CR1(BOARD_USART) & USART_CR1_UE) {
        (void)settles(&USART_SR(BOARD_USART), USART_SR_TC, USART_SR_TC);
    }
    USART_CR1(BOARD_USART) = 0;
}

static void start_uart(uint32_t bus_hz) {
    enable(&RCC_AHB1ENR, RCC_AHB1ENR_GPIOAEN << BOARD_PORT);
    connect_pin(BOARD_TX_PIN);
    connect_pin(BOARD_RX_PIN);
    USART_BRR(BOARD_USART) = (bus_hz + BOARD_BAUD / 2) / BOARD_BAUD;
    USART_CR1(BOARD_USART) = USART_CR1_UE | USART_CR1_TE | USART_CR1_RE;
}

#ifdef BOARD_TRIGGER_PIN

/* The upper half of BSRR clears pins, unless the lower half sets them. */
__attribute__((noinline)) void hal_trigger(int high) {
    GPIO_BSRR(BOARD_PORT) = BIT(BOARD_TRIGGER_PIN + 16) | (uint32_t)(high != 0)
                                                              << BOARD_TRIGGER_PIN;
}

static void start_trigger(void) {
    hal_trigger(0);
    set_field(&GPIO_OSPEEDR(BOARD_PORT), 2, BOARD_TRIGGER_PIN, SPEED_HIGH);
    set_field(&GPIO_MODER(BOARD_PORT), 2, BOARD_TRIGGER_PIN, MODE_OUTPUT);
}

#else

static void start_trigger(void) {}

#endif

uint32_t hal_port_setup(enum clock_mode clock) {
    const struct clock_plan *plan = board_clock(clock);
    stop_uart();
    if (!hal_is_emulated() && !(stop_pll() && start_pll(plan) && switch_clock(plan))) {
        (void)stop_pll();
        start_uart(BOARD_INTERNAL_HZ);
        return 0;
    }
    start_uart(plan->hz / (BOARD_USART == 1 ? plan->apb2 : plan->apb1));
    start_trigger();
    enable(&RCC_AHB2ENR, RCC_AHB2ENR_RNGEN);
    DEMCR |= DEMCR_TRCENA;
    DWT_CTRL |= DWT_CTRL_CYCCNTENA;
    return plan->hz;
}

void hal_port_send(uint8_t byte) {
    while (!(USART_SR(BOARD_USART) & USART_SR_TXE)) {
    }
    USART_DR(BOARD_USART) = byte;
}

int hal_receive_byte(void) {
    uint32_t status = 0;
    while (!(status & (USART_SR_RXNE | USART_SR_ORE))) {
        status = USART_SR(BOARD_USART);
    }
    int byte = (int)(USART_DR(BOARD_USART) & 0xFF); /* This read also clears the errors. */
    return status & (USART_SR_ORE | USART_SR_NF | USART_SR_FE) ? -1 : byte;
}

uint32_t hal_port_cycles(void) {
    return DWT_CYCCNT;
}
