// Strings cross between the libraries and a program that has libstdc++'s old string ABI.
#include <cstdlib>

#include "atb/atb_acl.h"
#include "mki_loader/op_register.h"

namespace {

class Lazy : public Mki::KernelBase {
 public:
  Lazy(const std::string& name, const Mki::BinHandle* handle) : KernelBase(name, handle) {}
};

REG_KERNEL_BASE(Lazy);

}  // namespace

int main() {
  const std::unique_ptr<Mki::Kernel> kernel(Mki::Ops::Instance().GetKernelInstance("Lazy"));
  atb::Operation* operation = nullptr;
  const bool right =
      kernel->GetName() == "Lazy" &&
      kernel->Init({}).Message() == "Lazy: CanSupport refused the call" &&
      atb::CreateOperation(atb::infer::MlaPreprocessParam(), &operation) == atb::NO_ERROR &&
      operation->GetName() == "MlaPreprocessOperation";
  atb::DestroyOperation(operation);
  return right ? EXIT_SUCCESS : EXIT_FAILURE;
}
