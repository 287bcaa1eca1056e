/* Input and output through the debugger or emulator. */
#ifndef SEMIHOSTING_H
#define SEMIHOSTING_H

#include <stddef.h>
#include <stdint.h>

void semihosting_print(const char *text);

/* Reads the first `size` bytes of a file on the host. Returns 0 on success. */
int semihosting_read(const char *path, uint8_t *out, size_t size);

__attribute__((noreturn)) void semihosting_exit(int failed);

#endif
