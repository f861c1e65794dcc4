// The operators of libopapi, called as a user calls them: both calls, then a synchronize.
#include <cmath>
#include <memory>
#include <vector>

#include "aclnnop/aclnn_dot.h"
#include "aclnnop/aclnn_dynamic_quant.h"
#include "aclnnop/aclnn_zero.h"
#include "bench/device.h"
#include "bench/operators.h"

namespace foothill::bench {
namespace {

std::shared_ptr<aclTensor> TensorAt(void* data, aclDataType type,
                                    const std::vector<int64_t>& shape) {
  return {aclCreateTensor(shape.data(), shape.size(), type, nullptr, 0, ACL_FORMAT_ND, shape.data(),
                          shape.size(), data),
          aclDestroyTensor};
}

// The counter `growth` is how much memory the calls need beyond their tensors, in MiB. The
// workspace is in it, and a copy of a tensor would be.
template <class First, class Second, class... Arguments>
void Measure(benchmark::State& state, First first, Second second, Arguments... arguments) {
  const double before = PeakMebibytes();
  uint64_t size = 0;
  aclOpExecutor* executor = nullptr;
  Check(first(arguments..., &size, &executor));
  Check(aclDestroyAclOpExecutor(executor));
  const DeviceArray<char> workspace(size + 1);
  for (auto _ : state) {
    Check(first(arguments..., &size, &executor));
    Check(second(workspace.data(), size, executor, Stream()));
    Synchronize();
  }
  // The function is run again with more iterations, and only its first run can raise the peak.
  static const double growth = PeakMebibytes() - before;
  state.counters["growth"] = growth;
}

void AclnnZero(benchmark::State& state) {
  const int64_t count = state.range(0) * kZeroElements;
  const DeviceArray<float> x(count, 1);
  const auto tensor = TensorAt(x.data(), ACL_FLOAT, {count});
  Measure(state, aclnnInplaceZeroGetWorkspaceSize, aclnnInplaceZero, tensor.get());
  if (std::count(x.data(), x.data() + count, 0) != count) state.SkipWithError("not zero");
}
BENCHMARK(AclnnZero)->Arg(1)->Arg(10)->UseRealTime();

void AclnnDot(benchmark::State& state) {
  const int64_t count = state.range(0) * kDotElements;
  const DeviceArray<float> x(count, 0.5F);
  const DeviceArray<float> y(count, 4);
  const DeviceArray<float> sum(1);
  const auto left = TensorAt(x.data(), ACL_FLOAT, {count});
  const auto right = TensorAt(y.data(), ACL_FLOAT, {count});
  const auto out = TensorAt(sum.data(), ACL_FLOAT, {});
  Measure(state, aclnnDotGetWorkspaceSize, aclnnDot, left.get(), right.get(), out.get());
  if (!(std::abs(sum[0] / count - 2) < 1e-5)) state.SkipWithError("wrong sum");
}
BENCHMARK(AclnnDot)->Arg(1)->Arg(10)->UseRealTime();

void AclnnDynamicQuant(benchmark::State& state) {
  const int64_t rows = state.range(0) * kQuantRows;
  const int64_t count = rows * kQuantColumns;
  const DeviceArray<_Float16> x(count);
  const DeviceArray<int8_t> y(count);
  const DeviceArray<float> scales(rows);
  FillRows(x.data(), rows);
  const auto input = TensorAt(x.data(), ACL_FLOAT16, {rows, kQuantColumns});
  const auto output = TensorAt(y.data(), ACL_INT8, {rows, kQuantColumns});
  const auto scale = TensorAt(scales.data(), ACL_FLOAT, {rows});
  Measure(state, aclnnDynamicQuantGetWorkspaceSize, aclnnDynamicQuant, input.get(), nullptr,
          output.get(), scale.get());
  if (!IsQuantized(y.data() + count - kQuantColumns)) state.SkipWithError("wrong levels");
}
BENCHMARK(AclnnDynamicQuant)->Arg(1)->Arg(10)->UseRealTime();

}  // namespace
}  // namespace foothill::bench
