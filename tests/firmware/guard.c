/* Runs every public call on exactly STACK_BYTES of stack, above 32 KB that the MPU forbids. */
#include "rig.h"

#define MPU_CTRL (*(volatile uint32_t *)0xe000ed94)
#define MPU_RBAR (*(volatile uint32_t *)0xe000ed9c)
#define MPU_RASR (*(volatile uint32_t *)0xe000eda0)
#define GUARD 0x20000000U
#define GUARD_LOG2 15U
#define STACK_TOP (GUARD + (1U << GUARD_LOG2) + STACK_BYTES)

int call_on_stack(void (*function)(void), const uintptr_t arguments[6], uintptr_t top);

#define W(pointer) ((uintptr_t)(pointer))
#define CALL(name, ...)                                                                            \
    do {                                                                                           \
        const uintptr_t arguments[6] = {__VA_ARGS__};                                              \
        int status = call_on_stack((void (*)(void))SABER_NAME(name), arguments, STACK_TOP);        \
        rig_require(status == SABER_OK, #name " fails");                                           \
    } while (0)

static rig_exchange x;
static union {
    SABER_NAME(expanded_public) public_key;
    SABER_NAME(expanded_secret) secret_key;
#ifdef SABER_MASKED
    SABER_NAME(masked_key) masked_key;
#endif
} key;

static void agree(void) {
    rig_require(rig_equal(x.sent, x.received, sizeof x.sent), "the secrets differ");
    x.received[0] ^= 1;
}

int main(void) {
    static const uint8_t COINS[SABER_KEYPAIRCOINBYTES] = {1};
    uint32_t seed = 1;

    MPU_RBAR = GUARD | 1U << 4;           /* region 0 */
    MPU_RASR = (GUARD_LOG2 - 1) << 1 | 1; /* no access */
    MPU_CTRL = 5;                         /* on, over the default map */
    __asm__ volatile("dsb\nisb" ::: "memory");

#if MASKED_CALLS
    static SABER_NAME(masked_cache) cache;
    rig_start(&x, &seed);
    (void)COINS;
    CALL(masked_import, W(&key), W(x.sk), W(rig_rng), W(&seed));
    CALL(check_masked_key, W(&key), W(rig_rng), W(&seed));
    CALL(masked_expand, W(&cache), W(&key));
    CALL(masked_decaps_expanded, W(x.received), W(x.ct), W(&key), W(&cache), W(rig_rng), W(&seed));
    agree();
    CALL(masked_decaps, W(x.received), W(x.ct), W(&key), W(rig_rng), W(&seed));
#else
    CALL(keypair_derand, W(x.pk), W(x.sk), W(COINS));
    CALL(encaps_derand, W(x.ct), W(x.sent), W(x.pk), W(COINS));
    CALL(keypair, W(x.pk), W(x.sk), W(rig_rng), W(&seed));
    CALL(check_secret_key, W(x.sk));
    CALL(encaps, W(x.ct), W(x.sent), W(x.pk), W(rig_rng), W(&seed));
    CALL(decaps, W(x.received), W(x.ct), W(x.sk));
    agree();
    CALL(expand_public, W(&key), W(x.pk));
    CALL(encaps_expanded, W(x.ct), W(x.sent), W(&key), W(rig_rng), W(&seed));
    CALL(expand_secret, W(&key), W(x.sk));
    CALL(decaps_expanded, W(x.received), W(x.ct), W(&key));
#endif
    agree();
    rig_print("ok");
    return 0;
}
