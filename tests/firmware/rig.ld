/* QEMU's MPS2 and MPS3 boards: 512 KB at each of rig_code and rig_ram, which the command line
 * defines. QEMU loads .data in place, and the rest of RAM starts as zero. */
SECTIONS
{
    . = rig_code;
    .text :
    {
        KEEP(*(.vectors))
        library_start = .;
        *(.text.call_on_stack) *.a:*(.text*)
        library_end = .;
        *(.text*) *(.rodata*)
    }
    . = rig_ram;
    .data : { *(.data*) }
    .bss (NOLOAD) : { *(.bss*) *(COMMON) }
    /DISCARD/ : { *(.ARM.exidx*) }
}
stack_top = rig_ram + 512K;
