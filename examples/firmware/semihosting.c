#include "semihosting.h"

enum { SYS_OPEN = 0x01, SYS_CLOSE = 0x02, SYS_WRITE0 = 0x04, SYS_READ = 0x06, SYS_EXIT = 0x18 };
enum { MODE_READ_BINARY = 1, APPLICATION_EXIT = 0x20026, RUN_TIME_ERROR = 0x20023 };

static intptr_t request(uintptr_t operation, uintptr_t argument) {
    register uintptr_t r0 __asm__("r0") = operation;
    register uintptr_t r1 __asm__("r1") = argument;
    __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
    return (intptr_t)r0;
}

void semihosting_print(const char *text) {
    (void)request(SYS_WRITE0, (uintptr_t)text);
}

int semihosting_read(const char *path, uint8_t *out, size_t size) {
    uintptr_t opening[3] = {(uintptr_t)path, MODE_READ_BINARY, 0};
    while (path[opening[2]]) {
        opening[2]++;
    }
    intptr_t file = request(SYS_OPEN, (uintptr_t)opening);
    if (file < 0) {
        return -1;
    }
    uintptr_t reading[3] = {(uintptr_t)file, (uintptr_t)out, size};
    intptr_t unread = request(SYS_READ, (uintptr_t)reading);
    (void)request(SYS_CLOSE, (uintptr_t)&file);
    return unread ? -1 : 0;
}

void semihosting_exit(int failed) {
    for (;;) {
        (void)request(SYS_EXIT, failed ? RUN_TIME_ERROR : APPLICATION_EXIT);
    }
}
