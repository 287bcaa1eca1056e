/* Written by crypto_kem/mlkem/thumb2/tables.py. Do not edit. */

    .equ Q, 3329                        @ the modulus
    .equ U, 1665                        @ the most that Plantard's reduction leaves
    .equ NTT_BOUND, 25482               @ of a transform
    .equ SMALL_LIFT, 9987               @ a multiple of q above any noise after two layers
    .equ ROOT_1, -1600                  @ a twiddle of those layers
    .equ ROOT_2, -749                   @ a twiddle of those layers
    .equ ROOT_3, -40                    @ a twiddle of those layers
    .equ PLANTARD_ONE, 1290167          @ the twiddle that only reduces
    .equ RECIPROCAL_26, 20159           @ 2^26 / q
    .equ RECIPROCAL_42, 1321131424      @ 2^42 / q
    .equ RECIPROCAL_32, 1290167         @ 2^32 / q
    .equ RECIPROCAL_32_LOW, 26636       @ the next 16 bits of 2^32 / q
    .equ GAPS_0, -13634817              @ 2^12 - q in each of eight fields
    .equ GAPS_1, -218157070             @ 2^12 - q in each of eight fields
    .equ GAPS_2, 804454191              @ 2^12 - q in each of eight fields
