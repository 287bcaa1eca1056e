/* pqm4's three tests, ten times each. The calls beyond pqm4's answer with PASS in place of OK,
 * because its runner counts thirty of those. */
#include "exchange.h"
#include "report.h"

#define ROUNDS 10
#define FURTHER_ROUNDS 2

static void encapsulate_to_a_new_key(void) {
    call_plain(CALL_KEYPAIR);
    call_plain(CALL_ENCAPS);
}

static void test_keys(void) {
    calls_make(plain_calls, call_run);
    if (SET_CALL(check_secret_key)(exchange.sk) != STATUS_OK) {
        report_error("check_secret_key", "refuses a good key");
    }
    report_round("OK KEYS");
}

/* Odd rounds decapsulate with another good key, which must give another secret. Even rounds spoil
 * the key, which must give an error and a secret of zeros. */
static void test_invalid_key(unsigned round) {
    encapsulate_to_a_new_key();
    if (round % 2) {
        call_plain(CALL_KEYPAIR);
        call_plain(CALL_DECAPS);
    } else {
        spoil_secret_key(round / 2);
        uint8_t bits = plain_calls.calls[CALL_DECAPS].run() != STATUS_KEY;
        for (size_t i = 0; i < SS_BYTES; i++) {
            bits |= exchange.received[i];
        }
        if (bits != 0) {
            report_error("invalid sk_a", "is not refused");
        }
    }
    if (secrets_agree()) {
        report_error("invalid sk_a", "gives the right secret");
    }
    report_round("OK invalid sk_a");
}

static void test_invalid_ciphertext(void) {
    encapsulate_to_a_new_key();
    flip_a_bit(exchange.ct, CT_BYTES);
    call_plain(CALL_DECAPS);
    if (secrets_agree()) {
        report_error("invalid ciphertext", "gives the right secret");
    }
    report_round("OK invalid ciphertext");
}

/* A further way to decapsulate must agree with the plain one on a damaged ciphertext too. */
static int run_and_reject(const call *next) {
    if (next->is_right) {
        flip_a_bit(exchange.ct, CT_BYTES);
        call_require(&plain_calls.calls[CALL_DECAPS],
                     SET_CALL(decaps)(exchange.sent, exchange.ct, exchange.sk));
    }
    return next->run();
}

static void test_further_calls(void) {
    calls_make(plain_calls, call_run);
    calls_make(further_calls, call_run);
    calls_make(further_calls, run_and_reject);
    for (size_t i = 0; i < further_calls.count; i++) {
        report_words("PASS", further_calls.calls[i].name);
    }
}

int main(void) {
    report_start(CLOCK_FAST, "test");
    coin_source = mask_source = random_source();
    for (unsigned round = 0; round < ROUNDS; round++) {
        test_keys();
    }
    for (unsigned round = 0; round < ROUNDS; round++) {
        test_invalid_key(round);
    }
    for (unsigned round = 0; round < ROUNDS; round++) {
        test_invalid_ciphertext();
    }
    for (unsigned round = 0; round < FURTHER_ROUNDS; round++) {
        test_further_calls();
    }
    report_end();
    return 0;
}
