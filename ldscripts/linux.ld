/* A static program without a C library, at the addresses of the other images. */
ENTRY(hal_start)
SECTIONS
{
    .text 0x08000000 : { *(.text*) *(.rodata*) *(.data.rel.ro*) }
    .data 0x20000000 : AT(ALIGN(LOADADDR(.text) + SIZEOF(.text), 64)) { *(.data*) }
    .got : { *(.got*) }
    .bss : { *(.bss*) *(COMMON) }
    /DISCARD/ : { *(.eh_frame*) *(.note.gnu.*) }
}
