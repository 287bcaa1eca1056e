/* Written by crypto_kem/mlkem/m3speed/tables.py. Do not edit. */

    .equ SUM_BOUND, 6660                @ of a sum of products
    .equ Q_INVERSE, 1806234369          @ modulo 2^32
    .equ PLANTARD_UNSCALE, -1745596501  @ the twiddle -2^32
