/* The start-up code and the longer drivers of stand_in.h. */
#include "stand_in.h"

#define CPACR REGISTER(0xE000ED88)

extern uint32_t data_start[], data_image[], data_end[], end[], _stack[];
int main(void);
void stand_in_reset(void);

static uint32_t apb1_hz = 16000000;

void stand_in_reset(void) {
#ifdef __ARM_FP
    CPACR |= 0xFU << 20;
    __asm__ volatile("dsb\n isb");
#endif
    const uint32_t *from = data_image;
    for (volatile uint32_t *to = data_start; to != end; to++) {
        *to = (uintptr_t)to < (uintptr_t)data_end ? *from++ : 0;
    }
    (void)main();
}

__attribute__((section(".vectors"))) const struct {
    uint32_t *stack;
    void (*reset)(void), (*nmi)(void), (*hard_fault)(void);
} stand_in_vectors = {_stack, stand_in_reset, 0, hard_fault_handler};

void stand_in_wait(const volatile uint32_t *status, uint32_t mask, uint32_t value) {
    while ((*status & mask) != value) {
    }
}

void stand_in_start_pll(const struct rcc_clock_scale *scale) {
    RCC_CFGR = (uint32_t)scale->hpre << RCC_CFGR_HPRE_AT |
               (uint32_t)scale->ppre1 << RCC_CFGR_PPRE1_AT |
               (uint32_t)scale->ppre2 << RCC_CFGR_PPRE2_AT;
    RCC_CR &= ~RCC_CR_PLLON;
    stand_in_wait(&RCC_CR, RCC_CR_PLLRDY, 0);
    RCC_PLLCFGR = RCC_PLLCFGR_PLLSRC | scale->pllm | (uint32_t)scale->plln << RCC_PLLCFGR_PLLN_AT |
                  (scale->pllp / 2U - 1) << RCC_PLLCFGR_PLLP_AT |
                  (uint32_t)scale->pllq << RCC_PLLCFGR_PLLQ_AT;
    RCC_CR |= RCC_CR_PLLON;
    stand_in_wait(&RCC_CR, RCC_CR_PLLRDY, RCC_CR_PLLRDY);
    FLASH_ACR = scale->flash_config;
    stand_in_wait(&FLASH_ACR, 7, scale->flash_config & 7);
    rcc_set_sysclk_source(2);
    stand_in_wait(&RCC_CFGR, 0xC, 8);
    apb1_hz = scale->apb1_frequency;
}

void rcc_periph_clock_enable(uint32_t block) {
    volatile uint32_t *const clocks = &RCC_CR + (block >> 8) / 4;
    *clocks |= BIT(block & 31);
    (void)*clocks;
}

static void set_fields(volatile uint32_t *fields, uint32_t width, uint32_t pins, uint32_t value) {
    for (uint32_t pin = 0; pin < 16; pin++) {
        if (pins & BIT(pin)) {
            volatile uint32_t *const word = &fields[width * pin / 32];
            const uint32_t at = width * pin % 32;
            *word = (*word & ~((BIT(width) - 1) << at)) | value << at;
        }
    }
}

void gpio_set_af(uint32_t port, uint32_t function, uint32_t pins) {
    set_fields(&GPIO_AFRL(port), 4, pins, function);
}

void gpio_mode_setup(uint32_t port, uint32_t mode, uint32_t pull, uint32_t pins) {
    set_fields(&GPIO_PUPDR(port), 2, pins, pull);
    set_fields(&GPIO_MODER(port), 2, pins, mode);
}

void usart_set_baudrate(uint32_t usart, uint32_t baud) {
    USART_BRR(usart) = (apb1_hz + baud / 2) / baud;
}
