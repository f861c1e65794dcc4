// Matrices in UB with their values in double precision, for tests of calls that work on rows.
#pragma once

#include <cmath>
#include <random>
#include <vector>

#include "tiling/tiling_api.h"
// Without the driver, this must follow the host's headers.
#include "kernel_operator.h"
#include "tests/support/kernel_test.h"

namespace foothill::testing {

using Doubles = std::vector<double>;

// Hands out the UB of a kernel.
class RowMemory {
 public:
  template <class T>
  AscendC::LocalTensor<T> Blank(uint32_t count) {
    AscendC::TBuf<> buffer;
    pipe_.InitBuffer(buffer, (count * sizeof(T) + 31) / 32 * 32);
    return buffer.Get<T>();
  }

  template <class T>
  AscendC::LocalTensor<T> Holding(const Doubles& values) {
    const AscendC::LocalTensor<T> tensor = Blank<T>(values.size());
    for (uint32_t i = 0; i < values.size(); ++i) tensor.SetValue(i, static_cast<T>(values[i]));
    return tensor;
  }

  // Seeded values that T holds exactly.
  template <class T>
  Doubles Draw(uint32_t count, double low, double high) {
    Doubles values(count);
    for (double& value : values)
      value = static_cast<T>(std::uniform_real_distribution(low, high)(random_));
    return values;
  }

 private:
  AscendC::TPipe pipe_;
  std::mt19937 random_{7};
};

// Each value `copies` times.
inline Doubles Repeated(const Doubles& values, uint32_t copies) {
  Doubles repeated;
  for (const double value : values) repeated.insert(repeated.end(), copies, value);
  return repeated;
}

// Within `ulps` units in the last place of T, for magnitudes of at least `floor`.
template <class T>
void ExpectValues(const char* name, const AscendC::LocalTensor<T>& tensor, const Doubles& expected,
                  double ulps = 1, double floor = 0) {
  const double ulp = sizeof(T) == 2 ? 0x1p-10 : 0x1p-23 * ulps;
  floor = std::max(floor, sizeof(T) == 2 ? 0x1p-14 : 0x1p-126);
  for (uint32_t i = 0; i < expected.size(); ++i) {
    const double actual = tensor.GetValue(i);
    if (actual == expected[i] || (std::isnan(actual) && std::isnan(expected[i]))) continue;
    ASSERT_TRUE(std::isfinite(expected[i])) << name << " " << i << " is " << actual;
    ASSERT_NEAR(actual, expected[i], std::max(std::abs(expected[i]), floor) * ulp)
        << name << " " << i;
  }
}

}  // namespace foothill::testing
