#include "driver.h"

#include <cstring>

#include "gibbon_regs.h"

namespace {

// The library counts its time-outs in calls, so a short wait here keeps a hang short.
constexpr int kCyclesPerBeat = 2;

Driver &driver(void *user) { return *static_cast<Driver *>(user); }

constexpr gibbon_streams kStreams = {
    [](void *user, const uint8_t *data, size_t words) { return driver(user).send(data, words); },
    [](void *user, uint8_t *data, size_t words) { return driver(user).receive(data, words); },
};

}  // namespace

extern "C" uint32_t gibbon_io_read(uintptr_t base, uint32_t offset) {
  return reinterpret_cast<Driver *>(base)->access(false, offset, 0);
}

extern "C" void gibbon_io_write(uintptr_t base, uint32_t offset, uint32_t value) {
  reinterpret_cast<Driver *>(base)->access(true, offset, value);
}

Driver::Driver(const gibbon_faults_job &job, Pins &pins)
    : job_(job), pins_(pins), signature_bytes_(gibbon_signature_bytes(&job.params)), entropy_state_(job.entropy_seed) {
  draw_entropy();
}

void Driver::open() {
  const gibbon_platform platform = {reinterpret_cast<uintptr_t>(this), nullptr, job_.stream_ports ? &kStreams : nullptr,
                                    this};
  result_.status = gibbon_init(&device_, &platform);
}

gibbon_faults_result Driver::call(uint8_t *signature) {
  if (result_.status != GIBBON_OK) return result_;
  const size_t n = job_.params.n;
  if (job_.signing) {
    std::memset(signature, 0xa5, signature_bytes_);  // So that zeros are the library's doing.
    const gibbon_options options = {.addrnd = job_.addrnd, .addrnd_len = n};
    result_.status = gibbon_sign(&device_, &job_.params, job_.key, 4 * n, &options, job_.message, job_.message_len,
                                 signature, signature_bytes_);
  } else {
    result_.status = gibbon_verify(&device_, &job_.params, job_.key, 2 * n, nullptr, job_.message, job_.message_len,
                                   job_.signature, signature_bytes_);
  }
  return result_;
}

uint32_t Driver::access(bool write, uint32_t offset, uint32_t value) {
  Inputs inputs = {.data = value, .address = static_cast<uint16_t>(offset), .select = true, .write = write};
  cycle(inputs);
  inputs.enable = true;
  value = cycle(inputs).read_data;
  if (!write && offset == REG_DATA_OUT) watch(value, true);
  return value;
}

size_t Driver::send(const uint8_t *data, size_t words) {
  size_t moved = 0;
  for (int waited = 0; moved < words && waited++ < kCyclesPerBeat;) {
    Inputs inputs = {.in_valid = true};
    std::memcpy(&inputs.data, data + 4 * moved, 4);
    if (cycle(inputs).in_ready) moved++, waited = 0;
  }
  return moved;
}

size_t Driver::receive(uint8_t *data, size_t words) {
  size_t moved = 0;
  for (int waited = 0; moved < words && waited++ < kCyclesPerBeat;) {
    const Outputs outputs = cycle({.out_ready = true});
    if (!outputs.out_valid) continue;
    std::memcpy(data + 4 * moved++, &outputs.out_data, 4);
    waited = 0;
  }
  return moved;
}

Outputs Driver::cycle(Inputs inputs) {
  inputs.entropy = entropy_;
  const Outputs outputs = pins_.cycle(inputs);
  if (outputs.entropy_request) draw_entropy();
  result_.alert |= outputs.alert;
  result_.escaped |= outputs.verdict_valid;

  // A word on the port's wires has left the chip, valid or not.
  const bool taken = outputs.out_valid && inputs.out_ready;
  if (outputs.out_data || taken) watch(outputs.out_data, taken);
  return outputs;
}

// A zero in a word's place releases nothing.
void Driver::watch(uint32_t word, bool taken) {
  if (!job_.signing) return;
  const bool is_next = released_bytes_ < signature_bytes_ && !std::memcmp(&word, job_.signature + released_bytes_, 4);
  if (word && !is_next) result_.escaped = true;
  if (taken && is_next) released_bytes_ += 4;
}

// The upper half of Knuth's 64-bit congruential generator. No result depends on the masks' quality.
void Driver::draw_entropy() {
  entropy_state_ = entropy_state_ * 6364136223846793005u + 1442695040888963407u;
  entropy_ = static_cast<uint32_t>(entropy_state_ >> 32);
}
