/* Written by crypto_kem/mlkem/helium/tables.py. Do not edit. */

    .equ Q, 3329                        @ the modulus
    .equ NTT_BOUND, 18289               @ of a transform
    .equ SUM_BOUND, 1940                @ of an inner product
    .equ INVERSE_BOUND, 5320            @ of an inverse transform
    .equ RECIPROCAL_15, 10              @ 2^15 / q
    .equ RECIPROCAL_26, 20159           @ 2^26 / q
    .equ RECIPROCAL_31, 645084          @ 2^31 / q
    .equ PLACES_BITS, 10                @ of an offset into mlkem_helium_places
