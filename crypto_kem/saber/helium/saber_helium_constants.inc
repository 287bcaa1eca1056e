/* Written by crypto_kem/saber/helium/tables.py. Do not edit. */

    .equ Q, 40960001                    @ the modulus
    .equ Q_INV, 4254007297              @ 1/Q modulo 2^32
    .equ ROOT, 80                       @ Q = ROOT^4 + 1
    .equ ONE_Q, 52                      @ 2^31 / Q
    .equ NTT_BOUND, 401362750           @ about 9.80 Q
    .equ NTT_SMALL_BOUND, 129416442     @ about 3.16 Q
    .equ PRODUCT_BOUND, 32573909        @ about 0.80 Q
    .equ SUM_BOUND, 130295636           @ about 3.18 Q
