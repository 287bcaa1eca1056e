/* For libFuzzer: the library's inner product and inner decryption against a schoolbook multiplier
 * and a bit-by-bit unpacker that share no code with it. */
#include <stdlib.h>
#include <string.h>

#include "saber_arith_api.h"
#include "saber_indcpa.h"

#define COEFFICIENTS (SABER_RANK * SABER_N)

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static uint32_t field(const uint8_t *in, size_t bits, size_t index) {
    uint32_t value = 0;
    for (size_t bit = 0, at = bits * index; bit < bits; bit++, at++) {
        value |= (uint32_t)(in[at / 8] >> at % 8 & 1) << bit;
    }
    return value;
}

__attribute__((no_sanitize("coverage"))) static void
schoolbook(uint32_t sum[SABER_N], const uint8_t *packed, size_t bits, const int *s) {
    memset(sum, 0, sizeof(uint32_t[SABER_N]));
    for (size_t at = 0; at < COEFFICIENTS; at++) {
        uint32_t a = field(packed, bits, at);
        for (size_t i = at % SABER_N, j = 0; j < SABER_N; j++) {
            uint32_t term = a * (uint32_t)s[at - i + j];
            sum[(i + j) % SABER_N] += i + j < SABER_N ? term : 0U - term;
        }
    }
}

static void require(int condition) {
    if (!condition) {
        abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct {
        uint8_t secret[COEFFICIENTS], matrix[SABER_SK_PK], ct[SABER_CT_BYTES];
    } in;
    int s[COEFFICIENTS];
    uint8_t sk[SABER_SK_PK] = {0}, message[SABER_SEED_BYTES];
    uint32_t wanted[SABER_N], corrupt = 0;
    saber_small smalls[SABER_RANK];
    saber_source source;
    arith_work work;
    arith_acc acc;

    for (size_t i = 0; i < sizeof in; i++) { /* short inputs repeat, which makes for extremes */
        ((uint8_t *)&in)[i] = size ? data[i % size] : 0;
    }
    for (size_t i = 0; i < COEFFICIENTS; i++) {
        s[i] = in.secret[i] % (SABER_MU + 1) - SABER_MU / 2;
        for (size_t bit = 0, at = SABER_EQ * i; bit < SABER_EQ; bit++, at++) {
            sk[at / 8] |= (uint8_t)(((uint32_t)s[i] >> bit & 1) << at % 8);
        }
    }
    for (size_t j = 0; j < SABER_RANK; j++) {
        require(!small_from_key(&smalls[j], sk + j * SABER_POLY_Q_BYTES));
    }

    schoolbook(wanted, in.matrix, SABER_EQ, s);
    source_open_packed(&source, in.matrix, SABER_EQ);
    arith_inner_product(&acc, &source, smalls, &work);
    const uint8_t *row = arith_finish_row(&acc, &work);
    for (size_t i = 0; i < SABER_N; i++) {
        require(field(row, SABER_EP, i) == (wanted[i] + SABER_H1) % 8192 / 8);
    }

    schoolbook(wanted, in.ct, SABER_EP, s);
    (void)indcpa_decrypt(message, &corrupt, in.ct, sk, NULL);
    for (size_t i = 0; i < SABER_N; i++) {
        uint32_t c = field(in.ct + SABER_CT_C, SABER_ET, i) << (SABER_EP - SABER_ET);
        require(!corrupt && field(message, 1, i) == (wanted[i] + SABER_H2 - c) % 1024 / 512);
    }

    /* Raw bytes as a key: it must be refused exactly if a coefficient is out of range. */
    memcpy(sk, in.matrix, size % 16);
    int beyond = 0;
    for (size_t i = 0; i < SABER_N; i++) {
        beyond |= (field(sk, SABER_EQ, i) + SABER_MU / 2) % 8192 > SABER_MU;
    }
    require(!small_from_key(smalls, sk) == !beyond);
    return 0;
}
