/* stack.c for a host: makes every call with two seeds, and reports what it left in the dead stack
 * and the scratch registers. Built at -O0, this file keeps nothing in registers that callees save.
 */
#include "rig.h"

#define PAINT 0xa5

static uint8_t registers[1024];
static uint32_t figures[6];

__attribute__((noinline)) static void paint(void) {
    volatile uint8_t area[ROOM_BYTES];
    for (size_t i = 0; i < ROOM_BYTES; i++) {
        area[i] = PAINT;
    }
    (void)area[0];
}

__attribute__((noinline)) static void look(void) {
    uint8_t area[ROOM_BYTES];
    static size_t untouched;

    __asm__ volatile("" : "=m"(area)); /* whatever is there */
    for (untouched = 64; area[untouched] == PAINT; untouched++) {
    }
    figures[0] = (uint32_t)(ROOM_BYTES - untouched);
    figures[3] = rig_fold(0, area + untouched, ROOM_BYTES - untouched);
}

int rig_call(const rig_call_site *site, const uintptr_t arguments[RIG_ARGUMENTS]) {
    paint();
    int status = rig_call_directly(site, arguments);
#if defined(__x86_64__)
    __asm__ volatile(".set at, 0\n"
                     ".irp r, rcx,rdx,rsi,rdi,r8,r9,r10,r11\n"
                     "mov %%\\r, at(%0)\n.set at, at + 8\n.endr\n"
                     ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15\n"
                     "movups %%xmm\\n, at(%0)\n.set at, at + 16\n.endr"
                     :
                     : "a"(registers)
                     : "memory");
#elif defined(__aarch64__)
    __asm__ volatile(".irp n, 1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18\n"
                     "str x\\n, [%0, #8 * \\n]\n.endr\n"
                     ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,"
                     "26,27,28,29,30,31\n"
                     "str q\\n, [%0, #256 + 16 * \\n]\n.endr"
                     :
                     : "r"(registers)
                     : "memory");
#endif
    look();
    figures[5] = rig_fold(0, registers, sizeof registers);
    rig_report(site, figures, sizeof figures / sizeof figures[0]);
    return status;
}

int main(void) {
    (void)rig_every_call(1);
    (void)rig_every_call(2);
    return 0;
}
