// Every flip-flop and RAM bit of a Verilated model, by name. src/gibbon/campaign generates the table from the design.
#ifndef GIBBON_STATE_MAP_H
#define GIBBON_STATE_MAP_H

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "campaign_model.h"

// A register, an unpacked array of them, or a RAM. Each row is little-endian, with zeros above its width.
struct StateElement {
  const char *name;
  uint32_t offset;  // In the model's root object.
  uint32_t width, rows;
  uint32_t stride;  // Bytes from one row to the next.
  bool ram;
  uint32_t written_row_offset;  // Of a uint32_t that holds the row that a RAM last wrote.

  size_t bytes() const { return size_t{rows} * stride; }
};

// In the order of their names.
std::span<const StateElement> state_elements();

extern "C" const StateElement *gibbon_state_elements(size_t *count);

// All state and the input pins. It fits any model of this build.
using Checkpoint = std::vector<uint8_t>;

// Use it between clock edges.
class StateMap {
 public:
  explicit StateMap(Model &model) : model_(model), root_(reinterpret_cast<uint8_t *>(model.rootp)) {}

  uint8_t *root() const { return root_; }
  uint8_t *address(const StateElement &element, uint32_t row = 0) const {
    return root_ + element.offset + size_t{row} * element.stride;
  }

  // The low 64 bits.
  uint64_t read(const StateElement &element, uint32_t row = 0) const;

  // Bits count through the rows. The logic that reads the bit sees the change at once.
  void flip(const StateElement &element, uint64_t bit);

  void save(Checkpoint &checkpoint) const;
  void restore(const Checkpoint &checkpoint);
  bool matches(const Checkpoint &checkpoint) const;

 private:
  void settle();

  Model &model_;
  uint8_t *root_;
};

#endif
