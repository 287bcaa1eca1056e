/* pqm4's three tests, ten times each. The calls beyond pqm4's answer with PASS in place of OK,
 * because its runner counts thirty of those. */
#include "calls.h"
#include "random.h"
#include "report.h"

#define ROUNDS 10
#define FURTHER_ROUNDS 2

static void make(size_t index) {
    call_require(&calls[index], calls[index].run());
}

static void pass(const char *line) {
    report_line(line);
    report_line("+");
}

/* Flips one random bit among the first `size` bytes. */
static void damage(uint8_t *bytes, size_t size) {
    uint8_t choice[3];
    if (exchange.rng(NULL, choice, sizeof choice) != 0) {
        report_error("generator", "fails");
    }
    bytes[(size_t)(choice[0] << 8 | choice[1]) % size] ^= (uint8_t)(1 << (choice[2] & 7));
}

static void test_keys(void) {
    calls_make(0, PLAIN_CALLS, call_run);
    if (KEM(check_secret_key)(exchange.sk) != SABER_OK) {
        report_error("check_secret_key", "refuses a good key");
    }
    pass("OK KEYS");
}

/* Odd rounds decapsulate with another good key, which must give another secret. Even rounds put a
 * coefficient out of range, which must give an error and a secret of zeros. */
static void test_invalid_key(unsigned round) {
    calls_make(0, CALL_DECAPS, call_run);
    if (round % 2) {
        make(CALL_KEYPAIR);
        make(CALL_DECAPS);
    } else {
        exchange.sk[13 * round] ^= 0x40;
        uint8_t bits = calls[CALL_DECAPS].run() != SABER_ERR_KEY;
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
    pass("OK invalid sk_a");
}

static void test_invalid_ciphertext(void) {
    calls_make(0, CALL_DECAPS, call_run);
    damage(exchange.ct, CT_BYTES);
    make(CALL_DECAPS);
    if (secrets_agree()) {
        report_error("invalid ciphertext", "gives the right secret");
    }
    pass("OK invalid ciphertext");
}

/* A further way to decapsulate must agree with the plain one on a damaged ciphertext too. */
static int run_and_reject(const call *next) {
    if (next->decapsulates) {
        damage(exchange.ct, CT_BYTES);
        call_require(&calls[CALL_DECAPS], KEM(decaps)(exchange.sent, exchange.ct, exchange.sk));
    }
    return next->run();
}

static void test_further_calls(void) {
    calls_make(0, call_count, call_run);
    calls_make(PLAIN_CALLS, call_count, run_and_reject);
    for (size_t i = PLAIN_CALLS; i < call_count; i++) {
        report_words("PASS", calls[i].name);
    }
}

int main(void) {
    report_start(CLOCK_FAST, "test");
    exchange.rng = exchange.masks = random_source();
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
