/* The calls on masked and on expanded keys, in the runner's images. */
#include "exchange.h"

#ifdef HARNESS_SMALL_RAM
const call_list further_calls = {NULL, 0};
#else

/* Each key object lives from the call that makes it to the last that reads it. */
static union {
    SET_CALL(expanded_public) expanded_public;
    SET_CALL(expanded_secret) expanded_secret;
#ifdef SABER_MASKED
    struct {
        SET_CALL(masked_key) masked;
        SET_CALL(masked_cache) cache;
    };
#endif
} key;

static int expand_public(void) {
    return SET_CALL(expand_public)(&key.expanded_public, exchange.pk);
}

static int encaps_expanded(void) {
    return SET_CALL(encaps_expanded)(exchange.ct, exchange.sent, &key.expanded_public, coin_source,
                                     NULL);
}

static int expand_secret(void) {
    return SET_CALL(expand_secret)(&key.expanded_secret, exchange.sk);
}

static int decaps_expanded(void) {
    return SET_CALL(decaps_expanded)(exchange.received, exchange.ct, &key.expanded_secret);
}

#ifdef SABER_MASKED
static int masked_import(void) {
    return SET_CALL(masked_import)(&key.masked, exchange.sk, mask_source, NULL);
}

static int masked_decaps(void) {
    return SET_CALL(masked_decaps)(exchange.received, exchange.ct, &key.masked, mask_source, NULL);
}

static int masked_expand(void) {
    return SET_CALL(masked_expand)(&key.cache, &key.masked);
}

static int masked_decaps_expanded(void) {
    return SET_CALL(masked_decaps_expanded)(exchange.received, exchange.ct, &key.masked, &key.cache,
                                            mask_source, NULL);
}

static int check_masked_key(void) {
    return SET_CALL(check_masked_key)(&key.masked, mask_source, NULL);
}
#endif

static const call calls[] = {
#ifdef SABER_MASKED
    {.name = "masked_import", .run = masked_import},
    {.name = "masked_decaps", .run = masked_decaps, .is_right = secrets_agree},
    {.name = "check_masked_key", .run = check_masked_key, .seldom = true},
    {.name = "masked_expand", .run = masked_expand, .seldom = true},
    {.name = "masked_decaps_expanded",
     .run = masked_decaps_expanded,
     .is_right = secrets_agree,
     .seldom = true},
#endif
    {.name = "expand_public", .run = expand_public, .seldom = true},
    {.name = "encaps_expanded", .run = encaps_expanded, .seldom = true},
    {.name = "expand_secret", .run = expand_secret, .seldom = true},
    {.name = "decaps_expanded", .run = decaps_expanded, .is_right = secrets_agree, .seldom = true},
};

const call_list further_calls = CALL_LIST(calls);
#endif
