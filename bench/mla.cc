// MLA preprocessing through ATB, in half with scales per tensor and split caches.
#include <bit>
#include <memory>
#include <numeric>
#include <vector>

#include "atb/atb_infer.h"
#include "bench/device.h"

namespace foothill::bench {
namespace {

constexpr int64_t kHeads = 32;
constexpr int64_t kColumns = kHeads * 192;

class Tensors {
 public:
  template <class T>
  atb::Tensor Filled(T value, aclDataType type, std::initializer_list<int64_t> shape,
                     aclFormat format = ACL_FORMAT_ND) {
    atb::Tensor tensor{{type, format, {{}, shape.size()}}};
    std::ranges::copy(shape, tensor.desc.shape.dims);
    const auto array = std::make_shared<DeviceArray<T>>(atb::Utils::GetTensorNumel(tensor), value);
    tensor.deviceData = array->data();
    tensor.dataSize = atb::Utils::GetTensorSize(tensor);
    bytes_ += tensor.dataSize;
    arrays_.push_back(array);
    return tensor;
  }

  atb::Tensor Halves(float value, std::initializer_list<int64_t> shape) {
    return Filled(aclFloatToFloat16(value), ACL_FLOAT16, shape);
  }

  // With inputs that are all alike, each code is 2 and each result is depth / 1024.
  void AddLayer(atb::SVector<atb::Tensor>& to, int64_t depth, int64_t columns) {
    for (const atb::Tensor& tensor :
         {Halves(1, {depth}), Halves(0, {depth}), Halves(1, {1}), Filled<int8_t>(1, ACL_INT8, {1}),
          Filled<int8_t>(1, ACL_INT8, {columns, depth}, ACL_FORMAT_FRACTAL_NZ),
          Filled<uint64_t>(std::bit_cast<uint32_t>(0x1p-11f), ACL_INT64, {columns}),
          Filled<int32_t>(0, ACL_INT32, {columns})}) {
      to.push_back(tensor);
    }
  }

  double mebibytes() const { return static_cast<double>(bytes_) / (1 << 20); }

 private:
  std::vector<std::shared_ptr<void>> arrays_;
  uint64_t bytes_ = 0;
};

void MlaPreprocess(benchmark::State& state) {
  const int64_t tokens = state.range(0);
  Tensors tensors;
  const atb::Tensor kv_cache = tensors.Halves(0, {tokens / 128, 128, 1, 512});
  const atb::Tensor rope_cache = tensors.Halves(0, {tokens / 128, 128, 1, 64});
  const atb::Tensor slots = tensors.Filled<int32_t>(0, ACL_INT32, {tokens});
  std::iota(static_cast<int32_t*>(slots.deviceData),
            static_cast<int32_t*>(slots.deviceData) + tokens, 0);
  atb::VariantPack pack{{tensors.Halves(1, {tokens, 7168})},
                        {tensors.Halves(0, {tokens, kHeads, 512}), kv_cache,
                         tensors.Halves(0, {tokens, kHeads, 64}), rope_cache}};
  tensors.AddLayer(pack.inTensors, 7168, 2112);
  tensors.AddLayer(pack.inTensors, 1536, kColumns);
  for (const atb::Tensor& tensor : {tensors.Halves(1, {512}),
                                    tensors.Halves(1, {tokens, 64}),
                                    tensors.Halves(0, {tokens, 64}),
                                    tensors.Halves(1, {kHeads, 128, 512}),
                                    kv_cache,
                                    rope_cache,
                                    slots,
                                    {},
                                    {}}) {
    pack.inTensors.push_back(tensor);
  }

  using Param = atb::infer::MlaPreprocessParam;
  atb::Context* context = nullptr;
  atb::Operation* operation = nullptr;
  uint64_t bytes = 0;
  Check(atb::CreateContext(&context));
  Check(context->SetExecuteStream(Stream()));
  Check(atb::CreateOperation(Param{.cacheMode = Param::KROPE_CTKV}, &operation));
  Check(operation->Setup(pack, bytes, context));
  auto* workspace = static_cast<uint8_t*>(
      tensors.Filled<uint8_t>(0, ACL_UINT8, {static_cast<int64_t>(bytes)}).deviceData);
  for (auto _ : state) {
    Check(operation->Execute(pack, workspace, bytes, context));
    Synchronize();
  }
  state.counters["MiB"] = PeakMebibytes() - tensors.mebibytes();

  const auto* q = static_cast<const aclFloat16*>(pack.outTensors[0].deviceData);
  const int64_t count = tokens * kHeads * 512;
  if (std::count(q, q + count, aclFloatToFloat16(128 * 1.5f)) != count) {
    state.SkipWithError("wrong queries");
  }
  atb::DestroyOperation(operation);
  atb::DestroyContext(context);
}
BENCHMARK(MlaPreprocess)->Arg(128)->Arg(1024)->UseRealTime();

}  // namespace
}  // namespace foothill::bench
