#include "mlkem_neon_matrix.h"

/* Three blocks give 256 values for all but about one entry in 120. */
enum { ENTRIES = MLKEM_RANK * MLKEM_RANK, USUAL_BLOCKS = 3 };
#define BLOCK_BYTES SPONGE_RATE(SPONGE_SHAKE128)

static int16_t *entry(mlkem_matrix *matrix, size_t number) {
    return matrix->values + number * MLKEM_N;
}

static uint8_t *bytes_of(mlkem_matrix *matrix, size_t number) {
    return (uint8_t *)entry(matrix, number + 1);
}

static void start_entry(mlkem_matrix *matrix, saber_stream *stream, const uint8_t *rho,
                        int transposed, size_t number) {
    const size_t row = number / MLKEM_RANK, column = number % MLKEM_RANK;
    const size_t indices = transposed ? row | column << 8 : column | row << 8;

    saber_stream_start_numbered(stream, SPONGE_SHAKE128, rho, MLKEM_SEED_BYTES, (uint32_t)indices,
                                2);
    saber_stream_request(stream, bytes_of(matrix, number), USUAL_BLOCKS * BLOCK_BYTES);
}

/* Algorithm 7. Values beyond the 256th, at most 111, fall on bytes that have been read, where the
 * next entry then replaces them. So entries are finished in their order. */
static void finish_entry(mlkem_matrix *matrix, saber_stream *stream, size_t number) {
    int16_t *const out = entry(matrix, number);
    size_t kept =
        mlkem_neon_keep_below_q(out, bytes_of(matrix, number), USUAL_BLOCKS * BLOCK_BYTES);

    while (kept < MLKEM_N) {
        saber_streams_step(&stream, 1);
        kept += mlkem_neon_keep_below_q(out + kept, saber_stream_block(stream), BLOCK_BYTES);
    }
}

void sample_matrix(mlkem_matrix *matrix, const uint8_t *rho, int transposed, saber_stream *others,
                   size_t count) {
    saber_stream *list[MLKEM_LANES + MLKEM_MOST_OTHERS];
    size_t batch = 0;

    for (size_t first = 0; first < ENTRIES; first += batch) {
        /* Each long hash keeps a lane to itself, or it would have to finish alone. */
        const size_t lanes = MLKEM_LANES - (others[0].steps >= USUAL_BLOCKS) -
                             (count > 1 && others[1].steps >= USUAL_BLOCKS);
        batch = ENTRIES - first <= MLKEM_LANES ? ENTRIES - first : lanes;
        for (size_t k = 0; k < batch; k++) {
            list[k] = &matrix->streams[k];
            start_entry(matrix, list[k], rho, transposed, first + k);
        }
        const int last = first + batch == ENTRIES;
        const size_t listed = last ? batch + count : MLKEM_LANES;
        for (size_t k = batch; k < listed; k++) {
            list[k] = &others[k - batch];
        }
        saber_streams_run(list, last ? listed : batch, listed);
        for (size_t k = 0; k < batch; k++) {
            finish_entry(matrix, list[k], first + k);
        }
    }
}
