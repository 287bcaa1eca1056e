/* Written by crypto_core/bigmod/m55ntt/tables.py. Do not edit. */

    .equ DIGIT_BITS, 22                 @ of the radix
    .equ Q0, 79691761                   @ the first prime
    .equ Q0_HIGH, 19                    @ its digits
    .equ Q0_LOW, -15                    @ from the top
    .equ Q1, 42432961                   @ the second prime
    .equ CRT_FACTOR, -17953890          @ 1/Q0 modulo Q1
    .equ CRT_SHIFT, 1                   @ the most for which the next fits a word
    .equ CRT_QUOTIENT, -1817251697      @ CRT_FACTOR * 2^(31 + CRT_SHIFT) / Q1
