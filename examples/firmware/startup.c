/* The least start-up code that runs main. The example has no initialised data to copy. */
#include "semihosting.h"

#define CPACR (*(volatile uint32_t *)0xe000ed88)
#define CPACR_FPU_ON (0xfU << 20)

extern uint8_t stack_top[];
int main(void);
void reset(void);

/* Called through a volatile pointer, so that no FPU instruction of main moves in front of CPACR. */
static int (*const volatile application)(void) = main;

void reset(void) {
#ifdef __ARM_FP
    CPACR |= CPACR_FPU_ON; /* the M4 variants keep values in FPU registers */
    __asm__ volatile("dsb\nisb" ::: "memory");
#endif
    semihosting_exit(application());
}

static void fault(void) {
    semihosting_print("fault\n");
    semihosting_exit(1);
}

__attribute__((section(".vectors"), used)) static const struct {
    void *stack;
    void (*handlers[3])(void);
} VECTORS = {stack_top, {reset, fault, fault}};
