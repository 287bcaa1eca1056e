/* Tells the linker that this file needs no executable stack. GNU ld wants that of all objects or of
 * none, and of the compilers for bare metal only clang says it of C. */
#if defined(__ELF__) && (defined(__clang__) || defined(__unix__) || !defined(__arm__))
    .pushsection .note.GNU-stack, "", %progbits
    .popsection
#endif
