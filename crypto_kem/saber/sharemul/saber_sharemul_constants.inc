/* Written by crypto_kem/saber/sharemul/tables.py. Do not edit. */

    .equ Q, 44683393                    @ the wide modulus
    .equ Q_INV, 3690565759              @ -1/Q modulo 2^32
    .equ SCALES, 433652660              @ C = 948 and D = 6617
    .equ EIGHTH_ROOT, 4275607228        @ of the second layer
    .equ EIGHTH_ROOT_Q, 2434077750      @ its w_q
    .equ FOURTH_ROOT, 21163330          @ of the inverse's second layer
    .equ FOURTH_ROOT_Q, 2034219072      @ its w_q
    .equ NTT32_BOUND, 144157872         @ about 3.23 Q
    .equ PRODUCT32_BOUND, 41695969      @ about 0.93 Q
    .equ INTT32_BOUND, 767806373        @ about 17.18 Q
    .equ P, 769                         @ the narrow modulus
    .equ P_INV, 3842571521              @ 1/P modulo 2^32
    .equ RATIO, 85                      @ 2^16 / P, rounded down
    .equ FLOOR_BIAS, 16                 @ makes up for the bits that a butterfly drops
    .equ FORWARD_LIFT, 6921             @ 9 P
    .equ INVERSE_LIFT, 13842            @ 18 P
    .equ SMALL_LIFT, 3845               @ 5 P
    .equ NTT16_LEAST, -6400             @ -4096, less P/2 for each layer
    .equ NTT16_MOST, 13321              @ as much above the lift
    .equ SHORT16_BOUND, 30239           @ 31 P below the least
    .equ PRODUCT16_BOUND, 384           @ P/2
    .equ INTT16_BOUND, 27282            @ the lift; three layers double, and three add P/2
