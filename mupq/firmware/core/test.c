/* Ten random moduli, for each of which three ways to cube a number must agree, and bad input must
 * be refused. Then the known answer, and the scheme's further calls. */
#include <string.h>

#include "numbers.h"
#include "report.h"

#define ROUNDS 10

static uint8_t other[NUMBER_BYTES];

static void require(bool holds, const char *what) {
    if (!holds) {
        report_error(what, "is wrong");
    }
}

static void draw(uint8_t *number) {
    if (coin_source(NULL, number, NUMBER_BYTES) != 0) {
        report_error("generator", "fails");
    }
}

static bool gives_the_cube(int status) {
    return status == STATUS_OK && memcmp(other, numbers.result, NUMBER_BYTES) == 0;
}

static void test_powers(void) {
    static const uint8_t three = 3;
    draw(numbers.modulus);
    draw(numbers.base);
    numbers.modulus[0] |= 0x80;
    numbers.modulus[NUMBER_BYTES - 1] |= 1;
    numbers.base[0] &= 0x7f;
    for (size_t i = CALL_INIT; i <= CALL_FROM_MONTGOMERY; i++) {
        call_plain(i);
    }
    require(gives_the_cube(SET_CALL(expmod_public)(other, numbers.base, three, &numbers.context)),
            "the public power");
    require(
        gives_the_cube(SET_CALL(expmod_sized)(other, numbers.base, &three, 1, &numbers.context)),
        "the private power");
}

static bool is_refused(int status) {
    uint8_t any = 0;
    for (size_t i = 0; i < NUMBER_BYTES; i++) {
        any |= other[i];
    }
    memset(other, 0xff, NUMBER_BYTES);
    return status != STATUS_OK && any == 0;
}

static void test_refusals(void) {
    require(is_refused(SET_CALL(expmod_public)(other, numbers.modulus, 3, &numbers.context)),
            "the answer to a base that is too large");
    numbers.modulus[NUMBER_BYTES - 1] ^= 1;
    require(plain_calls.calls[CALL_INIT].run() == STATUS_KEY, "the answer to an even modulus");
    require(is_refused(SET_CALL(expmod_public)(other, numbers.base, 3, &numbers.context)),
            "the answer to a refused context");
}

int main(void) {
    report_start(CLOCK_FAST, "test");
    coin_source = mask_source = random_source();
    for (unsigned round = 0; round < ROUNDS; round++) {
        test_powers();
        report_round("OK powers");
        test_refusals();
        report_round("OK refusals");
    }
    require(SET_CALL(self_test)() == STATUS_OK, "the known answer");
    report_words("PASS", "self_test");
    calls_make(further_calls, call_run);
    for (size_t i = 0; i < further_calls.count; i++) {
        report_words("PASS", further_calls.calls[i].name);
    }
    report_end();
    return 0;
}
