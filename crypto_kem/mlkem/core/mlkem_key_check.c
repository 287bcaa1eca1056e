#include "mlkem_key_check.h"

#include "mlkem.h"

SABER_NOINLINE int key_check_secret(const uint8_t *sk, saber_mark *mark) {
    pke_workspace work;
    mlkem_sum *const sum = &work.scratch.sum;
    const uint8_t *const pk = sk + MLKEM_SK_PK;

    hash_public_key(work.seeds, &work.scratch.sponge, pk);
    uint32_t damage = hash_or_fill_damage(sk, work.seeds) | vector_beyond_q(sk);
    start_key_check(&work.matrix, &work.sampler, pk + MLKEM_PK_SEED);
    get_secret_vector(work.vector, sk);
    for (size_t i = 0; i < MLKEM_RANK; i++) {
        saber_wipe(sum, sizeof *sum);
        subtract_and_invert(sum, sk + i * MLKEM_POLY_BYTES);
        damage |= mlkem_exceeds(sum->values, MLKEM_ETA1);
        key_product(sum, &work.sampler, &work.first.room, &work.matrix, i, work.vector);
        subtract_and_invert(sum, pk + i * MLKEM_POLY_BYTES);
        damage |= mlkem_exceeds(sum->values, MLKEM_ETA1);
    }
    *mark = sampler_mark(&work.sampler, mark_below(&work));
    return declassify_key_corrupt(damage) || public_key_is_bad(pk) ? MLKEM_ERR_KEY : MLKEM_OK;
}
