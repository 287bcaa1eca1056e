#include "exchange.h"

exchange_buffers exchange __attribute__((aligned(8)));

static int keypair(void) {
    return SET_CALL(keypair)(exchange.pk, exchange.sk, coin_source, NULL);
}

static int encaps(void) {
    return SET_CALL(encaps)(exchange.ct, exchange.sent, exchange.pk, coin_source, NULL);
}

static int decaps(void) {
    return SET_CALL(decaps)(exchange.received, exchange.ct, exchange.sk);
}

bool secrets_agree(void) {
    uint8_t difference = 0;
    for (size_t i = 0; i < SS_BYTES; i++) {
        difference |= exchange.sent[i] ^ exchange.received[i];
        exchange.received[i] = 0;
    }
    return difference == 0;
}

static const call calls[] = {
    [CALL_KEYPAIR] = {.name = "keypair", .run = keypair},
    [CALL_ENCAPS] = {.name = "encaps", .run = encaps},
    [CALL_DECAPS] = {.name = "decaps", .run = decaps, .is_right = secrets_agree},
};

const call_list plain_calls = CALL_LIST(calls);

void plain_calls_prepare(unsigned iteration) {
    (void)iteration;
}
