/* STM32F407VG with hot code in RAM (docs/use/building.md). That code runs from SRAM1, mapped at address 0;
 * the stack and the static data lie in the core-coupled memory, so they never compete with it. */
hal_flash_start = 0x08000000;
hal_flash_size = 1024K;
hal_ram_start = 0x10000000;
hal_ram_size = 64K;

INCLUDE sections.ld

SECTIONS
{
    /* Not at 0, the null pointer; and not much higher, or lld loads the ELF header before it. */
    .ramfunc 0x10 : AT(hal_data_image + SIZEOF(.data))
    {
        hal_ram_code_start = .;
        *(.ramfunc .ramfunc.*)
        . = ALIGN(4);
        hal_ram_code_end = .;
    }
}

hal_ram_code_image = LOADADDR(.ramfunc);

ASSERT(hal_ram_code_end <= 112K, "SRAM1 is too small for the code in RAM")
ASSERT(hal_ram_code_image + SIZEOF(.ramfunc) <= hal_flash_start + hal_flash_size, "flash is too small")
