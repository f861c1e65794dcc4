// One call of the operator: its tensors on the device, the ways to run it, and the verdict.
#pragma once

#include <gtest/gtest.h>

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "atb/atb_acl.h"
#include "mki/launch_param.h"
#include "reference.h"

namespace mla_test {

using Shape = std::vector<int64_t>;

struct Case {
  Type type = Type::kHalf;
  bool per_token = false;
  int cache_mode = 1;
  int tokens = 2;
  int heads = 3;
  bool wuk_nz = false;
  int page_rows = 128;
  bool weights_nz = true;  // Only MKI takes ND.
};

std::ostream& operator<<(std::ostream& out, const Case& c);

// A stream of device 0, and a context that has it.
aclrtStream Stream();
atb::Context* Context();

// Waits for the stream, and wants no error and nothing on stderr since `queue` began.
::testing::AssertionResult RunsCleanly(const std::function<int()>& queue);

class Step {
 public:
  explicit Step(const Case& c);

  // By the public operation's names. A tensor that the case has no use for is empty.
  atb::Tensor& operator[](const std::string& name) { return tensors_[name]; }
  void Reshape(const std::string& name, const Shape& shape);

  // Token 1, if there is one, has none.
  int32_t* slots() { return static_cast<int32_t*>(tensors_["slotmapping"].deviceData); }
  int cache_rows() const { return pages_ * case_.page_rows; }

  atb::infer::MlaPreprocessParam Param() const;
  atb::VariantPack Pack();
  // In the kernel's order, without parameters.
  Mki::LaunchParam KernelTensors();

  // The C interface. `replaced` has handles to pass in place of the step's own.
  atb::Status Plan(atb::Operation** operation, uint64_t* bytes,
                   const std::map<std::string, aclTensor*>& replaced = {});
  atb::Status Queue();

  // It lasts as long as the step.
  uint8_t* Allocate(size_t bytes);

  ::testing::AssertionResult MatchesReference();
  ::testing::AssertionResult IsUntouched();
  size_t Digest();

 private:
  template <class Element>
  void Add(const std::string& name, aclDataType type, const Shape& shape,
           const std::vector<Element>& values, aclFormat format = ACL_FORMAT_ND);
  void AddFloats(const std::string& name, const Shape& shape, const Floats& values,
                 aclFormat format = ACL_FORMAT_ND);
  void AddLayer(const char* suffix, const Layer& layer);
  void AddOutput(const std::string& name, aclDataType type, const Shape& shape,
                 aclFormat format = ACL_FORMAT_ND);
  void AddCache(const std::string& name, aclDataType type, int64_t width);
  std::vector<std::string> OutputNames() const;

  Case case_;
  int pages_;
  std::map<std::string, atb::Tensor> tensors_;
  std::vector<std::shared_ptr<void>> memory_;
};

}  // namespace mla_test
