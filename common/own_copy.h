/* Archives of several schemes share one copy of common/, and a linker takes the first that it
 * finds. That is right only if they were built alike: the depth of a wipe, the registers that it
 * clears and the watchdog's hook all follow the settings. So make and CMake derive SABER_SUFFIX
 * from any settings but the default ones, and the code that depends on them gets names of its own.
 *
 * Both C and assembly include this, through target.h. Other assembly of common/ is the same in
 * every build, and stays shared. */
#ifndef SABER_OWN_COPY_H
#define SABER_OWN_COPY_H

#define SABER_JOIN_EXPANDED(a, b) a##_##b
#define SABER_JOIN(a, b) SABER_JOIN_EXPANDED(a, b)

#ifdef SABER_SUFFIX
#define SABER_OWN(name) SABER_JOIN(name, SABER_SUFFIX)

#define saber_copy SABER_OWN(saber_copy)
#define saber_copy_if SABER_OWN(saber_copy_if)
#define saber_difference SABER_OWN(saber_difference)

#define saber_blank_stretches SABER_OWN(saber_blank_stretches)
#define saber_check_buffer_list SABER_OWN(saber_check_buffer_list)
#define saber_draw SABER_OWN(saber_draw)
#define saber_fingerprint SABER_OWN(saber_fingerprint)
#define saber_public_key_is_blank SABER_OWN(saber_public_key_is_blank)

#define saber_below_frame SABER_OWN(saber_below_frame)
#define saber_wipe SABER_OWN(saber_wipe)
#define saber_wipe_contexts SABER_OWN(saber_wipe_contexts)
#define saber_wipe_floor SABER_OWN(saber_wipe_floor)
#define saber_wipe_floor_without_float_flags SABER_OWN(saber_wipe_floor_without_float_flags)
#define saber_wipe_registers SABER_OWN(saber_wipe_registers)
#define saber_wipe_stack SABER_OWN(saber_wipe_stack)

#define saber_masked_shake256 SABER_OWN(saber_masked_shake256)
#define saber_masked_sponge_squeeze SABER_OWN(saber_masked_sponge_squeeze)
#define saber_masked_sponge_start SABER_OWN(saber_masked_sponge_start)
#define saber_sponge_absorb SABER_OWN(saber_sponge_absorb)
#define saber_sponge_finish SABER_OWN(saber_sponge_finish)
#define saber_sponge_next_block SABER_OWN(saber_sponge_next_block)
#define saber_sponge_open SABER_OWN(saber_sponge_open)
#define saber_sponge_read_lanes SABER_OWN(saber_sponge_read_lanes)
#define saber_sponge_sha3_256 SABER_OWN(saber_sponge_sha3_256)
#define saber_sponge_sha3_512 SABER_OWN(saber_sponge_sha3_512)
#define saber_sponge_squeeze SABER_OWN(saber_sponge_squeeze)
#define saber_sponge_start SABER_OWN(saber_sponge_start)
#define saber_sponge_start_numbered SABER_OWN(saber_sponge_start_numbered)
#define saber_stream_request SABER_OWN(saber_stream_request)
#define saber_stream_start SABER_OWN(saber_stream_start)
#define saber_stream_start_numbered SABER_OWN(saber_stream_start_numbered)
#define saber_streams_run SABER_OWN(saber_streams_run)
#define saber_streams_step SABER_OWN(saber_streams_step)

#if defined(SABER_KECCAK_IN_C) && !defined(__ASSEMBLER__)
#define saber_keccak_clear SABER_OWN(saber_keccak_clear)
#define saber_keccak_extract_lanes SABER_OWN(saber_keccak_extract_lanes)
#define saber_keccak_xor_lanes SABER_OWN(saber_keccak_xor_lanes)
#define saber_archives_differ_in_KECCAK_or_CORE SABER_OWN(saber_archives_differ_in_KECCAK_or_CORE)
#endif
#endif

#if defined(SABER_SUFFIX) && (defined(SABER_KECCAK_IN_C) || SABER_CODE_IN_RAM)
#define SABER_OWN_PERMUTATION(name) SABER_OWN(name)
#define saber_keccak_permute SABER_OWN(saber_keccak_permute)
#define saber_keccak_permute_two SABER_OWN(saber_keccak_permute_two)
#else
#define SABER_OWN_PERMUTATION(name) name
#endif

#endif
