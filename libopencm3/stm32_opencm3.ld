/* STM32F407VG and STM32F207ZG, with libopencm3's own layout: static data first, the stack last. */
MEMORY
{
    rom (rx) : ORIGIN = 0x08000000, LENGTH = 1024K
    ram (rwx) : ORIGIN = 0x20000000, LENGTH = 112K
}

INCLUDE cortex-m-generic.ld

/* The MPU forbids 8 KB between the two. A firmware with a heap starts the guard above it. */
hal_guard_floor = ALIGN(end, 2K);
hal_stack_bottom = hal_guard_floor + 8K;

ASSERT(_stack >= hal_stack_bottom + 1K, "static data leaves no room for the stack")
