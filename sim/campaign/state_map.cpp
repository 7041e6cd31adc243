#include "state_map.h"

#include <algorithm>
#include <bit>
#include <cstring>

static_assert(std::endian::native == std::endian::little, "bits are found by their bytes");

namespace {

#pragma GCC diagnostic ignored "-Winvalid-offsetof"
#define SHAPE(name, member, width, rows) \
  name, offsetof(ModelRoot, member), width, rows, sizeof(std::declval<ModelRoot>().member) / rows
#define FLIP_FLOPS(name, member, width, rows) {SHAPE(name, member, width, rows), false, 0}
#define RAM(name, member, width, rows, row) {SHAPE(name, member, width, rows), true, offsetof(ModelRoot, row)}
#include "state_table.inc"

constexpr bool fills_its_rows(const StateElement &element) {
  return element.stride ==
         (element.width <= 64 ? std::bit_ceil((element.width + 7) / 8) : (element.width + 31) / 32 * 4);
}
static_assert(std::ranges::all_of(kElements, fills_its_rows), "the table's widths must be the model's");

// The order of a checkpoint.
constexpr std::span<const StateElement> kSaved[] = {kInputs, kElements};

}  // namespace

std::span<const StateElement> state_elements() { return kElements; }

const StateElement *gibbon_state_elements(size_t *count) {
  *count = std::size(kElements);
  return kElements;
}

uint64_t StateMap::read(const StateElement &element, uint32_t row) const {
  uint64_t value = 0;
  std::memcpy(&value, address(element, row), std::min<size_t>(element.stride, sizeof value));
  return value;
}

void StateMap::flip(const StateElement &element, uint64_t bit) {
  uint64_t column = bit % element.width;
  address(element, static_cast<uint32_t>(bit / element.width))[column / 8] ^= static_cast<uint8_t>(1 << column % 8);
  settle();
}

// The model computes what follows from its registers only at clock edges, and once at power-up, with this code.
void StateMap::settle() {
  for (bool first = true; settle_model_once(model_.rootp, first); first = false) {
  }
}

void StateMap::save(Checkpoint &checkpoint) const {
  checkpoint.clear();
  for (auto part : kSaved) {
    for (const auto &element : part)
      checkpoint.insert(checkpoint.end(), address(element), address(element, element.rows));
  }
}

void StateMap::restore(const Checkpoint &checkpoint) {
  const uint8_t *next = checkpoint.data();
  auto load = [&](std::span<const StateElement> part) {
    for (const auto &element : part) {
      std::memcpy(address(element), next, element.bytes());
      next += element.bytes();
    }
  };
  // The model takes changed pins for edges, so it sees them before the state is put back.
  load(kInputs);
  model_.eval();
  load(kElements);
  settle();
}

bool StateMap::matches(const Checkpoint &checkpoint) const {
  const uint8_t *next = checkpoint.data();
  for (auto part : kSaved) {
    for (const auto &element : part) {
      if (std::memcmp(address(element), next, element.bytes())) return false;
      next += element.bytes();
    }
  }
  return true;
}
