/* Making, refreshing, checking and wiping a masked key.
 *
 * A refresh has moments at which the shares add up to another key. So it first draws all its masks,
 * and then claims the key, atomically, for the short time that it takes to add them. Any other call
 * refuses a claimed key, and leaves it alone.
 *
 * One source file of each scheme includes this, after its key's header and these:
 *
 *   secret_masks, draw_secret_masks(masks, source), add_secret_masks(key, masks)
 *   take_key(key, sk)         copies sk into share 0 of a zeroed key; zero if sk is damaged
 *   require_fit(sink, key)    compares s with pk into the verdict, and returns its mark
 *   public_part_is_bad(key), and with KEY_OLD, old_key_is_intact(key)
 *   KEY_CHECK_MARK(local)     the mark of a function that inlines those */

#define CHECKED_WORDS ((sizeof(masked_key) - offsetof(masked_key, s)) / 4)

SABER_STATIC_ASSERT(masked_key_fits, sizeof(masked_key) == sizeof(MASKED_NAME(masked_key)));
SABER_STATIC_ASSERT(checksum_fits, CHECKED_WORDS % 16 == 0);

#ifdef KEY_OLD
#define KEY_IS_OLD(state) ((state) == KEY_OLD)
#else
#define KEY_IS_OLD(state) ((void)(state), 0)
#define old_key_is_intact(key) 0
#endif

SABER_NOINLINE static int change_state(masked_key *key, uint32_t from, uint32_t to) {
    return __atomic_compare_exchange_n(&key->state, &from, to, 0, __ATOMIC_ACQ_REL,
                                       __ATOMIC_RELAXED);
}

SABER_NOINLINE int masked_key_is_intact(const masked_key *key, uint32_t state) {
    uint32_t checksum;

    if (state == KEY_READY) {
        saber_masked_checksum(&checksum, key->s, CHECKED_WORDS);
        return !declassify_key_corrupt(checksum ^ key->checksum);
    }
    return KEY_IS_OLD(state) && old_key_is_intact(key);
}

/* Compares in shares, and joins nothing but the verdict. */
SABER_NOINLINE static int secret_fits(const masked_key *key, saber_random *source,
                                      saber_mark *mark) {
    uint32_t masks[10];
    masked_sink b = {*source, key->pk, {{0, 0}}};

    open_verdict(&b.verdict, &b.masks);
    *mark = saber_deeper(*mark, require_fit(&b, key));
    if (saber_draw(&b.masks, masks, sizeof masks)) {
        saber_masked_conclude(&b.verdict, masks);
        saber_share_xor(&b.verdict.share[0], &b.verdict.share[1], 1);
    }
    *source = b.masks;
    if (saber_draw_failed(&b.masks)) {
        return CALL_ERR_RNG;
    }
    return declassify_key_corrupt(b.verdict.share[0]) ? CALL_OK : CALL_ERR_KEY;
}

SABER_NOINLINE int masked_key_refresh(masked_key *key, saber_random *source,
                                      key_examination *examine, uint32_t *checksum,
                                      saber_mark *mark) {
    secret_masks s_masks;
    uint32_t z_mask[SEED_WORDS];

    *mark = saber_deeper(*mark, KEY_CHECK_MARK(&s_masks));
    uint32_t state = key->state;
    if (!KEY_IS_OLD(state) && state != KEY_READY) {
        return CALL_ERR_KEY;
    }
    draw_secret_masks(&s_masks, source);
    if (!saber_draw(source, z_mask, sizeof z_mask)) {
        return CALL_ERR_RNG;
    }

    state = key->state; /* drawing takes time */
    state = KEY_IS_OLD(state) ? state : KEY_READY;
    if (!change_state(key, state, KEY_BUSY)) {
        return CALL_ERR_KEY;
    }
    int status = CALL_ERR_KEY;
    if (masked_key_is_intact(key, state)) {
        add_secret_masks(key, &s_masks);
        saber_share_xor(key->z.share[0], z_mask, SEED_WORDS);
        saber_share_xor(key->z.share[1], z_mask, SEED_WORDS);
        examine = KEY_IS_OLD(state) ? secret_fits : examine;
        status = examine ? examine(key, source, mark) : CALL_OK;
        saber_masked_checksum(checksum, key->s, CHECKED_WORDS);
        /* An old key becomes ready only once it has passed. One that was overwritten meanwhile is
         * no longer claimed, and must not get a checksum that fits the mixture. */
        if ((status == CALL_OK || state == KEY_READY) && change_state(key, KEY_BUSY, KEY_BUSY)) {
            key->checksum = *checksum;
            state = KEY_READY;
        }
    }
    return change_state(key, KEY_BUSY, state) ? status : CALL_ERR_KEY;
}

/* The key starts whole in share 0, and a refresh splits it. */
SABER_NOINLINE static int split(masked_key *key, const uint8_t *sk, saber_random *source,
                                saber_mark *mark) {
    uint32_t checksum;

    *mark = KEY_CHECK_MARK(&checksum);
    if (SABER_CHECK_BUFFERS({key, sizeof *key, BUFFER_OUT}, {sk, MASKED_SK_BYTES, BUFFER_IN})) {
        return CALL_ERR_INPUT;
    }
    saber_wipe(key, sizeof *key);
    if (!take_key(key, sk)) {
        return CALL_ERR_KEY;
    }
    saber_masked_checksum(&key->checksum, key->s, CHECKED_WORDS);
    key->state = KEY_READY;
    return masked_key_refresh(key, source, NULL, &checksum, mark);
}

int MASKED_NAME(masked_import)(MASKED_NAME(masked_key) * out, const uint8_t *sk,
                               saber_generator *rng, void *context) {
    SABER_ENTER();
    saber_random source = saber_from_generator(rng, context);
    saber_mark mark;
    int status = split((masked_key *)out, sk, &source, &mark);
    if (status == CALL_ERR_KEY || status == CALL_ERR_RNG) {
        saber_wipe(out, sizeof *out);
    }
    return saber_wipe_stack(status, mark);
}

SABER_NOINLINE static int check(masked_key *key, saber_random *source, saber_mark *mark) {
    uint32_t checksum;

    *mark = KEY_CHECK_MARK(&checksum);
    if (!key) {
        return CALL_ERR_INPUT;
    }
    int status = masked_key_refresh(key, source, secret_fits, &checksum, mark);
    return status == CALL_OK && public_part_is_bad(key) ? CALL_ERR_KEY : status;
}

int MASKED_NAME(check_masked_key)(MASKED_NAME(masked_key) * key, saber_generator *rng,
                                  void *context) {
    SABER_ENTER();
    saber_random source = saber_from_generator(rng, context);
    saber_mark mark;
    int status = check((masked_key *)key, &source, &mark);
    return saber_wipe_stack(status, mark);
}

void MASKED_NAME(wipe_masked_key)(MASKED_NAME(masked_key) * key) {
    if (key) {
        saber_wipe(key, sizeof *key);
    }
}
