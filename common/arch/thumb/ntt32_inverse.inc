/* Steps of a six-layer inverse transform by Cooley-Tukey butterflies, on top of ntt32.inc. Its
 * 64 blocks have four words each. */

@ Ends a turn of layers 1 to 3, which takes eight blocks, and repeats until r0 is the word at [sp].
.macro ntt32_repeat_eighths label
    ldr.w r2, [sp]
    ntt32_store_waiting
    adds r0, #128
    cmp r0, r2
    bne.w \label
.endm

@ Layers 4 and 5. r0 is the polynomial, r1 the twiddles, and the word at [sp] is r0 + 128.
.macro ntt32_inverse_layers_4_and_5
2:  ntt32_load_twiddles
    ntt32_columns 4, 0, 256, 128
    ntt32_columns 4, 512, 256, 128
    ntt32_repeat 2b, 16
.endm

/* The last layer and the twist. The including file names these registers with .req:
 *
 *     low, high    coefficients n and n + 128    w, w_q           their twiddle
 *     t, q         as for ntt32_butterfly        low_q, high_q    the -w_q of their twists
 *
 * It also defines the macro `twist to, x, x_q, half, plus`, which may overwrite t and x. */

.macro ntt32_load_pair in, n
    ldr.w low, [\in, #4 * (\n)]
    ldr.w high, [\in, #4 * (\n) + 512]
.endm

@ One block of each half, from words at `in` to halfwords at `out`. With two spare registers named,
@ it adds to those halfwords. Each high coefficient waits in t for the next loads, so the caller
@ stores the last one, at byte 6 + 256.
.macro ntt32_last_layer out, in, plus_low, plus_high
    .irp n, 0, 1, 2, 3
    ntt32_load_pair \in, \n
    .ifnb \plus_low
    ldrh.w \plus_low, [\out, #2 * \n]
    ldrh.w \plus_high, [\out, #2 * \n + 256]
    .endif
    .if \n
    strh.w t, [\out, #2 * \n + 254]
    .endif
    ntt32_butterfly low, high, w, w_q, q, t
    twist low, low, low_q, b, \plus_low
    strh.w low, [\out, #2 * \n]
    twist t, high, high_q, t, \plus_high
    .endr
.endm
