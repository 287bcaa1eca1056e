/* QEMU's STM32F205 and F405. The first 56 KB of RAM are left to guard.c; QEMU zeroes the rest. */
MEMORY
{
    flash (rx) : ORIGIN = 0x08000000, LENGTH = 1M
    ram (rw) : ORIGIN = 0x2000e000, LENGTH = 72K
}
stack_top = ORIGIN(ram) + LENGTH(ram);

SECTIONS
{
    .text : { KEEP(*(.vectors)) *(.text*) *(.rodata*) *(.data*) } > flash
    .bss (NOLOAD) : { *(.bss*) *(COMMON) } > ram
    /DISCARD/ : { *(.ARM.exidx*) }
}
