/* The layout on every chip. Static data lies at the top of RAM and the stack below it, so a stack
 * that overflows leaves RAM and faults, even without an MPU, instead of overwriting data.
 * There is no MEMORY command, because lld would check it before it knows the sizes used below. */
ENTRY(hal_reset)

SECTIONS
{
    .text hal_flash_start :
    {
        KEEP(*(.vectors))
        *(.text .text.*)
        *(.rodata .rodata.*)
        . = ALIGN(8);
    }

    hal_data_image = .;

    .data ((hal_ram_start + hal_ram_size - SIZEOF(.bss) - ALIGNOF(.bss) - SIZEOF(.data))
           & ~(MAX(ALIGNOF(.data), 32) - 1)) : AT(hal_data_image)
    {
        hal_data_start = .;
        *(.data .data.*)
        . = ALIGN(8);
        hal_data_end = .;
    }

    .bss (NOLOAD) : AT(ADDR(.bss))
    {
        *(.bss .bss.* COMMON)
        . = ALIGN(8);
        hal_bss_end = .;
    }

    /DISCARD/ : { *(.ARM.exidx* .ARM.extab* .eh_frame) }
}

hal_stack_top = hal_data_start;
hal_stack_bottom = hal_ram_start;
hal_guard_floor = hal_ram_start - 128K;

ASSERT(hal_data_image + SIZEOF(.data) <= hal_flash_start + hal_flash_size, "flash is too small")
ASSERT(hal_stack_top >= hal_stack_bottom + 1K, "static data leaves no room for the stack")
