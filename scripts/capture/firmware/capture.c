/* The capture firmware: one decapsulation at a time, with the trigger round one of its stages.
 * The manual has the commands, and stages.py makes CAPTURE_STAGES. */
#include <string.h>

#include "call.h"
#include "hal.h"
#include "mask_pool.h"
#include "set.h"
#include "simpleserial.h"
#include "sponge.h"
#include "window.h"

#define PIECE_BYTES 128

enum { OUT_OF_ORDER = 0x10, BAD_SETTING, KEY_REFUSED, NO_MASKS, STAGE_MISSED };
enum { MASKS_ON = 1, CACHED = 2 };

typedef struct {
    uint8_t masked;
    window window;
} stage;

static const stage stages[] = {CAPTURE_STAGES};

static const stage *chosen;
static uint8_t options;
static int is_prepared;

static uint8_t sk[SET_SIZE(SECRETKEYBYTES)], ct[SET_SIZE(CIPHERTEXTBYTES)];
static size_t sk_bytes, ct_bytes; /* received so far */
static uint8_t secret[2 * SET_SIZE(BYTES)];

static uint8_t status_of(int result) {
    return result == CALL_OK ? SIMPLESERIAL_OK : result == CALL_ERR_RNG ? NO_MASKS : KEY_REFUSED;
}

#ifdef SABER_MASKED
static SET_CALL(masked_key) key;
static SET_CALL(masked_cache) cache;

/* Shares the key afresh, so that no trace depends on the one before. */
static int prepare_masked(void) {
    int masks_on = options & MASKS_ON;

    if (mask_pool_fill(masks_on) != 0) {
        return CALL_ERR_RNG;
    }
    int result = SET_CALL(masked_import)(&key, sk, mask_pool_take, NULL);
    if (result == CALL_OK && options & CACHED) {
        result = SET_CALL(masked_expand)(&cache, &key);
    }
    return mask_pool_fill(masks_on) != 0 ? CALL_ERR_RNG : result;
}
#endif

static int decapsulate(void) {
#ifdef SABER_MASKED
    if (options & CACHED) {
        return SET_CALL(masked_decaps_shares_expanded)(secret, ct, &key, &cache, mask_pool_take,
                                                       NULL);
    }
    if (chosen->masked) {
        return SET_CALL(masked_decaps_shares)(secret, ct, &key, mask_pool_take, NULL);
    }
#endif
    return SET_CALL(decaps)(secret, ct, sk);
}

/* All that happens between a trace's command and its answer. The simulated scope calls it too. */
uint8_t capture_run(void);
__attribute__((noinline)) uint8_t capture_run(void) {
    is_prepared = 0;
    window_begin(chosen->window);
    int result = decapsulate();
    int was_whole = window_end();
    return result == CALL_OK && !was_whole ? STAGE_MISSED : status_of(result);
}

static uint8_t identify(const simpleserial_packet *packet) {
    extern const uint8_t hal_flash_start[], hal_data_image[];
    uint8_t digest[32];

    (void)packet;
    saber_sponge_sha3_256(digest, hal_flash_start,
                          (uintptr_t)hal_data_image - (uintptr_t)hal_flash_start);
    simpleserial_reply(digest, sizeof digest);
    return SIMPLESERIAL_OK;
}

static uint8_t choose(const simpleserial_packet *packet) {
    uint8_t number = packet->data[0];

    chosen = NULL;
    is_prepared = 0;
    options = packet->data[1];
    if (number >= sizeof stages / sizeof stages[0] ||
        options > (stages[number].masked ? MASKS_ON | CACHED : 0)) {
        return BAD_SETTING;
    }
    chosen = &stages[number];
    return SIMPLESERIAL_OK;
}

/* Piece 0 starts anew. After a piece that does not fit, nothing counts as received. */
static uint8_t take_piece(uint8_t *whole, size_t size, size_t *received,
                          const simpleserial_packet *piece) {
    size_t before = *received, start = (size_t)piece->subcommand * PIECE_BYTES;

    *received = 0;
    is_prepared = 0;
    if (start >= size || (start != 0 && start != before)) {
        return OUT_OF_ORDER;
    }
    if (piece->size != (size - start < PIECE_BYTES ? size - start : PIECE_BYTES)) {
        return SIMPLESERIAL_BAD_LENGTH;
    }
    memcpy(whole + start, piece->data, piece->size);
    *received = start + piece->size;
    return SIMPLESERIAL_OK;
}

static uint8_t take_key(const simpleserial_packet *packet) {
    return take_piece(sk, sizeof sk, &sk_bytes, packet);
}

static uint8_t take_ciphertext(const simpleserial_packet *packet) {
    return take_piece(ct, sizeof ct, &ct_bytes, packet);
}

static uint8_t prepare(const simpleserial_packet *packet) {
    int result = CALL_OK;

    (void)packet;
    if (!chosen || sk_bytes != sizeof sk || ct_bytes != sizeof ct) {
        return OUT_OF_ORDER;
    }
    memset(secret, 0, sizeof secret);
#ifdef SABER_MASKED
    if (chosen->masked) {
        result = prepare_masked();
    }
#endif
    is_prepared = result == CALL_OK;
    return status_of(result);
}

static uint8_t run(const simpleserial_packet *packet) {
    (void)packet;
    uint8_t status = is_prepared ? capture_run() : OUT_OF_ORDER;
    if (status == SIMPLESERIAL_OK) {
        simpleserial_reply(secret, sizeof secret);
    }
    return status;
}

int main(void) {
    static const simpleserial_command commands[] = {
        {'I', 0, 0, identify},
        {'S', 2, 2, choose},
        {'K', 0, SIMPLESERIAL_MOST_BYTES, take_key},
        {'C', 0, SIMPLESERIAL_MOST_BYTES, take_ciphertext},
        {'P', 0, 0, prepare},
        {'D', 0, 0, run},
    };

    hal_setup(CLOCK_BENCHMARK);
    for (;;) {
        simpleserial_serve(commands, sizeof commands / sizeof commands[0]);
    }
}
