#include "faulty_run.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace {

// Far beyond the library's time-outs for any job that can be recorded.
constexpr uint64_t kNeverReturns = uint64_t{1} << 33;

bool in_ram(const gibbon_faults_bit &bit) { return state_elements()[bit.element].ram; }

}  // namespace

FaultyRun::FaultyRun(Chip &chip, const Recording &recording, uint32_t cycle, std::span<const gibbon_faults_bit> bits,
                     bool shortcuts)
    : chip_(chip),
      recording_(recording),
      shortcuts_(shortcuts),
      rut_(chip, !recording.job.signing),
      flip_at_(cycle),
      flips_(bits.begin(), bits.end()) {
  if (shortcuts) postpone(bits, cycle);
}

// Until a flipped bit is read, the run is the recording's. So the flips can wait for that cycle, and those in rows that
// are written before it are lost.
void FaultyRun::postpone(std::span<const gibbon_faults_bit> bits, uint64_t cycle) {
  auto use = [&](const auto &bit) {
    return in_ram(bit) ? recording_.next_use(bit, cycle) : Recording::Use{cycle, true};
  };
  flip_at_ = Recording::kNever;
  for (const auto &bit : bits) {
    if (const auto next = use(bit); next.read) flip_at_ = std::min(flip_at_, next.cycle);
  }
  flips_.clear();
  std::ranges::copy_if(bits, std::back_inserter(flips_), [&](const auto &bit) { return use(bit).cycle >= flip_at_; });
  resume_at_ = flip_at_ - flip_at_ % recording_.interval;
}

Outputs FaultyRun::cycle(const Inputs &inputs) {
  const bool recorded = now_ < recording_.outputs.size();
  if (shortcuts_ && recorded && !diverged_ && now_ > flip_at_ && now_ % recording_.interval == 0) {
    std::vector<gibbon_faults_bit> left;
    if (differs_only_in_ram(recording_.checkpoints[now_ / recording_.interval], left)) postpone(left, now_);
  }
  if (now_ < resume_at_) return recording_.outputs[now_++];

  if (now_ == resume_at_) chip_.state().restore(recording_.checkpoints[now_ / recording_.interval]);
  if (now_ == flip_at_) {
    for (const auto &flip : flips_) chip_.state().flip(state_elements()[flip.element], flip.bit);
  }
  if (now_ == kNeverReturns) throw Abandoned();
  const Outputs outputs = recorded || !shortcuts_ ? chip_.cycle(inputs, !recording_.job.signing) : rut_.cycle(inputs);
  diverged_ = diverged_ || !recorded || outputs != recording_.outputs[now_];
  now_++;
  return outputs;
}

bool FaultyRun::differs_only_in_ram(const Checkpoint &checkpoint, std::vector<gibbon_faults_bit> &bits) const {
  // A checkpoint ends with the elements, in their order.
  const auto elements = state_elements();
  for (bool ram : {false, true}) {
    const uint8_t *saved = checkpoint.data() + checkpoint.size();
    for (auto index = static_cast<uint32_t>(elements.size()); index--;) {
      const StateElement &element = elements[index];
      const uint8_t *live = chip_.state().address(element);
      saved -= element.bytes();
      if (element.ram != ram || !std::memcmp(live, saved, element.bytes())) continue;
      if (!ram) return false;
      for (uint32_t at = 0; at < element.bytes(); at++) {
        for (unsigned changed = live[at] ^ saved[at]; changed; changed &= changed - 1) {
          const uint32_t column = at % element.stride * 8 + static_cast<uint32_t>(std::countr_zero(changed));
          bits.push_back({index, at / element.stride * element.width + column});
        }
      }
    }
  }
  return true;
}
