/* Repeats one exchange while SysTick fires at seeded instants, until COUNT of those interrupts have
 * each run a whole exchange of their own. Those in between overwrite the stack below them. */
#include "rig.h"

#define SYST_CSR (*(volatile uint32_t *)0xe000e010)
#define SYST_RVR (*(volatile uint32_t *)0xe000e014)
#define SYST_CVR (*(volatile uint32_t *)0xe000e018)
#define ICSR (*(volatile uint32_t *)0xe000ed04)
#define SYST_RUN_AND_INTERRUPT 7U
#define ICSR_CLEAR_SYSTICK (1U << 25)
#define TICKS_TO_A_NESTED_CALL 97

static rig_exchange wanted[2], got[2]; /* of the thread, and of the handler */
static uint32_t instants, ticks;
static volatile uint32_t nested;

static void run(rig_exchange *exchange, uint32_t seed) {
    rig_start(exchange, &seed);
    rig_finish(exchange);
}

static void repeat(size_t who) {
    uint8_t *bytes = (uint8_t *)&got[who];
    for (size_t i = 0; i < sizeof got[who]; i++) {
        bytes[i] = 0;
    }
    run(&got[who], who + 1);
    rig_require(rig_equal(bytes, (const uint8_t *)&wanted[who], sizeof got[who]),
                who ? "the handler's result differs" : "the interrupted result differs");
}

static void arm(void) {
    uint8_t delay;
    (void)rig_rng(&instants, &delay, 1);
    SYST_RVR = 64U + delay;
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
    if (++ticks % TICKS_TO_A_NESTED_CALL == 0) {
        repeat(1);
        nested++;
    }
    if (nested < COUNT) {
        arm();
    }
}

int main(void) {
    run(&wanted[0], 1);
    run(&wanted[1], 2);
    instants = SABER_RANK;
    arm();
    do {
        repeat(0);
    } while (nested < COUNT);
    const uint8_t count[] = {(uint8_t)(ticks >> 16), (uint8_t)(ticks >> 8), (uint8_t)ticks};
    rig_print_hex(count, sizeof count);
    return 0;
}
