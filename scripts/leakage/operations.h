/* What the instructions that compute do, in each lane. datapath.py maps mnemonics to these. */
#ifndef OPERATIONS_H
#define OPERATIONS_H

#include "lanes.h"

/* With sources a, b, c and d, and what `detail` says. */
enum operation {
    MOVE, /* b; and a as a second result */
    AND,  /* these three take b ^ detail */
    OR,
    XOR,
    ADD,           /* a + b, by `enum sum` */
    SHIFT,         /* a by the low byte of b, as the `enum shift` says */
    INSERT,        /* a, with the bits of b under the mask */
    EXTRACT,       /* a + (b << byte 0 >> byte 1), which is signed if byte 2 is set */
    LEADING_ZEROS, /* of b */
    PARALLEL,      /* a + b in fields, by `enum parallel` */
    ADD_BYTES,     /* each half of a + the low byte of that half of b */
    MULTIPLY,      /* c + detail * a * b */
    HALVES,        /* these by `enum product`: c + a half of a * a half of b */
    WORD_BY_HALF,  /* c + (a * a half of b >> 16) */
    DUAL,          /* c + both products of halves */
    HIGH_WORD,     /* c + (a * b >> 32) */
    LONG,          /* d:c + a * b */
    SET_FLAGS,     /* from a */
    GET_FLAGS
};
enum sum { NOT_A = 1, NOT_B = 2, WITH_CARRY = 4 };
enum parallel { BYTES = 1, MINUS = 2, SIGNED_FIELDS = 4 };
enum product { TOP_OF_A = 1, TOP_OF_B = 2, DIFFERENCE = 4, ROUNDED = 8, SIGNED = 16 };

#define FLAG_N 0x80000000U
#define FLAG_Z 0x40000000U
#define FLAG_C 0x20000000U
#define FLAG_V 0x10000000U
#define FLAGS_GE 0x000f0000U

struct sources {
    const uint32_t *a, *b, *c, *d, *flags;
};

static inline uint32_t all_if(uint32_t condition) {
    return condition ? ~0U : 0;
}

static inline int32_t half(uint32_t word, uint32_t is_top) {
    return (int32_t)(word << (is_top ? 0 : 16)) >> 16;
}

/* The result in the low word, and the last bit to leave in bit 32. The amount is 1 to 255. */
static inline uint64_t shift_with_carry(uint32_t word, enum shift shift, uint32_t amount) {
    if (shift == LSL) {
        return amount > 32 ? 0 : (uint64_t)word << amount;
    }
    uint64_t above = shift == ROR ? word : all_if(shift == ASR && word >> 31);
    amount = shift == ROR ? (amount - 1) % 32 + 1 : amount;
    uint64_t wide = amount > 32 ? above << 32 | above : (above << 32 | word) >> (amount - 1);
    return (uint32_t)(wide >> 1) | (wide & 1) << 32;
}

#define FILL(expression)                                                                           \
    EACH_LANE {                                                                                    \
        out[i] = (uint32_t)(expression);                                                           \
    }

/* The amount is 1 to 32, as an instruction can state it. */
static void shift_all(uint32_t *restrict out, const uint32_t *in, enum shift shift, uint32_t n) {
    if (shift == LSL) {
        FILL(in[i] << n)
    } else if (shift == LSR) {
        FILL(in[i] >> (n - 1) >> 1)
    } else if (shift == ASR) {
        FILL((int32_t)in[i] >> (n - 1) >> 1)
    } else {
        FILL(in[i] >> n | in[i] << (32 - n))
    }
}

static inline uint32_t parallel_sum(uint32_t a, uint32_t b, uint32_t tops, uint32_t minus) {
    uint32_t low = (a & ~tops) + ((b ^ minus) & ~tops) + ((tops << 1 | 1) & minus);
    return low ^ ((a ^ b ^ minus) & tops);
}

static inline uint32_t field_tops(uint32_t detail) {
    return detail & BYTES ? 0x80808080U : 0x80008000U;
}

static inline int64_t wide_product(uint32_t a, uint32_t b) {
    return (int64_t)(int32_t)a * (int32_t)b;
}

static void multiply(uint32_t *restrict out, uint32_t *restrict second, const struct site *site,
                     struct sources in) {
    const uint32_t *a = in.a, *b = in.b, *c = in.c, detail = site->detail;
    const uint32_t x = detail & TOP_OF_A, y = detail & TOP_OF_B;
    const uint32_t minus = all_if(detail & DIFFERENCE), is_signed = all_if(detail & SIGNED);
    const uint64_t rounding = detail & ROUNDED ? 0x80000000U : 0;

    switch (site->operation) {
    case HALVES:
        FILL(c[i] + (uint32_t)(half(a[i], x) * half(b[i], y)))
        break;
    case WORD_BY_HALF:
        FILL(c[i] + (uint32_t)(half(a[i], 1) * half(b[i], y)) +
             (uint32_t)((int32_t)(a[i] & 0xffff) * half(b[i], y) >> 16))
        break;
    case DUAL:
        FILL(c[i] + (uint32_t)(half(a[i], 0) * half(b[i], y)) +
             ((uint32_t)(half(a[i], 1) * half(b[i], !y)) ^ minus) - minus)
        break;
    case HIGH_WORD:
        FILL(c[i] + (((uint64_t)wide_product(a[i], b[i]) + rounding) >> 32))
        break;
    default:
        EACH_LANE {
            uint64_t sum = (uint64_t)a[i] * b[i] + ((uint64_t)in.d[i] << 32 | c[i]);
            uint32_t excess = (all_if(a[i] >> 31) & b[i]) + (all_if(b[i] >> 31) & a[i]);
            out[i] = (uint32_t)sum, second[i] = (uint32_t)(sum >> 32) - (excess & is_signed);
        }
    }
}

static void compute(uint32_t *restrict out, uint32_t *restrict second, const struct site *site,
                    struct sources in) {
    const uint32_t *a = in.a, *b = in.b, detail = site->detail;
    const uint32_t not_a = all_if(detail & NOT_A), not_b = all_if(detail & NOT_B);
    const uint32_t left = detail & 31, right = detail >> 8 & 31;

    switch (site->operation) {
    case MOVE:
        FILL(b[i])
        if (site->count == 2) {
            copy_lanes(second, a);
        }
        break;
    case AND:
        FILL(a[i] & (b[i] ^ detail))
        break;
    case OR:
        FILL(a[i] | (b[i] ^ detail))
        break;
    case XOR:
        FILL(a[i] ^ b[i] ^ detail)
        break;
    case ADD:
        if (detail & WITH_CARRY) {
            FILL(a[i] + (b[i] ^ not_b) + (in.flags[i] >> 29 & 1))
        } else {
            FILL((a[i] ^ not_a) + (b[i] ^ not_b) - (not_a | not_b))
        }
        break;
    case SHIFT:
        FILL(b[i] & 255 ? shift_with_carry(a[i], detail, b[i] & 255) : a[i])
        break;
    case INSERT:
        FILL((a[i] & ~detail) | (b[i] & detail))
        break;
    case EXTRACT:
        if (detail >> 16) {
            FILL(a[i] + (uint32_t)((int32_t)(b[i] << left) >> right))
        } else {
            FILL(a[i] + (b[i] << left >> right))
        }
        break;
    case LEADING_ZEROS:
        FILL(b[i] ? __builtin_clz(b[i]) : 32)
        break;
    case PARALLEL:
        FILL(parallel_sum(a[i], b[i], field_tops(detail), all_if(detail & MINUS)))
        break;
    case ADD_BYTES:
        FILL(parallel_sum(a[i], b[i] & 0x00ff00ffU, field_tops(0), 0))
        break;
    case MULTIPLY:
        FILL(in.c[i] + detail * a[i] * b[i])
        break;
    case GET_FLAGS:
        FILL(in.flags[i])
        break;
    case SET_FLAGS:
        FILL(a[i] & (FLAG_N | FLAG_Z | FLAG_C | FLAG_V | FLAGS_GE))
        break;
    default:
        multiply(out, second, site, in);
    }
}

/* Bit n is the carry out of bit n of a + b. */
static inline uint32_t carries(uint32_t a, uint32_t b, uint32_t sum) {
    return (a & b) | ((a | b) & ~sum);
}

static inline uint32_t greater_or_equal(uint32_t a, uint32_t b, uint32_t sum, uint32_t detail) {
    b ^= all_if(detail & MINUS);
    uint32_t holds = carries(a, b, sum) ^ (~(a ^ b) & all_if(detail & SIGNED_FIELDS));
    holds &= field_tops(detail);
    holds |= holds >> 8 & all_if(!(detail & BYTES));
    return (holds << 9 | holds << 2 | holds >> 5 | holds >> 12) & FLAGS_GE;
}

static inline uint32_t sign_and_zero(uint32_t flags, uint32_t result) {
    return (flags & ~(FLAG_N | FLAG_Z)) | (result & FLAG_N) | (result ? 0 : FLAG_Z);
}

static inline uint32_t with_carry(uint32_t flags, uint32_t carry) {
    return (flags & ~FLAG_C) | (carry & 1) << 29;
}

static inline uint32_t flags_of_sum(uint32_t flags, uint32_t a, uint32_t b, uint32_t sum) {
    flags = (flags & ~FLAG_V) | (((a ^ sum) & (b ^ sum)) >> 3 & FLAG_V);
    return sign_and_zero(with_carry(flags, carries(a, b, sum) >> 31), sum);
}

/* An immediate that is neither a byte nor a pattern of bytes went through the shifter. */
static inline int is_rotated(uint32_t word) {
    return word > 255 && word >> 16 != (word & 0xffff);
}

/* `unshifted` is source b before the shifter. */
static void compute_flags(uint32_t *restrict out, const struct site *site, struct sources in,
                          const uint32_t *unshifted, const uint32_t *result) {
    const uint32_t *a = in.a, *b = in.b, *flags = in.flags, detail = site->detail;
    const uint32_t not_a = all_if(detail & NOT_A), not_b = all_if(detail & NOT_B);

    if (site->operation == SET_FLAGS) {
        FILL(result[i])
    } else if (site->operation == PARALLEL) {
        FILL((flags[i] & ~FLAGS_GE) | greater_or_equal(a[i], b[i], result[i], detail))
    } else if (site->operation == ADD) {
        FILL(flags_of_sum(flags[i], a[i] ^ not_a, b[i] ^ not_b, result[i]))
    } else if (site->operation == SHIFT) {
        EACH_LANE {
            uint32_t n = b[i] & 255;
            uint32_t carry = n ? shift_with_carry(a[i], detail, n) >> 32 : flags[i] >> 29;
            out[i] = sign_and_zero(with_carry(flags[i], carry), result[i]);
        }
    } else if (site->amount) {
        uint32_t last = site->shift == LSL ? 32 - site->amount : site->amount - 1;
        FILL(sign_and_zero(with_carry(flags[i], unshifted[i] >> last), result[i]))
    } else if (is_rotated(site->immediate)) {
        FILL(sign_and_zero(with_carry(flags[i], b[i] >> 31), result[i]))
    } else {
        FILL(sign_and_zero(flags[i], result[i]))
    }
}

/* All ones where the condition, as instructions encode it, holds. */
static void test_condition(uint32_t *restrict out, const uint32_t *flags, uint32_t condition) {
    /* Bit NZCV of each says whether EQ, HS, MI, VS, HI, GE, GT or AL holds. */
    static const uint32_t tables[8] = {0xf0f0, 0xcccc, 0xff00, 0xaaaa,
                                       0x0c0c, 0xaa55, 0x0a05, 0xffff};
    const uint32_t table = tables[condition >> 1] ^ all_if(condition & 1);
    FILL(0U - (table >> (flags[i] >> 28) & 1))
}

#endif
