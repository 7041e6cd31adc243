// The power model: how many of the design's flip-flop and RAM bits change at a clock edge.
#ifndef GIBBON_TOGGLE_COUNTER_H
#define GIBBON_TOGGLE_COUNTER_H

#include <cstdint>
#include <vector>

#include "campaign/state_map.h"

class ToggleCounter {
 public:
  explicit ToggleCounter(const StateMap &state);

  // Takes the present state as the one to compare with.
  void start();

  // Call it after every clock edge: of a RAM it sees only the latest row written.
  uint32_t count();

  // What the next count() will give, for each of state_elements(). Slow.
  void count_each(uint32_t *toggles) const;

 private:
  // Flip-flops lie scattered among the model's wires, so they are counted a cache line at a time, through a mask.
  static constexpr size_t kLineWords = 8, kLineBytes = 8 * kLineWords;
  struct alignas(kLineBytes) Line {
    uint64_t words[kLineWords];
  };

  uint8_t *before(size_t offset) { return reinterpret_cast<uint8_t *>(before_.data()) + offset; }

  const uint8_t *root_;
  std::vector<Line> before_;  // Laid out as the root object is.
  std::vector<Line> masks_;
  std::vector<uint32_t> masked_lines_;
  std::vector<StateElement> rams_;
};

#endif
