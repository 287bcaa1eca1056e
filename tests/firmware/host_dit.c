/* Makes every call on AArch64, with the bit for data-independent timing clear and then set. Prints
 * the name of each that has it clear as it wipes, or does not put it back. */
#include "rig.h"

enum { AT_HWCAP = 16 };

static uint64_t before, during;

static uint64_t dit(void) {
    uint64_t value;
    __asm__ volatile("mrs %0, s3_3_c4_c2_5" : "=r"(value));
    return value;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's name */
void __wrap_saber_wipe_registers(void);
void __wrap_saber_wipe_registers(void) {
    during = dit();
}

/* QEMU 7 has the bit, and does not tell a process so. */
unsigned long __wrap_getauxval(unsigned long type);
unsigned long __wrap_getauxval(unsigned long type) {
    return type == AT_HWCAP ? 1UL << 24 : 0;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

int rig_call(const rig_call_site *site, const uintptr_t arguments[RIG_ARGUMENTS]) {
    during = site->kind == RIG_PUBLIC;
    __asm__ volatile("msr s3_3_c4_c2_5, %0" : : "r"(before));
    int status = rig_call_directly(site, arguments);
    if (!during || dit() != before) {
        rig_print(site->name);
        rig_print("\n");
    }
    return status;
}

int main(void) {
    (void)rig_every_call(1);
    before = 1U << 24;
    (void)rig_every_call(1);
    return 0;
}
