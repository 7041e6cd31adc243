// Traces of gibbon_top alone, driven by libgibbon through its registers. Keys so pass through the input FIFO, which
// the stream port would bypass.
#include <string_view>

#include "bench.h"
#include "gibbon_regs.h"
#include "testbench.h"

namespace {

constexpr int kLongestJob = 4096;  // Cycles, with room to spare: a SHA2 chain takes 1,024.

// Of the main copy, if there are two.
std::vector<StateElement> elements_ending(std::string_view ending) {
  std::vector<StateElement> found;
  for (const auto &element : state_elements()) {
    std::string_view name = element.name;
    if (name.ends_with(ending) && name.find(".u_shadow.") == name.npos) found.push_back(element);
  }
  return found;
}

// Sees the clock edge at which a lane stores a job's result, or the first row of it.
class ResultWatch {
 public:
  explicit ResultWatch(const StateMap &state) : state_(state) {
    auto pending = elements_ending(".u_job.pending_o"), rows = elements_ending(".u_job.row_o");
    for (size_t i = 0; i < pending.size(); i++) lanes_.push_back({pending[i], rows.at(i)});
  }

  void start() {
    for (auto &lane : lanes_) lane.awaited = lane.was_pending = false;
    stored();
  }

  bool stored() {
    bool any = false;
    for (auto &lane : lanes_) {
      bool pending = state_.read(lane.pending);
      uint64_t row = state_.read(lane.row);
      bool stores = lane.awaited && (!pending || row != lane.last_row);
      lane.awaited = pending && !stores && (lane.awaited || !lane.was_pending);
      lane.was_pending = pending;
      lane.last_row = row;
      any |= stores;
    }
    return any;
  }

 private:
  struct Lane {
    StateElement pending, row;
    bool was_pending = false, awaited = false;
    uint64_t last_row = 0;
  };

  const StateMap &state_;
  std::vector<Lane> lanes_;
};

}  // namespace

class Bench : public Testbench {
 public:
  Bench() {
    while (access(false, REG_STATUS, 0) & STATUS_BUSY_MASK) {
    }
    capabilities_ = access(false, REG_CAPABILITIES, 0);
    state_.save(wiped_);
  }

  gibbon_status record(const window_request &request, Trace &trace) {
    // A short window ends before its last result is stored. How many there are, a run to the end shows.
    bool ends_on_result = request.window != WINDOW_KEY_LOAD && request.window != WINDOW_SIGNATURE;
    if (ends_on_result && !results_in_window_) {
      if (!by_keygen(request)) {
        if (gibbon_status status = perform(request, nullptr, true); status != GIBBON_OK) return status;
      }
      results_in_window_ = by_keygen(request) ? 1 : results_;
    }
    trace.length = 0;
    gibbon_status status = perform(request, &trace, ends_on_result);
    if (cancelled) return GIBBON_OK;
    return status == GIBBON_OK && ends_on_result ? GIBBON_ERROR_TIMEOUT : status;
  }

  void begin_trace() {
    if (request_->with_key_load) start_recording();
  }

  void begin_window() {
    start_recording();
    watch_.start();
    in_window_ = true;
  }

 private:
  bool by_keygen(const window_request &request) const {
    return request.window == WINDOW_CHAIN && !(capabilities_ & CAPABILITIES_HASH_UNIT_MASK);
  }

  void start_recording() {
    if (trace_ && !recording_) counter_.start();
    recording_ = trace_ != nullptr;
  }

  gibbon_status perform(const window_request &request, Trace *trace, bool ends_on_result) {
    request_ = &request;
    trace_ = trace;
    watching_ = ends_on_result;
    awaiting_walker_ = by_keygen(request);
    cancelled = recording_ = in_window_ = false;
    results_ = 0;
    state_.restore(wiped_);
    set_entropy(request.masks ? GIBBON_SIM_ENTROPY_ON : GIBBON_SIM_ENTROPY_ZEROS, request.entropy_seed);

    const gibbon_platform platform = {reinterpret_cast<uintptr_t>(this), nullptr, nullptr, this};
    bool has_engine = capabilities_ & CAPABILITIES_ENGINE_MASK, has_unit = capabilities_ & CAPABILITIES_HASH_UNIT_MASK;
    gibbon_device engine, unit;
    gibbon_status status = has_engine ? gibbon_init(&engine, &platform) : GIBBON_OK;
    if (status == GIBBON_OK && has_unit) status = gibbon_init_unit(&unit, &platform, &unit_state_);
    if (status == GIBBON_OK) status = run_window(has_engine ? &engine : &unit, has_unit ? &unit : nullptr, &request);

    for (int seen = -1; status == GIBBON_OK && ends_on_result && !cancelled && seen != results_;) {
      seen = results_;
      run(kLongestJob);
    }
    return status;
  }

  // Cancelling makes the library give up at once.
  void clocked() override {
    if (cancelled) return;
    if (awaiting_walker_ && state_.read(walker_busy_.at(0))) {
      awaiting_walker_ = false;
      begin_window();
      if (!request_->with_key_load) return;
    }
    if (watching_ && in_window_ && watch_.stored() && ++results_ == results_in_window_) {
      cancelled = true;
    } else if (recording_) {
      trace_->record(counter_);
      if (trace_->full()) cancelled = true;
    }
  }

  StateMap state_{top_};
  ToggleCounter counter_{state_};
  ResultWatch watch_{state_};
  std::vector<StateElement> walker_busy_ = elements_ending(".u_leaves.busy_o");
  Checkpoint wiped_;
  uint32_t capabilities_ = 0;
  gibbon_unit_state unit_state_;

  const window_request *request_ = nullptr;
  Trace *trace_ = nullptr;
  bool recording_ = false, in_window_ = false, watching_ = false, awaiting_walker_ = false;
  int results_ = 0, results_in_window_ = 0;
};

extern "C" {

uint32_t gibbon_io_read(uintptr_t base, uint32_t offset) {
  return reinterpret_cast<Bench *>(base)->access(false, offset, 0);
}

void gibbon_io_write(uintptr_t base, uint32_t offset, uint32_t value) {
  reinterpret_cast<Bench *>(base)->access(true, offset, value);
}

void trace_begins(gibbon_device *device) { static_cast<Bench *>(device->platform.user)->begin_trace(); }
void window_begins(gibbon_device *device) { static_cast<Bench *>(device->platform.user)->begin_window(); }

Bench *gibbon_bench_open() { return new Bench; }
void gibbon_bench_close(Bench *bench) { delete bench; }

gibbon_status gibbon_bench_trace(Bench *bench, const window_request *request, Trace *trace) {
  return bench->record(*request, *trace);
}
}
