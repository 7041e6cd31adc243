// Makes a Testbench look like a chip to libgibbon.
#include "gibbon_sim.h"

#include <sys/random.h>
#include <unistd.h>

#include <algorithm>
#include <memory>

#include "testbench.h"

namespace {

// The library counts its time-outs in calls, so a stalled DMA soon hands control back.
constexpr int kDmaPatience = 256;
constexpr int kTestPatience = 1 << 20;

struct Chip : Testbench {
  using Testbench::Testbench;
  gibbon_device device;
  gibbon_unit_state unit;
  gibbon_software_state software;
  bool random_fails = false;
};

Chip &chip(void *user) { return *static_cast<Chip *>(user); }
Chip &chip(gibbon_device *device) { return chip(device->platform.user); }

bool draw_random(void *user, uint8_t *out, size_t len) { return !chip(user).random_fails && getentropy(out, len) == 0; }

size_t send_words(void *user, const uint8_t *data, size_t words) {
  size_t moved = 0;
  while (moved < words && chip(user).send_beat(data + 4 * moved, 4, false, kDmaPatience)) moved++;
  return moved;
}

size_t receive_words(void *user, uint8_t *data, size_t words) {
  size_t moved = 0;
  for (bool last; moved < words && chip(user).receive_beat(data + 4 * moved, &last, kDmaPatience);) moved++;
  return moved;
}

constexpr gibbon_streams kStreams = {send_words, receive_words};

}  // namespace

extern "C" {

uint32_t gibbon_io_read(uintptr_t base, uint32_t offset) {
  return reinterpret_cast<Chip *>(base)->access(false, offset, 0);
}

void gibbon_io_write(uintptr_t base, uint32_t offset, uint32_t value) {
  reinterpret_cast<Chip *>(base)->access(true, offset, value);
}

gibbon_device *gibbon_sim_open(bool stream_ports) { return gibbon_sim_power_up(stream_ports, kUsualPowerUp); }

gibbon_device *gibbon_sim_power_up(bool stream_ports, int seed) {
  auto opened = std::make_unique<Chip>(seed);
  const gibbon_platform platform = {reinterpret_cast<uintptr_t>(opened.get()), draw_random,
                                    stream_ports ? &kStreams : nullptr, opened.get()};
  return gibbon_init(&opened->device, &platform) == GIBBON_OK ? &opened.release()->device : nullptr;
}

void gibbon_sim_close(gibbon_device *device) { delete &chip(device); }

uint64_t gibbon_sim_cycles(gibbon_device *device) { return chip(device).cycles; }

void gibbon_sim_cancel(gibbon_device *device) { chip(device).cancelled = true; }

gibbon_status gibbon_sim_use_unit(gibbon_device *device) {
  return gibbon_init_unit(device, &device->platform, &chip(device).unit);
}

gibbon_status gibbon_sim_use_software(gibbon_device *device) {
  return gibbon_init_software(device, &device->platform, &chip(device).software);
}

void gibbon_sim_count(gibbon_device *device, gibbon_sim_counts *counts) { *counts = chip(device).counts; }

void gibbon_sim_entropy(gibbon_device *device, uint32_t mode, uint64_t seed) {
  chip(device).set_entropy(static_cast<gibbon_sim_entropy_mode>(mode), seed);
}

void gibbon_sim_sideload(gibbon_device *device, uint32_t params, const uint8_t *words) {
  chip(device).key_manager.hold(params, words);
}

void gibbon_sim_escalate(gibbon_device *device) { chip(device).escalate(); }

void gibbon_sim_stall(gibbon_device *device, uint32_t seed, uint32_t percent) { chip(device).stall(seed, percent); }

void gibbon_sim_fail_random(gibbon_device *device, bool fail) { chip(device).random_fails = fail; }

void gibbon_sim_reset(gibbon_device *device) { chip(device).reset(); }

void gibbon_sim_run(gibbon_device *device, uint64_t cycles) { chip(device).run(cycles); }

uint32_t gibbon_sim_read(gibbon_device *device, uint32_t offset) { return chip(device).access(false, offset, 0); }

void gibbon_sim_write(gibbon_device *device, uint32_t offset, uint32_t value) {
  chip(device).access(true, offset, value);
}

bool gibbon_sim_send(gibbon_device *device, const uint8_t *data, size_t len, bool last) {
  do {
    size_t bytes = std::min<size_t>(len, 4);
    len -= bytes;
    if (!chip(device).send_beat(data, bytes, last && len == 0, kTestPatience)) return false;
    data += bytes;
  } while (len);
  return true;
}

bool gibbon_sim_receive(gibbon_device *device, uint8_t *data, size_t len) {
  for (bool last; len >= 4; data += 4, len -= 4) {
    if (!chip(device).receive_beat(data, &last, kTestPatience) || last != (len == 4)) return false;
  }
  return len == 0;
}

uint32_t gibbon_sim_interrupts(gibbon_device *device) { return chip(device).interrupts(); }

bool gibbon_sim_bus_error(gibbon_device *device) { return chip(device).bus_error; }

void gibbon_sim_strobes(gibbon_device *device, uint32_t strobes) { chip(device).strobes = strobes & 15; }

size_t gibbon_sim_find(gibbon_device *device, const uint8_t *bytes, size_t len) {
  return chip(device).find(bytes, len);
}

uint64_t gibbon_sim_output_cycles(gibbon_device *device) { return chip(device).output_cycles; }
}
