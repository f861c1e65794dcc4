// The registered operations and kernels. A library that hides its symbols has a registry of its
// own; other code shares one.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "mki/base/kernel_base.h"
#include "mki/base/operation_base.h"

namespace Mki {

class Ops {
 public:
  static Ops& Instance() {
    static auto& instance = *new Ops;
    return instance;
  }

  // The registry owns these.
  std::vector<Operation*> GetAllOperations() {
    const auto lock = Update();
    std::vector<Operation*> all;
    all.reserve(operations_.size());
    for (const auto& [name, entry] : operations_) all.push_back(entry.operation.get());
    return all;
  }
  Operation* GetOperationByName(const std::string& opName) {
    const auto lock = Update();
    const auto found = operations_.find(opName);
    MKI_CHECK(found != operations_.end(), "no operation is called " << opName, return nullptr);
    return found->second.operation.get();
  }

  // A new kernel that the caller owns, or null.
  Kernel* GetKernelInstance(const std::string& kernelName) {
    const auto lock = Update();
    const auto found = kernels_.find(kernelName);
    MKI_CHECK(found != kernels_.end(), "no kernel is called " << kernelName, return nullptr);
    return found->second.prototype->Clone();
  }

  void UpdateSchedule() { Update(); }

  // For the macros of op_register.h. Nothing is constructed until the first look-up, so the order
  // in which files register does not matter.
  template <class Class>
  bool AddOperation(const char* name) {
    const std::lock_guard lock(mutex_);
    operations_[name].create = [name] { return new Class(name); };
    return true;
  }
  template <class Class>
  bool AddKernel(const char* operation, const char* name) {
    const std::lock_guard lock(mutex_);
    KernelEntry& entry = kernels_[name];
    entry.operation = operation;
    entry.create = [name, code = &code_[name]] { return new Class(name, code); };
    return true;
  }
  bool AddCode(const char* kernel, const BinHandle::Code& code) {
    const std::lock_guard lock(mutex_);
    code_[kernel].Add(code);
    return true;
  }

 private:
  struct OperationEntry {
    std::function<OperationBase*()> create;
    std::unique_ptr<OperationBase> operation;
  };
  struct KernelEntry {
    std::string operation;  // Empty for a kernel that any operation may choose.
    KernelBase::KernelSelfCreator create;
    std::unique_ptr<KernelBase> prototype;
  };

  std::unique_lock<std::mutex> Update() {
    std::unique_lock lock(mutex_);
    for (auto& [name, kernel] : kernels_) {
      if (kernel.prototype != nullptr) continue;
      kernel.prototype.reset(kernel.create());
      SetKernelSelfCreator(*kernel.prototype, kernel.create);
      for (auto& operation : operations_) Offer(operation, name, kernel);
    }
    for (auto& operation : operations_) {
      OperationEntry& entry = operation.second;
      if (entry.operation != nullptr) continue;
      entry.operation.reset(entry.create());
      for (const auto& [name, kernel] : kernels_) Offer(operation, name, kernel);
    }
    return lock;
  }

  static void Offer(const std::pair<const std::string, OperationEntry>& to, const std::string& name,
                    const KernelEntry& kernel) {
    OperationBase* operation = to.second.operation.get();
    if (operation != nullptr && (kernel.operation.empty() || kernel.operation == to.first)) {
      operation->AddKernel(name, kernel.prototype.get());
    }
  }

  std::mutex mutex_;
  std::map<std::string, OperationEntry> operations_;
  std::map<std::string, KernelEntry> kernels_;
  std::map<std::string, BinHandle> code_;
};

}  // namespace Mki
