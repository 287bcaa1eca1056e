/* Written by crypto_core/bigmod/m3ntt/tables.py. Do not edit. */

    .equ NTT_Q, 12289                   @ the prime
    .equ NTT_HALF, 6144                 @ the most that a reduction gives
    .equ NTT_ROUNDER, 3                 @ added before a reduction's last product
    .equ NTT_Q_INVERSE, 150982657       @ reduces, and multiplies by -2^-32
    .equ NTT_ONE, 349497                @ reduces alone
    .equ NTT_I, 516905902               @ multiplies by the root of part 2
    .equ NTT_CRT, -1321447746           @ multiplies by -1 / 65537
    .equ NTT_FORWARD, 75776             @ a sum of eight inputs, and three layers
    .equ NTT_INVERSE, 67584             @ a sum of eight, and three layers
    .equ FNT_SPLIT, 263168              @ a limb, and 2^8 times another
    .equ FNT_FORWARD, 268435456         @ what the products can centre
    .equ FNT_CENTRED, 36864             @ that, centred
    .equ FNT_PRODUCT, 283005            @ three folded products
    .equ FNT_INVERSE, 666400            @ a sum of eight folded products
    .equ CRT_RESULT, 402730328          @ the two digits of the CRT
