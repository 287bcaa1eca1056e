/* Makes every call while SysTick fires at seeded instants, and overwrites the stack below it. COUNT
 * of those interrupts, spread over the whole run, make every call themselves. */
#include "rig.h"

#define SYST_CSR (*(volatile uint32_t *)0xe000e010)
#define SYST_RVR (*(volatile uint32_t *)0xe000e014)
#define SYST_CVR (*(volatile uint32_t *)0xe000e018)
#define ICSR (*(volatile uint32_t *)0xe000ed04)
#define SYST_RUN_AND_INTERRUPT 7U
#define ICSR_CLEAR_SYSTICK (1U << 25)

static uint32_t wanted[2]; /* of the thread, and of the handler */
static uint32_t instants = 1;
static volatile uint32_t ticks, ticks_to_nest, nested;

int rig_call(const rig_call_site *site, const uintptr_t arguments[RIG_ARGUMENTS]) {
    return rig_call_directly(site, arguments);
}

static void arm(void) {
    uint8_t delay;
    (void)rig_rng(&instants, &delay, 1);
    SYST_RVR = 512U + 31U * delay;
    SYST_CVR = 0;
    SYST_CSR = SYST_RUN_AND_INTERRUPT;
}

void on_tick(void);
void on_tick(void) {
    SYST_CSR = 0;
    ICSR = ICSR_CLEAR_SYSTICK;
    volatile uint32_t litter[32];
    for (size_t i = 0; i < 32; i++) {
        litter[i] = instants;
    }
    (void)litter[0];
    ticks++;
    if (ticks_to_nest && ticks % ticks_to_nest == 0 && nested < COUNT) {
        rig_require(rig_every_call(2) == wanted[1], "the handler's result differs");
        nested++;
    }
    arm();
}

static void run_interrupted(void) {
    ticks = 0;
    arm();
    uint32_t result = rig_every_call(1);
    SYST_CSR = 0;
    rig_require(result == wanted[0], "the interrupted result differs");
}

int main(void) {
    wanted[0] = rig_every_call(1);
    wanted[1] = rig_every_call(2);
    rig_require(wanted[0] != wanted[1], "the seed changes no result");
    run_interrupted();
    ticks_to_nest = ticks / (COUNT + 1);
    while (ticks_to_nest && nested < COUNT) {
        run_interrupted();
    }
    const uint8_t count = (uint8_t)nested;
    rig_print_hex(&count, 1);
    return 0;
}
