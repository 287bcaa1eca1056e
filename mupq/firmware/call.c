/* Makes the calls of SCHEME_CALLS, and hashes, on inputs that the host chooses. It writes them into
 * an arena, and then names a call, its arguments and its outputs (mupq/kat/remote.py). */
#include <string.h>

#include "hash_chain.h"
#include "random.h"
#include "report.h"
#include "set.h"

#ifdef HARNESS_SMALL_RAM
#define ARENA_BYTES 6144
#else
#define ARENA_BYTES 20480
#endif
#define MOST_ARGUMENTS 10

enum { WRITE = 'W', CALL = 'C', QUIT = 'Q' };
enum { NUMBER, ARENA_OFFSET, HOST_GENERATOR };

typedef void any_function(void);

/* Pointers and integers travel alike, and a callee never looks at surplus arguments. */
typedef int widest_call(uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t,
                        uintptr_t, uintptr_t, uintptr_t);

#define SERVE(name) (any_function *)SET_CALL(name),
#define SERVE_HASH(name) (any_function *)saber_##name, (any_function *)saber_##name##_start

/* In the order of HASH_CALLS in remote.py, and then the scheme's. */
static any_function *const served[] = {SERVE_HASH(sha3_224),
                                       SERVE_HASH(sha3_256),
                                       SERVE_HASH(sha3_384),
                                       SERVE_HASH(sha3_512),
                                       SERVE_HASH(shake128),
                                       SERVE_HASH(shake256),
                                       (any_function *)saber_hash_absorb,
                                       (any_function *)saber_hash_squeeze,
                                       (any_function *)saber_hash_finish,
                                       (any_function *)hash_chain,
                                       HARNESS_CALLS};

static uint8_t arena[ARENA_BYTES] __attribute__((aligned(8)));

typedef struct {
    uint32_t offset, size;
} stretch;

static uint8_t *start_of(stretch part) {
    if (part.offset > ARENA_BYTES || part.size > ARENA_BYTES - part.offset) {
        report_error("UART", "brings a stretch beyond the arena");
    }
    return arena + part.offset;
}

static void take_input(void) {
    stretch input;
    report_ask_bytes("?stretch", (uint8_t *)&input, sizeof input);
    report_ask_bytes("?data", start_of(input), input.size);
}

static void make_call(void) {
    struct {
        stretch outputs;
        uint32_t values[MOST_ARGUMENTS];
        uint8_t meanings[MOST_ARGUMENTS];
        uint16_t index;
    } order;
    report_ask_bytes("?call", (uint8_t *)&order, sizeof order);
    /* A damaged order must not run, so the host gets to see the checksum first. */
    report_checksum();
    if (report_ask("?go") != CALL || order.index >= sizeof served / sizeof served[0]) {
        report_error("UART", "brings an unknown call");
    }
    uintptr_t a[MOST_ARGUMENTS];
    for (size_t i = 0; i < MOST_ARGUMENTS; i++) {
        a[i] = order.meanings[i] == HOST_GENERATOR ? (uintptr_t)random_from_host
               : order.meanings[i] == ARENA_OFFSET ? (uintptr_t)arena + order.values[i]
                                                   : order.values[i];
    }
    /* So that a call which writes nothing cannot pass on what an earlier one left. */
    memset(start_of(order.outputs), 0xA5, order.outputs.size);
    widest_call *function = (widest_call *)served[order.index];
    int status = function(a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9]);
    report_value("call", "status:", (uint32_t)status);
    report_block("outputs", start_of(order.outputs), order.outputs.size);
    report_checksum();
}

int main(void) {
    report_start(CLOCK_FAST, "call");
    report_value("arena", "address:", (uintptr_t)arena);
    report_value("arena", "bytes:", ARENA_BYTES);
    for (uint8_t order; (order = report_ask("?next")) != QUIT;) {
        if (order == WRITE) {
            take_input();
        } else if (order == CALL) {
            make_call();
        } else {
            report_error("UART", "brings an unknown order");
        }
    }
    report_end();
    return 0;
}
