/* Making, refreshing, checking and wiping a masked key.
 *
 * A refresh has moments at which the shares add up to another key. So it first draws all its masks,
 * and then claims the key, atomically, for the short time that it takes to add them. Any other call
 * refuses a claimed key, and leaves it alone. */
#include "masked_key.h"

#include "key_check.h"
#include "masked_indcpa.h"
#include "small.h"

#define FORMAT_1_START ('S' | 'A' << 8 | 'B' << 16 | (uint32_t)'E' << 24)
#define CHECKED_WORDS ((sizeof(masked_key) - offsetof(masked_key, s)) / 4)

SABER_STATIC_ASSERT(masked_key_fits, sizeof(masked_key) == sizeof(SABER_NAME(masked_key)));
SABER_STATIC_ASSERT(checksum_fits, CHECKED_WORDS % 16 == 0);

SABER_NOINLINE static int change_state(masked_key *key, uint32_t from, uint32_t to) {
    return __atomic_compare_exchange_n(&key->state, &from, to, 0, __ATOMIC_ACQ_REL,
                                       __ATOMIC_RELAXED);
}

SABER_NOINLINE int masked_key_is_intact(const masked_key *key, uint32_t state) {
    uint32_t checksum;

    if (state == KEY_FORMAT_2) {
        saber_masked_checksum(&checksum, key->s, CHECKED_WORDS);
        return !declassify_nonzero(checksum ^ key->checksum);
    }
    return state == KEY_FORMAT_1 && key->checksum == FORMAT_1_START && !key_hash_differs(key->pk);
}

/* Compares in shares, and joins nothing but the verdict. */
SABER_INLINE int secret_fits(const masked_key *key, mask_source *source, saber_mark *mark) {
    uint32_t masks[10];
    masked_sink b = {*source, key->pk, {{0, 0}}};

    open_verdict(&b);
    *mark = saber_deeper(*mark, masked_check(&b, &b.masks, key->s, key->pk));
    if (masks_draw(&b.masks, masks, sizeof masks)) {
        saber_masked_conclude(&b.verdict, masks);
        saber_share_xor(&b.verdict.share[0], &b.verdict.share[1], 1);
    }
    *source = b.masks;
    if (masks_failed(&b.masks)) {
        return SABER_ERR_RNG;
    }
    return declassify_nonzero(b.verdict.share[0]) ? SABER_OK : SABER_ERR_KEY;
}

SABER_NOINLINE int masked_key_refresh(masked_key *key, mask_source *source, int examine,
                                      uint32_t *checksum, saber_mark *mark) {
    saber_share s_masks[SABER_RANK];
    uint32_t z_mask[SEED_WORDS];

    *mark = saber_deeper(*mark, KEY_CHECK_MARK(s_masks));
    uint32_t state = key->state;
    if (state != KEY_FORMAT_1 && state != KEY_FORMAT_2) {
        return SABER_ERR_KEY;
    }
    for (size_t j = 0; j < SABER_RANK; j++) {
        (void)masks_draw(source, &s_masks[j], sizeof s_masks[j]);
    }
    if (!masks_draw(source, z_mask, sizeof z_mask)) {
        return SABER_ERR_RNG;
    }

    state = key->state == KEY_FORMAT_1 ? KEY_FORMAT_1 : KEY_FORMAT_2; /* drawing takes time */
    if (!change_state(key, state, KEY_BUSY)) {
        return SABER_ERR_KEY;
    }
    int status = SABER_ERR_KEY;
    if (masked_key_is_intact(key, state)) {
        for (size_t j = 0; j < SABER_RANK; j++) {
            saber_share_add_mask(&key->s[j].share[0], &s_masks[j]);
            saber_share_subtract_mask(&key->s[j].share[1], &s_masks[j]);
        }
        saber_share_xor(key->z.share[0], z_mask, SEED_WORDS);
        saber_share_xor(key->z.share[1], z_mask, SEED_WORDS);
        status = examine || state == KEY_FORMAT_1 ? secret_fits(key, source, mark) : SABER_OK;
        saber_masked_checksum(checksum, key->s, CHECKED_WORDS);
        /* Format 1 becomes 2 only once it has passed. A key that was overwritten meanwhile is no
         * longer claimed, and must not get a checksum that fits the mixture. */
        if ((status == SABER_OK || state == KEY_FORMAT_2) &&
            change_state(key, KEY_BUSY, KEY_BUSY)) {
            key->checksum = *checksum;
            state = KEY_FORMAT_2;
        }
    }
    return change_state(key, KEY_BUSY, state) ? status : SABER_ERR_KEY;
}

/* The key starts whole in share 0, and a refresh splits it. */
SABER_NOINLINE static int split(masked_key *key, const uint8_t *sk, mask_source *source,
                                saber_mark *mark) {
    saber_small small;
    uint32_t checksum, corrupt = 0;

    *mark = KEY_CHECK_MARK(&small);
    saber_wipe(key, sizeof *key);
    for (size_t j = 0; j < SABER_RANK; j++) {
        const uint8_t *packed = sk + j * SABER_POLY_Q_BYTES;
        corrupt |= small_from_key(&small, packed);
        saber_copy((uint8_t *)&key->s[j].share[0], packed, SABER_POLY_Q_BYTES);
    }
    if (declassify_nonzero(corrupt) || key_is_cut(sk)) {
        return SABER_ERR_KEY;
    }
    saber_copy((uint8_t *)key->z.share[0], sk + SABER_SK_Z, SABER_SEED_BYTES);
    saber_copy(key->pk, sk + SABER_SK_PK, SABER_PK_BYTES);
    saber_copy(key->pk_hash, sk + SABER_SK_HASH, SABER_SEED_BYTES);
    saber_masked_checksum(&key->checksum, key->s, CHECKED_WORDS);
    key->state = KEY_FORMAT_2;
    return masked_key_refresh(key, source, 0, &checksum, mark);
}

int SABER_NAME(masked_import)(SABER_NAME(masked_key) * out, const uint8_t *sk, saber_rng *rng,
                              void *context) {
    mask_source source = {.rng = rng, .context = context};
    saber_mark mark;
    int status = split((masked_key *)out, sk, &source, &mark);
    if (status != SABER_OK) {
        saber_wipe(out, sizeof *out);
    }
    return saber_wipe_stack(status, mark);
}

SABER_NOINLINE static int check(masked_key *key, mask_source *source, saber_mark *mark) {
    uint32_t checksum;

    *mark = KEY_CHECK_MARK(&checksum);
    int status = masked_key_refresh(key, source, 1, &checksum, mark);
    return status == SABER_OK && key_hash_differs(key->pk) ? SABER_ERR_KEY : status;
}

int SABER_NAME(check_masked_key)(SABER_NAME(masked_key) * key, saber_rng *rng, void *context) {
    mask_source source = {.rng = rng, .context = context};
    saber_mark mark;
    int status = check((masked_key *)key, &source, &mark);
    return saber_wipe_stack(status, mark);
}

void SABER_NAME(wipe_masked_key)(SABER_NAME(masked_key) * key) {
    saber_wipe(key, sizeof *key);
}
