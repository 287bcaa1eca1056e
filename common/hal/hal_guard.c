/* Forbids the memory below the stack's limit. The guard is wide, because a function with a large
 * frame would step over a narrow one. */
#include "hal_armv7m.h"
#include "hal_port.h"

uintptr_t hal_stack_limit = (uintptr_t)hal_stack_bottom;

#if __ARM_ARCH >= 7

enum { GRANULE = 32, REGIONS = 5 };

/* Forbids those eighths of an aligned block that lie between the floor and `top`. */
static void forbid(uint32_t region, uintptr_t base, uint32_t log_size, uintptr_t top) {
    uint32_t eighth = BIT(log_size - 3);
    uint32_t allowed = 0;
    for (uint32_t i = 0; i < 8; i++) {
        uintptr_t start = base + i * eighth;
        allowed |= (uint32_t)(start < (uintptr_t)hal_guard_floor || start >= top) << i;
    }
    MPU_RBAR = base | MPU_RBAR_VALID | region;
    MPU_RASR = MPU_RASR_XN | allowed << MPU_RASR_SRD_AT | (log_size - 1) << MPU_RASR_SIZE_AT |
               MPU_RASR_ENABLE;
}

void hal_guard_below(size_t bytes, uintptr_t sp) {
    uintptr_t top = (uintptr_t)hal_stack_bottom;
    if (bytes < sp - top) {
        top = (sp - bytes) & ~(uintptr_t)(GRANULE - 1);
    }
    hal_stack_limit = top;
    __asm__ volatile("dmb" ::: "memory");
    MPU_CTRL = 0;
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

#else

void hal_guard_below(size_t bytes, uintptr_t sp) {
    (void)bytes;
    (void)sp;
}

#endif
