/* pqm4's two tests, fifteen times each. Its runner counts thirty lines with OK, so further checks
 * answer with PASS. */
#include "report.h"
#include "signing.h"

#define ROUNDS 15

static uint8_t message[32];

static void sign_a_random_message(void) {
    if (coin_source(NULL, message, sizeof message) != 0) {
        report_error("generator", "fails");
    }
    call_plain(CALL_SIGN);
}

static void require_refusal(const char *what) {
    if (plain_calls.calls[CALL_VERIFY].run() == STATUS_OK) {
        report_error(what, "is accepted");
    }
}

static void test_damage(const char *what, uint8_t *bytes, size_t size) {
    sign_a_random_message();
    flip_a_bit(bytes, size);
    require_refusal(what);
    report_words("PASS", what);
}

int main(void) {
    report_start(CLOCK_FAST, "test");
    coin_source = mask_source = random_source();
    signing.message = message;
    signing.message_size = sizeof message;
    call_plain(CALL_KEYPAIR);
    for (unsigned round = 0; round < ROUNDS; round++) {
        sign_a_random_message();
        call_plain(CALL_VERIFY);
        report_round("OK signature");
        call_plain(CALL_KEYPAIR);
        require_refusal("wrong public key");
        report_round("OK wrong public key");
    }
    test_damage("damaged message", message, sizeof message);
    test_damage("damaged signature", signing.signature, SIGNATURE_BYTES);
    calls_make(further_calls, call_run);
    for (size_t i = 0; i < further_calls.count; i++) {
        report_words("PASS", further_calls.calls[i].name);
    }
    report_end();
    return 0;
}
