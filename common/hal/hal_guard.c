/* Makes a fault of every access below the stack's limit. */
#include "hal_armv7m.h"
#include "hal_port.h"

enum { GRANULE = 32 };

uintptr_t hal_stack_limit = (uintptr_t)hal_stack_bottom;

#if __ARM_ARCH >= 7 && !defined(__ARM_ARCH_8M_BASE__)

#if __ARM_ARCH >= 8

/* The core itself compares the stack pointer with a limit. */
static void forbid_below(uintptr_t top) {
    __asm__ volatile("msr msplim, %0" : : "r"(top) : "memory");
}

void hal_lift_guard(void) {
    forbid_below(0);
}

#else

enum { REGIONS = 5 };

/* In the megabyte below its SRAM an STM32 keeps its boot loader, unique ID, calibration data and
 * option bytes. They stay readable: a stack that overflows writes first. */
static uint32_t access_to(uintptr_t base) {
    return base >> 20 == 0x1FF ? MPU_RASR_READ_ONLY | MPU_RASR_CACHEABLE : MPU_RASR_XN;
}

/* Forbids those eighths of an aligned block that lie between the floor and `top`. */
static void forbid(uint32_t region, uintptr_t base, uint32_t log_size, uintptr_t top) {
    uint32_t eighth = BIT(log_size - 3);
    uint32_t allowed = 0;
    for (uint32_t i = 0; i < 8; i++) {
        uintptr_t start = base + i * eighth;
        allowed |= (uint32_t)(start < (uintptr_t)hal_guard_floor || start >= top) << i;
    }
    MPU_RBAR = base | MPU_RBAR_VALID | region;
    MPU_RASR = access_to(base) | allowed << MPU_RASR_SRD_AT | (log_size - 1) << MPU_RASR_SIZE_AT |
               MPU_RASR_ENABLE;
}

void hal_lift_guard(void) {
    __asm__ volatile("dmb" ::: "memory");
    MPU_CTRL = 0;
}

/* The guard is wide, because a function with a large frame would step over a narrow one. */
static void forbid_below(uintptr_t top) {
    hal_lift_guard();
    /* Blocks of 256 bytes to 1 MB, each forbidden up to where the one before begins. */
    for (uint32_t region = 0; region < REGIONS; region++) {
        uint32_t log_size = 8 + 3 * region;
        uintptr_t base = (top - 1) & ~(uintptr_t)(BIT(log_size) - 1);
        forbid(region, base, log_size, top);
        top = base;
    }
    MPU_CTRL = MPU_CTRL_PRIVDEFENA | MPU_CTRL_ENABLE;
    __asm__ volatile("dsb\n\tisb" ::: "memory");
}

#endif

void hal_guard_below(size_t bytes, uintptr_t sp) {
    uintptr_t top = (uintptr_t)hal_stack_bottom;
    if (bytes < sp - top) {
        top = (sp - bytes) & ~(uintptr_t)(GRANULE - 1);
    }
    hal_stack_limit = top;
    forbid_below(top);
}

#else

void hal_guard_below(size_t bytes, uintptr_t sp) {
    (void)bytes;
    (void)sp;
}

void hal_lift_guard(void) {}

#endif
