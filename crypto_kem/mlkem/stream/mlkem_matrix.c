/* Turns a block of SHAKE128 into values of the matrix, and multiplies by them. */
#include "mlkem_sampler.h"

/* A block is read in two pieces, each a multiple of three lanes: 16 candidates. */
enum { BLOCK_LANES = 21, PIECE_LANES = 12, GROUP = 8 };
enum { PIECE_BYTES = 8 * PIECE_LANES, ROOM = GROUP + PIECE_BYTES * 2 / 3 };

SABER_NOINLINE void mlkem_multiply_block(mlkem_product *product, mlkem_sampler *sampler,
                                         mlkem_poly *sum, const mlkem_poly *s) {
    /* The values grow from the start, and never catch up with the unread bytes at the end. */
    union {
        int16_t values[ROOM];
        mlkem_waiting groups[ROOM / GROUP];
        uint8_t bytes[2 * ROOM];
    } piece;
    uint8_t *const bytes = piece.bytes + sizeof piece - PIECE_BYTES;

    for (size_t lane = 0; lane < BLOCK_LANES && product->done != MLKEM_N; lane += PIECE_LANES) {
        const size_t lanes = lane == 0 ? PIECE_LANES : BLOCK_LANES - PIECE_LANES;
        saber_sponge_read_lanes(&sampler->sponge, bytes, lane, lanes);
        piece.groups[0].words[0] = product->waiting.words[0];
        piece.groups[0].words[1] = product->waiting.words[1];
        const size_t found =
            product->held + mlkem_keep_below_q(piece.values + product->held, bytes, 8 * lanes);
        product->waiting.words[0] = piece.groups[found / GROUP].words[0];
        product->waiting.words[1] = piece.groups[found / GROUP].words[1];
        product->held = (uint8_t)(found % GROUP);

        const size_t first = product->done, ready = found / GROUP * GROUP;
        const size_t count = ready < MLKEM_N - first ? ready : MLKEM_N - first;
        product->done = (uint16_t)(first + count);
        if (count != 0) {
            (product->is_first ? mlkem_multiply : mlkem_multiply_add)(
                sum->values + first, piece.values, s->values + first, count, first);
        }
    }
    sampler_reached(sampler, &piece);
}
