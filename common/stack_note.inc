/* Tells the linker that this file needs no executable stack. GNU ld wants that of all objects or of
 * none, and of the compilers for bare metal only clang says it of C. */
#if defined(__ELF__) && (defined(__clang__) || defined(__unix__) || !defined(__arm__))
    .pushsection .note.GNU-stack, "", %progbits
    .popsection
#endif

/* The linker marks a program for branch target identification only if every object has this note,
 * even one that holds no code. */
#if defined(__ELF__) && defined(__aarch64__) && defined(__LP64__) && !defined(SABER_HAS_BTI_NOTE)
#define SABER_HAS_BTI_NOTE
    .pushsection .note.gnu.property, "a"
    .p2align 3
    .word 4, 16, 5                  /* sizes of the name and the data; NT_GNU_PROPERTY_TYPE_0 */
    .asciz "GNU"
    .word 0xc0000000, 4, 3, 0       /* GNU_PROPERTY_AARCH64_FEATURE_1_AND: BTI and PAC */
    .popsection
#endif
