/* Written by crypto_kem/saber/m3fast/tables.py. Do not edit. */

@ 8 / d_p modulo 2^32.
    .equ WEIGHT_HALF, 2481536660        @ 4/45
    .equ WEIGHT_PLUS_1, 1431655764      @ -4/3
    .equ WEIGHT_MINUS_1, 3817748708     @ 4/9
    .equ WEIGHT_PLUS_2, 954437177       @ 1/9
    .equ WEIGHT_MINUS_2, 286331153      @ -1/15
