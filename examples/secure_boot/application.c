/* What the bootloader starts. Its data makes it larger than the chip's RAM. */
#include "semihosting.h"

static const char data[256 * 1024] = "application: running\n";

int main(void) {
    semihosting_print(data);
    return 0;
}
