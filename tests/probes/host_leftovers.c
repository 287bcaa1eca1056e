/* Makes each call with two different secrets, and counts the bytes of dead stack that differ. With
 * an argument, it calls below the wipe, and so must find some. */
#include <stdio.h>

#include "fo.h"
#include "rig.h"

#define DEPTH 65536

static rig_exchange x;
static uint32_t seed;
static uint8_t seen[DEPTH];
static size_t differing;

static SABER_NOINLINE void paint(void) {
    volatile uint8_t area[DEPTH];
    for (size_t i = 0; i < DEPTH; i++) {
        area[i] = 0xa5;
    }
    (void)area[0];
}

static SABER_NOINLINE void compare(void) {
    uint8_t area[DEPTH];
    __asm__ volatile("" : "=m"(area)); /* whatever is there */
    differing = 0;
    for (size_t i = 0; i < DEPTH; i++) {
        differing += area[i] != seen[i];
        seen[i] = area[i];
    }
}

static SABER_NOINLINE int call(int which) {
    saber_mark mark;
    switch (which) {
    case 0:
        return SABER_NAME(keypair)(x.pk, x.sk, rig_rng, &seed);
    case 1:
        return SABER_NAME(encaps)(x.ct, x.sent, x.pk, rig_rng, &seed);
    case 2:
        return SABER_NAME(decaps)(x.received, x.ct, x.sk);
    default:
        return fo_keypair(x.pk, x.sk, rig_rng, &seed, &mark);
    }
}

int main(int argc, char **argv) {
    static volatile int which, round; /* in no register, which callees would save */
    (void)argv;
    seed = 1;
    for (which = 0; which < (argc > 1 ? 4 : 3); which++) {
        for (round = 0; round < 3; round++) {
            rig_start(&x, &seed);
            paint();
            rig_require(call(which) == SABER_OK, "a call fails");
            compare();
        }
        (void)printf("%zu ", differing);
    }
    return 0;
}
