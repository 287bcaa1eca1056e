/* Library code alone, for calling single functions on the cycle model. */
SECTIONS
{
    /* Code in RAM. At a low address it stands for an STM32's SRAM1, mapped at 0. */
    .ramfunc 0x1000 : { *(.ramfunc*) }
    .text 0x08000000 : { *(.text*) *(.rodata*) *(.data.rel.ro*) }
    .got : { *(.got*) }
    .data 0x20000000 : { *(.data*) *(.bss*) *(COMMON) }
    /DISCARD/ : { *(.ARM.exidx*) *(.eh_frame*) *(.note.gnu.property) }
}
