/* Puts the hot code where an STM32F407 fetches it without waiting: in SRAM1, mapped at address 0.
 * ldscripts/stm32_ram_code.ld is the layout, and the start-up code calls this before main. */
#include "hal_armv7m.h"
#include "hal_port.h"
#include "hal_stm32_registers.h"

#define SRAM1 0x20000000U

enum { MAP_SRAM1_AT_0 = 3 };

/* The linker script's. The first two are addresses at which the code runs. */
extern const uint32_t hal_ram_code_start[], hal_ram_code_end[], hal_ram_code_image[];
extern const uint32_t hal_flash_start[];

void hal_map_ram_code(void) {
    const uint32_t *image = hal_ram_code_image;
    for (uintptr_t at = (uintptr_t)hal_ram_code_start; at < (uintptr_t)hal_ram_code_end; at += 4) {
        REGISTER(SRAM1 + at) = *image++;
    }
    VTOR = (uintptr_t)hal_flash_start; /* The vectors are about to vanish from address 0. */
    RCC_APB2ENR |= RCC_APB2ENR_SYSCFGEN;
    (void)RCC_APB2ENR; /* ST's errata: a block answers only some cycles after its clock starts. */
    SYSCFG_MEMRM = MAP_SRAM1_AT_0;
    __asm__ volatile("dsb\n\tisb" ::: "memory");
}
