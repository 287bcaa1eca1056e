/* Written by crypto_kem/mlkem/m0/tables.py. Do not edit. */

    .equ Q, 3329                        @ the modulus
    .equ U, 1665                        @ the most that Plantard's reduction leaves
    .equ FORWARD_BIAS, 13316            @ a multiple of q that keeps a transform's lanes positive
    .equ INVERSE_BIAS, 33290            @ the same for a difference within 16 U
    .equ HALFWORD_BIAS, 36619           @ the same for any signed halfword
    .equ NTT_BOUND, 28300               @ of a transform
    .equ SMALL_BOUND, 24974             @ of a transform of noise
    .equ SUM_BOUND, 6660                @ of a sum of products
    .equ Q_INVERSE, 1806234369          @ modulo 2^32
    .equ LANE_ONE, 1290188              @ the twiddle that only reduces
    .equ LANE_SCALE, -1859131212        @ the twiddle -2^32 / 128
    .equ HALFWORD_ONE, 1290186          @ the factor 1, for a biased halfword
    .equ HALFWORD_UNSCALE, -1745596483  @ the factor -2^32, likewise
    .equ RECIPROCAL_32, 1290167         @ 2^32 / q
    .equ RECIPROCAL_32_LOW, 26636       @ the next 16 bits of 2^32 / q
