/* Runs inside QEMU, and prices each instruction. Under the driver it also fences the buffers,
 * records branches and addresses, and hands control to Python. In a firmware it serves the count.
 *
 * Its arguments are two open descriptors: state=, a file to map, and line=, a socket. */
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "pipeline.h"
#include "qemu_api.h"
#include "state.h"

enum { BRANCH_EVENT, ADDRESS_EVENT, OPERAND_EVENT };

/* QEMU 9 dropped the first version of the interface. The calls that we use did not change. */
const int qemu_plugin_version = QEMU_MAJOR < 9 ? 1 : 2;

static state *shared;
static int line;
static uint32_t divisions;
static pipeline core;
static result results[REGISTERS];
static m7_branch branches[MOST_OPS];
static const op *running; /* its price waits for the next address, which shows if it branched */
static uint32_t accessed; /* by that instruction */

static void stop(uint32_t why, uint32_t pc, uint32_t address) {
    if (shared->stop == RUNNING) {
        shared->stop = why;
        shared->stop_pc = pc;
        shared->stop_address = address;
    }
}

static void record(const op *at, uint32_t kind, uint32_t value) {
    if (shared->event_count == MOST_EVENTS) {
        stop(NO_MEMORY, at->address, 0);
    } else if (shared->tracing) {
        shared->events[shared->event_count][0] = 4 * at->address + kind;
        shared->events[shared->event_count++][1] = value;
    }
}

static void settle(uint32_t next_address) {
    if (running) {
        const bool taken = next_address != running->address + running->size;
        const int64_t before = core.now;
        issue(shared->core, &core, (step){running, accessed, taken});
        if (shared->core == M7 && next_address) {
            m7_predict(&core, &branches[running - shared->ops], taken ? next_address : 0);
        }
        const uint64_t cycles = (uint64_t)(core.now - before);
        accessed = 0;
        shared->cycles += cycles;
        shared->profile[running->function] += cycles;
        if (has(running, DIVISION)) { /* its operands are unknown, so no two may look alike */
            record(running, OPERAND_EVENT, divisions++);
        }
        if (taken) {
            record(running, BRANCH_EVENT, next_address);
        }
    }
}

/* Python has the machine until it answers. Should it be gone, so is QEMU. */
static void wait_for_python(void) {
    char token = 0;
    if (write(line, &token, 1) != 1 || read(line, &token, 1) != 1) {
        _exit(1);
    }
}

static void on_pause(unsigned cpu, void *data) {
    (void)cpu, (void)data;
    if (running) {
        shared->stop_pc = shared->stop ? shared->stop_pc : running->address;
    }
    settle(0);
    running = NULL;
    memset(results, 0, sizeof results);
    memset(branches, 0, shared->op_count * sizeof *branches);
    core = empty_pipeline(results);
    wait_for_python();
}

static void on_instruction(unsigned cpu, void *data) {
    (void)cpu;
    settle(((const op *)data)->address);
    running = data;
    if (shared->cycles > shared->cycle_limit) {
        stop(DEADLINE, running->address, 0);
        wait_for_python();
    }
}

static void on_reading(unsigned cpu, void *counter) {
    (void)cpu;
    *(uint32_t *)counter = (uint32_t)shared->cycles;
}

static bool within(span area, uint32_t address, uint32_t size) {
    return address - area.start < area.size && address - area.start + size <= area.size;
}

static bool is_owned(span area, const uint8_t *owned, uint32_t address, uint32_t size) {
    return within(area, address, size) && !memchr(owned + (address - area.start), 0, size);
}

static void on_access(unsigned cpu, uint32_t access, uint64_t where, void *data) {
    const uint32_t address = (uint32_t)where, size = 1U << qemu_plugin_mem_size_shift(access);
    const op *at = data;
    (void)cpu;
    if (at != running) { /* the driver's own access, which QEMU may report as the last op's */
        return;
    }
    accessed = address;
    if (!shared->pause_at) {
        return;
    }
    record(at, ADDRESS_EVENT, address);
    if (has(at, VECTOR) && address % size != 0) {
        stop(UNALIGNED, at->address, address); /* QEMU lets it pass */
    }
    if (within(shared->stack, address, size)) {
        shared->lowest = address < shared->lowest ? address : shared->lowest;
        return;
    }
    const bool writable = is_owned(shared->buffers, shared->owned[0], address, size) ||
                          within(shared->variables, address, size);
    const bool readable = is_owned(shared->constants, shared->owned[1], address, size) ||
                          within(shared->code, address, size);
    if (!writable && (!readable || qemu_plugin_mem_is_store(access))) {
        stop(OUTSIDE, at->address, address);
    }
}

static int compare(const void *address, const void *one) {
    const uint32_t wanted = *(const uint32_t *)address, found = ((const op *)one)->address;
    return (wanted > found) - (wanted < found);
}

static void attach(qemu_instruction *instruction) {
    const uint32_t address = (uint32_t)qemu_plugin_insn_vaddr(instruction);
    op *found = bsearch(&address, shared->ops, shared->op_count, sizeof *found, compare);
    if (found) {
        qemu_plugin_register_vcpu_insn_exec_cb(instruction, on_instruction, QEMU_NO_REGISTERS,
                                               found);
        qemu_plugin_register_vcpu_mem_cb(instruction, on_access, QEMU_NO_REGISTERS,
                                         QEMU_READS_AND_WRITES, found);
    }
    if (address == shared->pause_at) {
        qemu_plugin_register_vcpu_insn_exec_cb(instruction, on_pause, QEMU_NO_REGISTERS, NULL);
    }
    if (address == shared->reader_at) { /* the counter is in the same memory as the code */
        uint8_t *code = qemu_plugin_insn_haddr(instruction);
        qemu_plugin_register_vcpu_insn_exec_cb(instruction, on_reading, QEMU_NO_REGISTERS,
                                               code + (int32_t)(shared->counter_at - address));
    }
}

static void on_translation(uint64_t id, qemu_block *block) {
    (void)id;
    for (size_t i = 0; i < qemu_plugin_tb_n_insns(block); i++) {
        attach(qemu_plugin_tb_get_insn(block, i));
    }
}

static int descriptor(const char *argument) {
    return (int)strtol(strchr(argument, '=') + 1, NULL, 10);
}

int qemu_plugin_install(uint64_t id, const void *about_qemu, int count, char **arguments) {
    (void)about_qemu, (void)count;
    shared =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor(arguments[0]), 0);
    line = descriptor(arguments[1]);
    core = empty_pipeline(results);
    qemu_plugin_register_vcpu_tb_trans_cb(id, on_translation);
    return shared == MAP_FAILED;
}
