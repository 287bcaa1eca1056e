/* A signed image, as bootloader.c reads it: a header of 4 KB with the application's size and its
 * signature, and then the application. */
#define HEADER_BYTES 4096
#define MOST_IMAGE_BYTES (384 * 1024 - HEADER_BYTES)

    .section .rodata
    .word end - image
    .incbin SIGNATURE
    .org HEADER_BYTES, 0xff
image:
    .incbin BINARY
end:

    .if end - image < 8 || end - image > MOST_IMAGE_BYTES
    .error "the application must hold a vector table, and have at most 380 KB"
    .endif
