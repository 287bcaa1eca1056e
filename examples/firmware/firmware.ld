/* An STM32F2 or STM32F4. */
MEMORY
{
    flash (rx) : ORIGIN = 0x08000000, LENGTH = 512K
    ram (rw) : ORIGIN = 0x20000000, LENGTH = 112K
}
ENTRY(reset)
stack_top = ORIGIN(ram) + LENGTH(ram);

SECTIONS
{
    .text : { KEEP(*(.vectors)) *(.text*) *(.rodata*) } > flash
    .data : { *(.data*) } > flash
    .bss (NOLOAD) : { *(.bss*) *(COMMON) } > ram
    /DISCARD/ : { *(.ARM.exidx*) }
}
