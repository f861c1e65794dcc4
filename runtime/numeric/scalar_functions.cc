// The mathematical functions that are too rare to be worth vector code.
#include <cmath>

#include "runtime/numeric/functions.h"

namespace foothill::numeric {
namespace {

// Toward zero, with the last bit set if anything was lost.
float NarrowToOdd(double value) {
  const auto nearest = static_cast<float>(value);
  if (nearest == value || !std::isfinite(nearest)) return nearest;
  const uint32_t overshot = std::abs(nearest) > std::abs(value) ? 1 : 0;
  return __builtin_bit_cast(float, (__builtin_bit_cast(uint32_t, nearest) - overshot) | 1);
}

void MapInDouble(const FunctionOperands& operands, double (*function)(double, double)) {
  for (size_t i = 0; i < operands.count; ++i) {
    const double result = function(operands.sources[0][i], operands.sources[1][i]);
    operands.dst[i] = operands.to_be_narrowed ? NarrowToOdd(result) : static_cast<float>(result);
  }
}

// Unlike std::lgamma, it writes no global.
double LogOfGamma(double x) {
  int sign = 0;
  return lgamma_r(x, &sign);
}

double DigammaOf(double x) {
  if (x == 0) return -1 / x;
  if (x < 0) {
    const double fraction = x - std::round(x);
    return fraction == 0 ? NAN : DigammaOf(1 - x) - M_PI / std::tan(M_PI * fraction);
  }
  // psi(x) = psi(x + 1) - 1 / x, until the asymptotic series has the precision of a double.
  double steps = 0;
  while (x < 20) steps += 1 / x++;
  const double z = 1 / (x * x);
  const double series =
      z * (1. / 12 - z * (1. / 120 - z * (1. / 252 - z * (1. / 240 - z * (1. / 132)))));
  return std::log(x) - 0.5 / x - series - steps;
}

}  // namespace

FunctionLoop FindScalarFunction(abi::Function function) {
#define FOOTHILL_IN_DOUBLE(name, expression)                                                 \
  case abi::Function::name:                                                                  \
    return [](const FunctionOperands& operands) {                                            \
      MapInDouble(operands,                                                                  \
                  [](double a, [[maybe_unused]] double b) -> double { return expression; }); \
    }
  switch (function) {
    FOOTHILL_IN_DOUBLE(kTan, std::tan(a));
    FOOTHILL_IN_DOUBLE(kAsin, std::asin(a));
    FOOTHILL_IN_DOUBLE(kAcos, std::acos(a));
    FOOTHILL_IN_DOUBLE(kAtan, std::atan(a));
    FOOTHILL_IN_DOUBLE(kSinh, std::sinh(a));
    FOOTHILL_IN_DOUBLE(kCosh, std::cosh(a));
    FOOTHILL_IN_DOUBLE(kAsinh, std::asinh(a));
    FOOTHILL_IN_DOUBLE(kAcosh, std::acosh(a));
    FOOTHILL_IN_DOUBLE(kAtanh, std::atanh(a));
    FOOTHILL_IN_DOUBLE(kErfc, std::erfc(a));
    FOOTHILL_IN_DOUBLE(kLogGamma, LogOfGamma(a));
    FOOTHILL_IN_DOUBLE(kDigamma, DigammaOf(a));
    FOOTHILL_IN_DOUBLE(kSign, (a > 0) - (a < 0));
    FOOTHILL_IN_DOUBLE(kPower, b == 2 ? a * a : std::pow(a, b));
    FOOTHILL_IN_DOUBLE(kRemainder, std::fmod(a, b));
    FOOTHILL_IN_DOUBLE(kHypot, std::hypot(a, b));
    FOOTHILL_IN_DOUBLE(kIsNan, std::isnan(a));
    FOOTHILL_IN_DOUBLE(kIsInfinite, std::isinf(a));
    FOOTHILL_IN_DOUBLE(kIsFinite, std::isfinite(a));
    FOOTHILL_IN_DOUBLE(kLogicalNot, a == 0);
    FOOTHILL_IN_DOUBLE(kLogicalAnd, a != 0 && b != 0);
    FOOTHILL_IN_DOUBLE(kLogicalOr, a != 0 || b != 0);
    FOOTHILL_IN_DOUBLE(kLogicalXor, (a != 0) != (b != 0));
    default:
      return nullptr;
  }
#undef FOOTHILL_IN_DOUBLE
}

}  // namespace foothill::numeric
