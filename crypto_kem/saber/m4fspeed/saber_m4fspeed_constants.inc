/* Written by crypto_kem/saber/m4fspeed/tables.py. Do not edit. */

    .equ ROOT, 80                       @ R, a root of order 8
    .equ Q, 40960001                    @ R^4 + 1, a prime
    .equ Q_INV, 40959999                @ -1/Q modulo 2^32
    .equ LAST_Q, 163840004              @ the modulus of the inverse's last layer
    .equ ROOT_Q, 8389                   @ w_q of R
    .equ SQUARE_Q, 671089               @ w_q of R^2
    .equ CUBE_Q, 53687090               @ w_q of R^3
    .equ NTT13_BOUND, 139651171         @ about 3.41 Q
    .equ NTT10_BOUND, 352066664         @ about 8.60 Q
    .equ NTT_SMALL_BOUND, 86643447      @ about 2.12 Q
    .equ PRODUCT13_BOUND, 31748872      @ about 0.78 Q
    .equ PRODUCT10_BOUND, 48889315      @ about 1.19 Q
    .equ INVERSE_BOUND, 1616982906      @ about 39.48 Q
