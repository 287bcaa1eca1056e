/* Written by crypto_sign/mldsa/helium/tables.py. Do not edit. */

    .equ Q, 8380417                     @ the modulus
    .equ Q_INV, 58728449                @ 1/Q modulo 2^32
    .equ NTT_BOUND, 42163868            @ about 5.03 Q
    .equ PRODUCT_BOUND, 4604134         @ about 0.55 Q
    .equ SUM_BOUND, 36833072            @ about 4.40 Q
    .equ INVERSE_BOUND, 4336545         @ about 0.52 Q
