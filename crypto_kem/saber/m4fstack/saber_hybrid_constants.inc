/* Written by crypto_kem/saber/m4fstack/tables.py. Do not edit. */

    .equ Q, 25570049                    @ 3329 * 7681
    .equ BOTH_PRIMES, 503385345         @ one in each lane
    .equ SCALED_PAIR, 4049669448        @ (c, d) = (3400, -3743)
    .equ ROOT, 1222492                  @ w, of order 8
    .equ ROOT_Q, 205340364              @ its w_q
    .equ NTT32_BOUND, 93913201          @ about 3.67 Q
    .equ CRT_BOUND, 84748257            @ about 3.31 Q
    .equ INVERSE_BOUND, 707070438       @ about 27.65 Q
    .equ MONTGOMERY_3329, 218041601     @ p, and -1/p modulo 2^16
    .equ PAIR_3329_0, 27000890          @ k_0 = (58, 412)
    .equ PAIR_3329_1, 6684751           @ k_1 = (79, 102)
    .equ PAIR_3329_2, 4228841637        @ k_2 = (165, -1009)
    .equ PAIR_3329_3, 4283956497        @ k_3 = (-751, -169)
    .equ NTT_BOUND_3329, 18717          @ of the secret
    .equ RESIDUE_BOUND_3329, 3097       @ of the public operand
    .equ PRODUCT_BOUND_3329, 5202       @ after its reduction
    .equ MONTGOMERY_7681, 503258625     @ p, and -1/p modulo 2^16
    .equ PAIR_7681_0, 233047518         @ k_0 = (1502, 3556)
    .equ PAIR_7681_1, 10026597          @ k_1 = (-411, 152)
    .equ PAIR_7681_2, 4079093241        @ k_2 = (1529, -3294)
    .equ PAIR_7681_3, 2097874           @ k_3 = (722, 32)
    .equ SHRINK_SHIFT_7681, 13          @ 2^shift is near p
    .equ NTT_BOUND_7681, 29874          @ of the secret
    .equ RESIDUE_BOUND_7681, 5273       @ of the public operand
    .equ PRODUCT_BOUND_7681, 13455      @ after its reduction
