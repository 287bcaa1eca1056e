/* The calls of QEMU's plugin interface that we use. Debian ships no header for them. */
#ifndef M55_QEMU_API_H
#define M55_QEMU_API_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct qemu_block qemu_block;
typedef struct qemu_instruction qemu_instruction;

enum { QEMU_NO_REGISTERS = 0, QEMU_READS_AND_WRITES = 3 };

void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id, void (*call)(uint64_t, qemu_block *));
void qemu_plugin_register_vcpu_insn_exec_cb(qemu_instruction *instruction,
                                            void (*call)(unsigned, void *), int flags, void *data);
void qemu_plugin_register_vcpu_mem_cb(qemu_instruction *instruction,
                                      void (*call)(unsigned, uint32_t, uint64_t, void *), int flags,
                                      int accesses, void *data);

size_t qemu_plugin_tb_n_insns(const qemu_block *block);
qemu_instruction *qemu_plugin_tb_get_insn(const qemu_block *block, size_t index);
uint64_t qemu_plugin_insn_vaddr(const qemu_instruction *instruction);
void *qemu_plugin_insn_haddr(const qemu_instruction *instruction);
unsigned qemu_plugin_mem_size_shift(uint32_t access);
bool qemu_plugin_mem_is_store(uint32_t access);

int qemu_plugin_install(uint64_t id, const void *about_qemu, int count, char **arguments);

#endif
