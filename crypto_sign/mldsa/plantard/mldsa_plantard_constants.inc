/* Written by crypto_sign/mldsa/plantard/tables.py. Do not edit. */

    .equ Q, 8380417                     @ the modulus
    .equ Q_INV, 4236238847              @ -1/Q modulo 2^32
    .equ FACTOR_BYTES, 8                @ its whole number, and its part
    .equ ROW_BYTES, 24                  @ the three factors of a block
    .equ ROWS, 85                       @ of mldsa_twiddles
    .equ SHARED_TERMS, 7                @ of a row, that one reduction can take
    .equ FACTOR_ROUNDING, 255           @ of a product with a twiddle, in units of 2^-9
    .equ PRODUCT_ROUNDING, 145          @ of a product of two coefficients, in units of 2^-8
    .equ ROW_ROUNDING, 129              @ of a sum of them, likewise
    .equ NTT_BOUND, 4210683             @ about 0.502 Q
    .equ PRODUCT_BOUND, 4247722         @ about 0.507 Q
    .equ INVERSE_BOUND, 4190210         @ about 0.500 Q
