/* What the test programs share. They print by semihosting in QEMU, and to stdout on the host. */
#ifndef RIG_H
#define RIG_H

#include <stddef.h>
#include <stdint.h>

void rig_print(const char *text);
void rig_print_hex(const uint8_t *data, size_t size);
__attribute__((noreturn)) void rig_exit(int failed);

/* Ends the program with `what` unless `condition` holds. */
void rig_require(int condition, const char *what);

int rig_equal(const uint8_t *a, const uint8_t *b, size_t size);

/* A seeded xorshift generator of the library's type, for tests alone. `state` is a uint32_t, not
 * zero. */
int rig_rng(void *state, uint8_t *out, size_t size);

/* Folds bytes into a running digest, which is no more than a checksum. */
uint32_t rig_fold(uint32_t digest, const void *data, size_t size);

/* A scheme's tests/firmware/every_call.c defines this. It makes each public call through RIG_CALL,
 * on secrets that follow from `seed`, and returns a rig_fold of the results. An interrupt may enter
 * it again, so its buffers are local; it has 128 KB of stack for them. With RIG_BRIEF defined,
 * it leaves out calls of many millions of cycles. */
uint32_t rig_every_call(uint32_t seed);

typedef enum {
    RIG_PUBLIC, /* handles no secret, and need not wipe */
    RIG_SECRET, /* must leave no secret */
    RIG_STEADY, /* the same, and takes one path whatever the seed */
} rig_kind;

typedef struct {
    const char *family; /* the calls that share a stack bound: a row of the scheme's stack.csv */
    const char *name;
    rig_kind kind;
    void (*function)(void);
} rig_call_site;

#define RIG_ARGUMENTS 10

/* Each argument is a W(pointer) or a W(number). The call must return 0. */
#define W(argument) ((uintptr_t)(argument))
#define RIG_TEXT(name) #name
#define RIG_CALL(family, kind, function, ...)                                                      \
    do {                                                                                           \
        static const rig_call_site SITE = {family, RIG_TEXT(function), kind,                       \
                                           (void (*)(void))(function)};                            \
        const uintptr_t arguments[RIG_ARGUMENTS] = {__VA_ARGS__};                                  \
        rig_require(rig_call(&SITE, arguments) == 0, RIG_TEXT(function) " fails");                 \
    } while (0)

/* Each program has its own way to make the call. */
int rig_call(const rig_call_site *site, const uintptr_t arguments[RIG_ARGUMENTS]);

/* The plain way. */
static inline __attribute__((always_inline)) int
rig_call_directly(const rig_call_site *site, const uintptr_t a[RIG_ARGUMENTS]) {
    typedef int any_call(uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t,
                         uintptr_t, uintptr_t, uintptr_t, uintptr_t);
    return ((any_call *)site->function)(a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9]);
}

/* Prints a line about one call, for scripts/stack/watch.py. */
void rig_report(const rig_call_site *site, const uint32_t *figures, size_t count);

#endif
