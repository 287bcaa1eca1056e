/* One set's self-test, where unaligned accesses trap if the flags say that they may. */
#include <stdint.h>

int SELF_TEST(void);

int main(void) {
#ifdef SABER_STRICT_ALIGNMENT
#if defined(__thumb__)
    *(volatile uint32_t *)0xe000ed14 |= 1U << 3; /* CCR.UNALIGN_TRP */
    __asm__ volatile("dsb\nisb" ::: "memory");
#endif
#endif
    return SELF_TEST() != 0;
}
