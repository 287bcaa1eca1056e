/* Verifying with room for one sum: a row at a time, with c and z transformed again for each.
 *
 * No copy of z or of the key fits, so they are read more than once. That alone would let whoever
 * can change them solve each row with another z, which is easy. So every piece is copied, and that
 * copy is both used and hashed into a chain; all readings must give the same chain. A faster
 * checksum would not do, since a verifier has no secret with which to key it. */
#include "mldsa_hint.h"
#include "mldsa_sums.h"
#include "mldsa_uniform.h"
#include "mldsa_verify.h"

#ifndef MLDSA_WITHOUT_SUMS

enum { LINK_BYTES = 32, CANDIDATES = 32 };

typedef struct {
    uint8_t first[LINK_BYTES], latest[LINK_BYTES];
} readings;

typedef struct {
    saber_sponge sponge;
    int32_t candidates[CANDIDATES];
    uint8_t sums[MLDSA_SUM_BYTES]; /* before and after a row, any bytes that pass through */
} row_room;

typedef struct {
    uint8_t commitment[MLDSA_COMMITMENT_BYTES], rho[MLDSA_RHO_BYTES];
    readings of_z, of_t1;
    saber_sponge hash; /* of the key, and then of mu and w1 */
    union {
        row_room row;
        mldsa_scratch scratch;
        mldsa_poly t1;
    } room;
    mldsa_poly poly;
} small_workspace;

SABER_STATIC_ASSERT(the_hint_fits_the_candidates, MLDSA_OMEGA <= 4 * CANDIDATES);

/* link = H(link || piece) */
SABER_NOINLINE static void extend(uint8_t link[LINK_BYTES], const uint8_t *piece, size_t size,
                                  saber_sponge *sponge) {
    saber_sponge_open(sponge, SPONGE_SHAKE256);
    saber_sponge_absorb(sponge, link, LINK_BYTES);
    saber_sponge_absorb(sponge, piece, size);
    saber_sponge_finish(sponge);
    saber_sponge_squeeze(sponge, link, LINK_BYTES);
}

SABER_INLINE int agree(const readings *both) {
    return saber_difference(both->first, both->latest, LINK_BYTES) == 0;
}

/* Reads rho. Unless mu is given, it reads t1 a first time, and completes mu. */
SABER_INLINE void start_hash(small_workspace *work, const verify_request *request, uint8_t *mu) {
    uint8_t *const t1 = (uint8_t *)work->poly;

    mldsa_read_rho(work->rho, request->key, &work->hash);
    if (request->message.form != FORM_MU) {
        saber_wipe(&work->of_t1, sizeof work->of_t1);
        for (size_t row = 0; row < MLDSA_K; row++) {
            (void)mldsa_read_t1(t1, request->key, row, work->rho, &work->hash);
            extend(work->of_t1.first, t1, MLDSA_T1_BYTES, &work->room.row.sponge);
        }
        saber_sponge_squeeze(&work->hash, mu, MLDSA_HASH_BYTES);
        mldsa_hash_message(mu, &request->message, mu, &work->hash);
    }
    saber_sponge_open(&work->hash, SPONGE_SHAKE256);
    saber_sponge_absorb(&work->hash, mu, MLDSA_HASH_BYTES);
}

/* Starts the sums as -c t1 2^d, unless the key is blank. */
SABER_INLINE int start_row(small_workspace *work, const verify_request *request, size_t row) {
    uint8_t *const t1 = last_bytes(work->room.t1, MLDSA_T1_BYTES);

    mldsa_sample_challenge(work->poly, work->commitment, &work->room.scratch);
    mldsa_ntt(work->poly);
    if (mldsa_read_t1(t1, request->key, row, work->rho, NULL)) {
        return 0;
    }
    if (request->message.form != FORM_MU) {
        extend(work->of_t1.latest, t1, MLDSA_T1_BYTES, &work->room.row.sponge);
    }
    mldsa_unpack_minus_t1(work->room.t1, t1);
    mldsa_ntt(work->room.t1);
    mldsa_multiply(work->poly, work->poly, work->room.t1);
    mldsa_pack_sums(work->room.row.sums, work->poly);
    return 1;
}

SABER_NOINLINE static void add_started_entry(row_room *room, const mldsa_poly factor) {
    add_entry(room->sums, factor, room->candidates, CANDIDATES, &room->sponge);
}

/* Adds the row of A z. Says whether z is short, and the same as in the first row. */
SABER_INLINE int add_row(small_workspace *work, const uint8_t *sig, size_t row) {
    uint8_t *const z = last_bytes(work->poly, MLDSA_Z_BYTES);
    uint8_t *const link = row == 0 ? work->of_z.first : work->of_z.latest;

    saber_wipe(link, LINK_BYTES);
    for (size_t column = 0; column < MLDSA_L; column++) {
        saber_copy(z, sig + MLDSA_SIG_Z + column * MLDSA_Z_BYTES, MLDSA_Z_BYTES);
        extend(link, z, MLDSA_Z_BYTES, &work->room.row.sponge);
        if (mldsa_unpack_response(work->poly, z) >> 31) {
            return 0;
        }
        mldsa_ntt(work->poly);
        start_entry(&work->room.row.sponge, work->rho, row, column);
        add_started_entry(&work->room.row, work->poly);
    }
    return row == 0 || agree(&work->of_z);
}

/* Hashes the row of w1. `start` and the result are those of mldsa_read_hint. */
SABER_INLINE size_t finish_row(small_workspace *work, const uint8_t *sig, size_t row,
                               size_t start) {
    uint8_t *const positions = (uint8_t *)work->room.row.candidates;
    uint8_t *const bytes = work->room.row.sums;
    const size_t end = mldsa_read_hint(positions, sig + MLDSA_SIG_HINT, row, start);

    if (end != MLDSA_BAD_HINT) {
        mldsa_unpack_sums(work->poly, bytes);
        mldsa_inverse_ntt(work->poly);
        mldsa_use_hint(bytes, work->poly, positions, end - start);
        saber_sponge_absorb(&work->hash, bytes, MLDSA_W1_BYTES);
    }
    return end;
}

SABER_NOINLINE int mldsa_verify_in_small_room(verify_request *request) {
    small_workspace work;
    uint8_t *const bytes = work.room.row.sums;

    request->mark = MLDSA_LEAN_MARK(&work);
    if (!mldsa_accept_request(bytes, request)) {
        return MLDSA_ERR_INPUT;
    }
    if (request->siglen != MLDSA_SIG_BYTES) {
        return mldsa_refusal(request);
    }
    start_hash(&work, request, bytes);
    saber_copy(work.commitment, request->sig, sizeof work.commitment);
    for (size_t row = 0, hints = 0; row < MLDSA_K; row++) {
        hints = start_row(&work, request, row) && add_row(&work, request->sig, row)
                    ? finish_row(&work, request->sig, row, hints)
                    : MLDSA_BAD_HINT;
        if (hints == MLDSA_BAD_HINT) {
            return mldsa_refusal(request);
        }
    }
    saber_sponge_finish(&work.hash);
    saber_sponge_squeeze(&work.hash, bytes, sizeof work.commitment);
    return saber_difference(bytes, work.commitment, sizeof work.commitment) == 0 &&
                   (request->message.form == FORM_MU || agree(&work.of_t1))
               ? MLDSA_OK
               : MLDSA_ERR_SIGNATURE;
}

#endif
