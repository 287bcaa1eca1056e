/* Known answers. The host runs NIST's generator and answers each draw of the library; this image
 * sends back the keys, the ciphertext and the secret, and checks the other calls against them. */
#include <string.h>

#include "exchange.h"
#include "report.h"

#define PK_IN_SK (SK_BYTES - PK_BYTES - 64) /* where a secret key may hold the public key */

enum { NEXT_ENTRY = 'N', NEXT_ENTRY_WITH_ALL_CALLS = 'X', QUIT = 'Q' };

/* What encapsulation drew, for the further calls to draw again. */
static uint8_t last_draw[32];

static int draw_and_keep(void *context, uint8_t *out, size_t size) {
    if (size != sizeof last_draw || random_from_host(context, last_draw, size) != 0) {
        return -1;
    }
    memcpy(out, last_draw, size);
    return 0;
}

static int draw_again(void *context, uint8_t *out, size_t size) {
    (void)context;
    if (size != sizeof last_draw) {
        return -1;
    }
    memcpy(out, last_draw, size);
    return 0;
}

/* No answer depends on the masks, and these keys are public, so a xorshift serves here. */
static int test_masks(void *context, uint8_t *out, size_t size) {
    static uint32_t state = 1;
    (void)context;
    for (size_t i = 0; i < size; i++) {
        state ^= state << 13;
        state ^= state >> 17;
        state ^= state << 5;
        out[i] = (uint8_t)state;
    }
    return 0;
}

/* At 9600 baud the wire takes most of the time, so the public key goes over it once. */
static void send_secret_key(void) {
    if (memcmp(exchange.sk + PK_IN_SK, exchange.pk, PK_BYTES) == 0) {
        report_block("sk before pk", exchange.sk, PK_IN_SK);
        report_block("sk after pk", exchange.sk + PK_IN_SK + PK_BYTES, 64);
    } else {
        report_block("sk", exchange.sk, SK_BYTES);
    }
}

static void make_and_send(const call *next) {
    memset(exchange.received, 0, SS_BYTES);
    call_require(next, next->run());
    if (next->is_right) {
        report_block(next->name, exchange.received, SS_BYTES);
    }
}

static void make_entry(bool with_all_calls) {
    coin_source = random_from_host;
    call_plain(CALL_KEYPAIR);
    coin_source = draw_and_keep;
    call_plain(CALL_ENCAPS);
    report_block("pk", exchange.pk, PK_BYTES);
    send_secret_key();
    report_block("ct", exchange.ct, CT_BYTES);
    report_block("ss", exchange.sent, SS_BYTES);
    make_and_send(&plain_calls.calls[CALL_DECAPS]);
    coin_source = draw_again;
    for (size_t i = 0; i < further_calls.count; i++) {
        if (with_all_calls || !further_calls.calls[i].seldom) {
            make_and_send(&further_calls.calls[i]);
        }
    }
    report_checksum();
}

int main(void) {
    report_start(CLOCK_FAST, "kat");
    mask_source = test_masks;
    for (uint8_t order; (order = report_ask("?next")) != QUIT;) {
        if (order != NEXT_ENTRY && order != NEXT_ENTRY_WITH_ALL_CALLS) {
            report_error("UART", "brings an unknown order");
        }
        make_entry(order == NEXT_ENTRY_WITH_ALL_CALLS);
    }
    report_end();
    return 0;
}
