#include "toggle_counter.h"

#include <bit>
#include <cstring>
#include <map>

namespace {

template <typename Word>
Word load(const uint8_t *bytes) {
  Word word;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

template <typename Word>
uint32_t distance(const uint8_t *a, const uint8_t *b, size_t bytes) {
  int bits = 0;
  for (size_t i = 0; i < bytes; i += sizeof(Word)) bits += std::popcount<Word>(load<Word>(a + i) ^ load<Word>(b + i));
  return static_cast<uint32_t>(bits);
}

}  // namespace

ToggleCounter::ToggleCounter(const StateMap &state) : root_(state.root()), before_(sizeof(ModelRoot) / kLineBytes) {
  static_assert(sizeof(ModelRoot) % kLineBytes == 0);
  std::map<uint32_t, Line> masks;
  for (const auto &element : state_elements()) {
    if (element.ram) {
      rams_.push_back(element);
      continue;
    }
    for (uint32_t byte = element.offset; byte < element.offset + element.bytes(); byte++) {
      masks[byte / kLineBytes].words[byte % kLineBytes / 8] |= uint64_t{0xff} << byte % 8 * 8;
    }
  }
  for (const auto &[line, mask] : masks) {
    masked_lines_.push_back(line);
    masks_.push_back(mask);
  }
}

void ToggleCounter::start() {
  for (const auto &each : state_elements()) std::memcpy(before(each.offset), root_ + each.offset, each.bytes());
}

uint32_t ToggleCounter::count() {
  // The RAMs come first, because a line of flip-flops can hold a RAM's end too.
  uint32_t toggles = 0;
  for (const auto &ram : rams_) {
    size_t row = ram.offset + size_t{load<uint32_t>(root_ + ram.written_row_offset)} * ram.stride;
    if (ram.stride == sizeof(uint32_t)) {  // All of today's, and worth a path with no loop.
      toggles += distance<uint32_t>(root_ + row, before(row), sizeof(uint32_t));
      std::memcpy(before(row), root_ + row, sizeof(uint32_t));
    } else {
      toggles += distance<uint8_t>(root_ + row, before(row), ram.stride);
      std::memcpy(before(row), root_ + row, ram.stride);
    }
  }

  uint64_t sums[kLineWords] = {};
  const Line *mask = masks_.data();
  Line *lines = before_.data();
  for (uint32_t index : masked_lines_) {
    const Line now = load<Line>(root_ + index * kLineBytes), old = lines[index];
#pragma GCC unroll 1  // Leaves the loop to the vectoriser.
    for (size_t i = 0; i < kLineWords; i++) {
      sums[i] += static_cast<uint64_t>(std::popcount((now.words[i] ^ old.words[i]) & mask->words[i]));
    }
    lines[index] = now;
    mask++;
  }
  for (uint64_t sum : sums) toggles += static_cast<uint32_t>(sum);
  return toggles;
}

void ToggleCounter::count_each(uint32_t *toggles) const {
  const auto *old = reinterpret_cast<const uint8_t *>(before_.data());
  for (const auto &each : state_elements()) {
    *toggles++ = distance<uint8_t>(root_ + each.offset, old + each.offset, each.bytes());
  }
}
