#include "recording.h"

#include <algorithm>
#include <string>

#include "driver.h"
#include "gibbon_regs.h"

namespace {

constexpr size_t kMostCheckpoints = 1024;

// Each half of access_probe's word.
constexpr uint32_t kActive = 0x8000, kRow = 0x7fff;

}  // namespace

Recording::Recording(Chip &chip, const gibbon_faults_job &job_to_run, uint32_t max_cycles)
    : job(job_to_run), signature(gibbon_signature_bytes(&job.params)), chip_(chip), max_cycles_(max_cycles) {
  find_elements();
  chip.reset();
  Driver driver(job, *this);
  driver.open();
  times.start = static_cast<uint32_t>(outputs.size());
  result = driver.call(signature.data());
  times.end = static_cast<uint32_t>(outputs.size());
}

void Recording::find_elements() {
  const auto elements = state_elements();
  rams_.resize(elements.size());
  for (size_t i = 0; i < elements.size(); i++) {
    const std::string name = elements[i].name;
    if (name.ends_with(".u_verdict.busy_o")) comparators_busy_.push_back(&elements[i]);
    if (!elements[i].ram) continue;
    const std::string probe = name.substr(0, name.rfind('.')) + ".u_access_probe.access_q";
    const auto found = std::ranges::find(elements, probe, &StateElement::name);
    if (found == elements.end()) throw Abandoned();
    rams_[i] = {&*found, std::vector<std::vector<Uses>>(elements[i].rows)};
    probed_.push_back(&rams_[i]);
  }
}

Outputs Recording::cycle(const Inputs &inputs) {
  const auto now = static_cast<uint32_t>(outputs.size());
  if (now == max_cycles_) throw Abandoned();
  if (now % interval == 0) save_checkpoint();
  if (inputs.enable && inputs.address == REG_VERDICT) times.verdict_read = now;
  for (const StateElement *busy : comparators_busy_) {
    if (!times.comparison && chip_.state().read(*busy)) times.comparison = now;
  }

  const Outputs seen = chip_.cycle(inputs, !job.signing);
  for (Ram *ram : probed_) {
    const auto access = static_cast<uint32_t>(chip_.state().read(*ram->probe));
    if (access & kActive) note_use(*ram, access & kRow, true);
    if (access >> 16 & kActive) note_use(*ram, access >> 16 & kRow, false);
  }
  return outputs.emplace_back(seen);
}

void Recording::save_checkpoint() {
  if (checkpoints.size() == kMostCheckpoints) {
    for (size_t i = 1; i < kMostCheckpoints / 2; i++) checkpoints[i] = std::move(checkpoints[2 * i]);
    checkpoints.resize(kMostCheckpoints / 2);
    interval *= 2;
  }
  chip_.state().save(checkpoints.emplace_back());
}

void Recording::note_use(Ram &ram, uint32_t row, bool read) {
  if (row >= ram.rows.size()) return;
  const auto now = static_cast<uint32_t>(outputs.size());
  auto &uses = ram.rows[row];
  if (!uses.empty() && uses.back().read == read && uses.back().last + 1 == now) {
    uses.back().last = now;
  } else {
    uses.push_back({now, now, read});
  }
}

Recording::Use Recording::next_use(const gibbon_faults_bit &ram_bit, uint64_t cycle) const {
  const auto &uses = rams_[ram_bit.element].rows[ram_bit.bit / state_elements()[ram_bit.element].width];
  const auto next = std::ranges::lower_bound(uses, cycle, {}, &Uses::last);
  return next == uses.end() ? Use{kNever, false} : Use{std::max<uint64_t>(next->first, cycle), next->read};
}
