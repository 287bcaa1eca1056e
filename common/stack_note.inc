/* Tells the linker that this file needs no executable stack. GNU ld wants that of all objects or of
 * none, and of the compilers for bare metal only clang says it of C. */
#if defined(__ELF__) && (defined(__clang__) || defined(__unix__) || !defined(__arm__))
    .pushsection .note.GNU-stack, "", %progbits
    .popsection
#endif

/* The linker marks a program for control-flow protection only if every object has such a note,
 * even one that holds no code. */
#if defined(__ELF__) && !defined(SABER_PROPERTY)
#if defined(__aarch64__) && defined(__ARM_FEATURE_GCS_DEFAULT)
#define SABER_PROPERTY 0xc0000000, 4, 7 /* GNU_PROPERTY_AARCH64_FEATURE_1_AND: BTI, PAC, GCS */
#elif defined(__aarch64__)
#define SABER_PROPERTY 0xc0000000, 4, 3
#elif defined(__CET__)
#define SABER_PROPERTY 0xc0000002, 4, __CET__ & 3 /* GNU_PROPERTY_X86_FEATURE_1_AND: IBT, SHSTK */
#endif
#ifdef SABER_PROPERTY
    .pushsection .note.gnu.property, "a"
    .balign __SIZEOF_POINTER__
    .long 4, 8 + __SIZEOF_POINTER__, 5  /* sizes of the name and the data; NT_GNU_PROPERTY_TYPE_0 */
    .asciz "GNU"
    .long SABER_PROPERTY
    .balign __SIZEOF_POINTER__
    .popsection
#endif
#endif
