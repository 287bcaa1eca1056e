#include "signing.h"

signing_buffers signing __attribute__((aligned(8)));

/* A benchmark's coins. The hedged calls would take them for those of a stuck generator. */
static const uint8_t zeros[32] = {0};
static bool deterministic;

static int keypair(void) {
    return deterministic ? SET_CALL(keypair_derand)(signing.pk, signing.sk, zeros)
                         : SET_CALL(keypair)(signing.pk, signing.sk, coin_source, NULL);
}

static int sign(void) {
    if (deterministic) {
        return SET_CALL(sign_derand)(signing.signature, signing.message, signing.message_size, NULL,
                                     0, signing.sk, zeros);
    }
    return SET_CALL(sign)(signing.signature, signing.message, signing.message_size, NULL, 0,
                          signing.sk, coin_source, NULL);
}

static int verify(void) {
    return SET_CALL(verify)(signing.signature, SIGNATURE_BYTES, signing.message,
                            signing.message_size, NULL, 0, signing.pk);
}

static const call calls[] = {
    [CALL_KEYPAIR] = {.name = "keypair", .run = keypair},
    [CALL_SIGN] = {.name = "sign", .run = sign},
    [CALL_VERIFY] = {.name = "verify", .run = verify},
};

const call_list plain_calls = CALL_LIST(calls);

/* Signing repeats until its result is safe to publish, so its time depends on key, message and
 * coins. A benchmark fixes all three: only then can two means be compared. */
void plain_calls_prepare(unsigned iteration) {
    static uint8_t message[MESSAGE_BYTES];
    benchmark_message(message, iteration);
    signing.message = message;
    signing.message_size = sizeof message;
    deterministic = true;
}
