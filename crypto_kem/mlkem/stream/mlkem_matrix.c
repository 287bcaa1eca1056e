/* Turns a block of SHAKE128 into values of the matrix, and multiplies by them. */
#include "mlkem_sampler.h"

/* A block is read in two pieces, each a multiple of three lanes: 16 candidates. */
enum { BLOCK_LANES = 21, PIECE_LANES = 12, GROUP = 8 };
enum { PIECE_BYTES = 8 * PIECE_LANES, ROOM = GROUP + PIECE_BYTES * 2 / 3 };

/* The values grow from the start, and never catch up with the unread bytes at the end. */
typedef union {
    int16_t values[ROOM];
    mlkem_waiting groups[ROOM / GROUP];
    uint8_t bytes[2 * ROOM];
} piece_buffer;

SABER_INLINE void move_group(mlkem_waiting *to, const mlkem_waiting *from) {
    to->words[0] = from->words[0];
    to->words[1] = from->words[1];
}

/* All that outlasts a call stays in `product`, so that this frame saves few registers. */
SABER_INLINE void multiply_piece(mlkem_product *product, const saber_sponge *sponge,
                                 piece_buffer *piece, size_t lane, size_t lanes) {
    uint8_t *const bytes = piece->bytes + sizeof *piece - PIECE_BYTES;

    move_group(&piece->groups[0], &product->waiting);
    saber_sponge_read_lanes(sponge, bytes, lane, lanes);
    size_t found = mlkem_keep_below_q(piece->values + product->held, bytes, 8 * lanes);
    found += product->held;
    move_group(&product->waiting, &piece->groups[found / GROUP]);
    product->held = (uint8_t)(found % GROUP);

    const size_t first = product->done, ready = found / GROUP * GROUP;
    const size_t count = ready < MLKEM_N - first ? ready : MLKEM_N - first;
    product->done = (uint16_t)(first + count);
    if (count != 0) {
        product->multiply(product->sum + first, piece->values, product->s + first, count, first);
    }
}

SABER_NOINLINE void mlkem_multiply_block(mlkem_product *product, mlkem_sampler *sampler) {
    piece_buffer piece;

    multiply_piece(product, &sampler->sponge, &piece, 0, PIECE_LANES);
    if (product->done != MLKEM_N) {
        multiply_piece(product, &sampler->sponge, &piece, PIECE_LANES, BLOCK_LANES - PIECE_LANES);
    }
    sampler_reached(sampler, &piece);
}
