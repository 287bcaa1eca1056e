/* An image to walk. The library and all constants come first, in an order that does not depend on
 * the probe, so that images of the same routines agree on them byte for byte. */
SECTIONS
{
    .library 0x08000000 :
    {
        *.a:*(SORT(.text*))
        *.a:*(SORT(.rodata*))
        *(.library*)
        *(.rodata*) *(.data.rel.ro*)
    }
    .got : { *(.got*) }
    .probe 0x08100000 : { *(.text*) }
    /DISCARD/ : { *(.ARM.exidx*) *(.eh_frame*) *(.note.gnu.property) }
}
