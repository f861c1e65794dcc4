// The enumerations that the kernel language has built in for the cube core.
#pragma once

// The fixpipe's conversions. A leading V takes a scale for each column.
enum QuantMode_t {
  NoQuant = 0,
  F322F16 = 1,
  VREQ8 = 2,
  REQ8 = 3,
  VDEQF16 = 4,
  DEQF16 = 5,
  VSHIFTS322S16 = 12,
  SHIFTS322S16 = 13,
  F322BF16 = 16,
  VQF322B8_PRE = 23,
  QF322B8_PRE = 24,
  // Of later chips.
  QF322HIF8_PRE = 25,
  QF322FP8_PRE = 26,
  QF322F32_PRE = 27,
  VQF322HIF8_PRE = 28,
  QF322F16_PRE = 32,
  VQF322F16_PRE = 33,
  QF322BF16_PRE = 34,
  QS322BF16_PRE = 35,
  VQF322BF16_PRE = 36,
  VQF322FP8_PRE = 37,
  VQF322F32_PRE = 38,
  VQS322BF16_PRE = 39,
};

enum pad_t {
  PAD_NONE = 0,
  PAD_MODE1,
  PAD_MODE2,
  PAD_MODE3,
  PAD_MODE4,
  PAD_MODE5,
  PAD_MODE6,
  PAD_MODE7,
  PAD_MODE8,
};
