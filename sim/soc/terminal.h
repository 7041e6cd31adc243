// The far end of the SoC's UART: 8 data bits, no parity, one stop bit.
#ifndef GIBBON_TERMINAL_H
#define GIBBON_TERMINAL_H

#include <cstdint>
#include <deque>

template <unsigned kClocksPerBit>
class Terminal {
 public:
  // Both are called once a cycle.
  void listen(bool level) {
    if (level && heard_clocks_ == 0) return;
    unsigned bit = heard_clocks_ / kClocksPerBit;
    if (heard_clocks_++ % kClocksPerBit != kClocksPerBit / 2) return;
    if (bit < kStopBit) {
      byte_ = static_cast<uint8_t>(byte_ >> 1 | level << 7);
    } else {
      if (level) heard.push_back(byte_);
      heard_clocks_ = 0;
    }
  }

  bool drive() {
    if (to_send.empty()) return true;
    unsigned frame = 1u << kStopBit | unsigned{to_send.front()} << 1;
    bool level = frame >> sent_clocks_ / kClocksPerBit & 1;
    if (++sent_clocks_ == (kStopBit + 1) * kClocksPerBit) {
      to_send.pop_front();
      sent_clocks_ = 0;
    }
    return level;
  }

  std::deque<uint8_t> heard, to_send;

 private:
  static constexpr unsigned kStopBit = 9;

  unsigned heard_clocks_ = 0, sent_clocks_ = 0;
  uint8_t byte_ = 0;
};

#endif
