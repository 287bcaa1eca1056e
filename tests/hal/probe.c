/* Firmware for the tests of the HAL and of the chip models. It reads lines of a letter and two
 * hexadecimal numbers, and answers each with one line that ends in a hexadecimal number. */
#include "hal.h"

#define RCC_CFGR_AT 0x40023808

static volatile uint32_t initialised = 0x600DDA7A;
static volatile uint32_t zeroed;

static void send_hex(uint64_t value, int digits) {
    while (digits-- > 0) {
        hal_send((const uint8_t *)&"0123456789abcdef"[value >> 4 * digits & 15], 1);
    }
}

static uint32_t receive_hex(void) {
    uint32_t value = 0;
    for (int c = hal_receive_byte(); c >= '0'; c = hal_receive_byte()) {
        value = value << 4 | (uint32_t)(c >= 'a' ? c - 'a' + 10 : c - '0');
    }
    return value;
}

/* The routines of probe_routines.S */
void probe_spin(uint32_t rounds);
void probe_long_spin(uint32_t rounds);
uint32_t probe_load(uint32_t address);
void probe_store(uint32_t address, uint32_t value);
void probe_undefined(void);
void probe_load_multiple(uint32_t address);
void probe_jump(uint32_t address);
void probe_use_stack(uint32_t bytes);
void probe_guarded(uint32_t allowed, uint32_t used);
void probe_recurse(void);
uint32_t probe_conditional_load(uint32_t address);
void probe_use_fpu(void);
void probe_hot_code(uint32_t address);
void probe_load_pair(uint32_t address);
void probe_store_twice(uint32_t address, uint32_t first, uint32_t second);

static int random_bytes(uint32_t size) {
    uint8_t bytes[66]; /* up to 64, at an odd address, between two marks */
    for (size_t i = 0; i < sizeof bytes; i++) {
        bytes[i] = 0xEE;
    }
    int status = hal_rng(NULL, bytes + 1, size);
    for (size_t i = 0; i < size + 2; i++) {
        send_hex(bytes[i], 2);
    }
    hal_send((const uint8_t *)" ", 1);
    return status;
}

static uint64_t timed(void (*routine)(uint32_t), uint32_t argument) {
    uint64_t start = hal_get_time();
    routine(argument);
    return hal_get_time() - start;
}

static size_t measured_stack(uint32_t bytes) {
    hal_spraystack();
    probe_use_stack(bytes);
    volatile size_t used = hal_checkstack();
    return used;
}

/* Is deaf for a while, then sums the bytes up to a full stop; each reported loss adds 2^32. */
static uint64_t slow_reader(uint32_t rounds) {
    uint64_t sum = 0;
    probe_spin(rounds);
    for (int c = hal_receive_byte(); c != '.'; c = hal_receive_byte()) {
        sum += c < 0 ? 1ULL << 32 : (uint64_t)c;
    }
    return sum;
}

#ifdef HAL_CW308
static void pulse(uint32_t rounds) {
    hal_trigger(1);
    probe_spin(rounds);
    hal_trigger(0);
}
#endif

static void act(int command, uint32_t a, uint32_t b) {
    switch (command) {
    case 'c':
        hal_setup(a ? CLOCK_FAST : CLOCK_BENCHMARK);
        break;
    case 'P':
        probe_store(a, b);
        break;
    case 'T':
        probe_store(a, b);
        probe_store(a, b);
        probe_store(a, b);
        break;
    case 'u':
        hal_send((const uint8_t *)"half a line", a);
        probe_undefined();
        break;
    case 'm':
        probe_load_multiple(a);
        break;
    case 'j':
        probe_jump(a);
        break;
    case 'g':
        probe_guarded(a, b);
        break;
    case 'f':
        probe_use_fpu();
        break;
#ifdef HAL_CW308
    case 'x':
        pulse(a);
        break;
#endif
    case 'D':
        probe_load_pair(a);
        break;
    case 'S':
        probe_store_twice(RCC_CFGR_AT, a, b);
        break;
    case 'G':
        hal_guard_stack(a);
        break;
    case 'o':
        probe_recurse();
        break;
    default:
        break;
    }
}

static uint64_t answer(int command, uint32_t a, uint32_t b) {
    switch (command) {
    case 'd':
        return (uint64_t)zeroed << 32 | initialised;
    case 'e':
        return hal_is_emulated() != 0;
    case 'h':
        return hal_clock_hz();
    case 'p':
        return probe_load(a);
    case 'r':
        return random_bytes(a) < 0;
#ifdef HAL_RAM_CODE
    case 'H':
        return timed(probe_hot_code, a);
#endif
    case 't':
        return hal_get_time();
    case 'w':
        return timed(probe_spin, a);
    case 'L':
        return timed(probe_long_spin, a);
    case 's':
        return measured_stack(a);
    case 'z':
        return hal_get_stack_size();
    case 'i':
        return probe_conditional_load(a);
    case 'l':
        return slow_reader(a);
    default:
        act(command, a, b);
        return 0;
    }
}

int main(void) {
    hal_setup(CLOCK_BENCHMARK);
    hal_send_str("ready");
    for (int command = hal_receive_byte(); command != 'q'; command = hal_receive_byte()) {
        uint32_t a = receive_hex();
        uint32_t b = receive_hex();
        send_hex(answer(command, a, b), 16);
        hal_send_str("");
    }
    return 0;
}
