/* The stand-in's layout, under the name that libopencm3/stm32_opencm3.ld includes. */
ENTRY(stand_in_reset)

SECTIONS
{
    .text : { KEEP(*(.vectors)) *(.text .text.* .rodata .rodata.*) . = ALIGN(4); } > rom
    .data : { data_start = .; *(.data .data.*) . = ALIGN(4); data_end = .; } > ram AT > rom
    .bss (NOLOAD) : { *(.bss .bss.* COMMON) . = ALIGN(4); end = .; } > ram AT > ram
    /DISCARD/ : { *(.ARM.exidx*) }
}

data_image = LOADADDR(.data);
_stack = ORIGIN(ram) + LENGTH(ram);
