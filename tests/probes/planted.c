/* Faults for the checks to catch. The linker puts each in front of saber_copy_if, with --wrap. */
#include "bytes.h"

void __real_saber_copy_if(uint8_t *out, const uint8_t *in, size_t size, uint32_t condition);
void __wrap_saber_copy_if(uint8_t *out, const uint8_t *in, size_t size, uint32_t condition);

void __wrap_saber_copy_if(uint8_t *out, const uint8_t *in, size_t size, uint32_t condition) {
#if defined(PLANT_BRANCH)
    if (!condition) {
        return;
    }
#elif defined(PLANT_ADDRESS)
    (void)((const volatile uint8_t *)in)[in[0] & (size - 1)];
#elif defined(PLANT_LONG_MULTIPLY)
    volatile uint64_t product = (uint64_t)load32(in) * load32(out);
    (void)product;
#elif defined(PLANT_DIVISION)
    volatile uint32_t quotient = load32(in) / (uint32_t)size;
    (void)quotient;
#elif defined(PLANT_LEFTOVER)
    volatile uint8_t deeper_than_the_wipe[32768];
    deeper_than_the_wipe[0] = in[0];
    (void)deeper_than_the_wipe[0];
#endif
    __real_saber_copy_if(out, in, size, condition);
}
