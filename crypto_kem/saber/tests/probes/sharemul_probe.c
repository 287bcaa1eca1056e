/* The masked multiplier's calls, for the strategy and the number of shares that the flags name. */
#include "saber_sharemul.h"

const uint32_t sharemul_probe_sizes[] = {sizeof(sharemul_secret), sizeof(sharemul_acc),
                                         sizeof(sharemul_work), SHAREMUL_STACK_BYTES};

const sharemul_secret *sharemul_probe_prepare(sharemul_secret *room, const saber_share *shares,
                                              sharemul_work *work);
void sharemul_probe_mac(sharemul_acc *acc, int first, const uint8_t *packed, unsigned bits,
                        const sharemul_secret *secret, sharemul_work *work);
void sharemul_probe_mac_seed(sharemul_acc *acc, const uint8_t *seed, const sharemul_secret *secret,
                             sharemul_work *work);
uint16_t *sharemul_probe_finish(sharemul_acc *acc, size_t share, sharemul_work *work);

const sharemul_secret *sharemul_probe_prepare(sharemul_secret *room, const saber_share *shares,
                                              sharemul_work *work) {
#if SABER_SHAREMUL_STRATEGY == STRATEGY_A
    sharemul_prepare(room, shares, work);
    return room;
#else
    (void)room;
    (void)work;
    return (const sharemul_secret *)shares;
#endif
}

void sharemul_probe_mac(sharemul_acc *acc, int first, const uint8_t *packed, unsigned bits,
                        const sharemul_secret *secret, sharemul_work *work) {
    saber_source source;
    source_open_packed(&source, packed, bits);
    sharemul_mac(acc, first, &source, secret, work);
}

void sharemul_probe_mac_seed(sharemul_acc *acc, const uint8_t *seed, const sharemul_secret *secret,
                             sharemul_work *work) {
    saber_sponge sponge;
    saber_source source;
    source_open_matrix(&source, &sponge, seed);
    sharemul_mac(acc, 1, &source, secret, work);
}

uint16_t *sharemul_probe_finish(sharemul_acc *acc, size_t share, sharemul_work *work) {
    return sharemul_finish(acc, share, work);
}
