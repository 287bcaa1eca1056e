/* Written by crypto_sign/mldsa/m4fspeed/tables.py. Do not edit. */

    .equ Q, 8380417                     @ the modulus
    .equ Q_INV, 4236238847              @ -1/Q modulo 2^32
    .equ RADIX, -4186625                @ 2^32 modulo Q
    .equ FOURTH_ROOT, 3572223           @ the one twiddle of the inverse's first two layers
    .equ FOURTH_ROOT_Q, 1830765815      @ its w_q
    .equ NTT_BOUND, 42082410            @ about 5.02 Q
    .equ PRODUCT_BOUND, 7488822         @ about 0.89 Q
    .equ INVERSE_BOUND, 6060587         @ about 0.72 Q
