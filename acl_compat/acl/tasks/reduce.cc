// Copies that combine with their destination, as a kernel's atomic copies do.
#include <algorithm>

#include "acl_compat/acl/operands.h"
#include "acl_compat/acl/streams.h"
#include "runtime/isa/atomic_store.h"
#include "runtime/stream/transfer.h"

namespace foothill::acl {
namespace {

using abi::AtomicOperation;
using abi::Type;

constexpr uint64_t kStepBytes = uint64_t{64} * 1024;

Type ElementOf(aclDataType type) {
  constexpr std::pair<aclDataType, Type> kTypes[] = {
      {ACL_INT8, Type::kI8},     {ACL_INT16, Type::kI16}, {ACL_INT32, Type::kI32},
      {ACL_FLOAT16, Type::kF16}, {ACL_BF16, Type::kBF16}, {ACL_FLOAT, Type::kF32}};
  for (const auto& [name, element] : kTypes) {
    if (name == type) return element;
  }
  Refuse(ACL_ERROR_RT_FEATURE_NOT_SUPPORT,
         "type is %d, not int8, int16, int32, float16, bfloat16 or float", type);
}

isa::GlobalStore StoreFor(aclrtReduceKind kind, Type element) {
  // The last, ACL_RT_MEMCPY_SDMA_AUTOMATIC_EQUAL, assigns.
  constexpr AtomicOperation kOperations[] = {AtomicOperation::kAdd, AtomicOperation::kMax,
                                             AtomicOperation::kMin, AtomicOperation::kNone};
  CheckRange("kind", kind, ACL_RT_MEMCPY_SDMA_AUTOMATIC_SUM, ACL_RT_MEMCPY_SDMA_AUTOMATIC_EQUAL);
  Registers registers{};
  registers[abi::Register::kAtomicOperation] =
      static_cast<uint64_t>(kOperations[kind - ACL_RT_MEMCPY_SDMA_AUTOMATIC_SUM]);
  registers[abi::Register::kAtomicType] = static_cast<uint64_t>(element);
  return isa::GlobalStore(registers);
}

}  // namespace
}  // namespace foothill::acl

using namespace foothill;
using namespace foothill::acl;

aclError aclrtReduceAsync(void* dst, const void* src, uint64_t count, aclrtReduceKind kind,
                          aclDataType type, aclrtStream stream, void* reserve) {
  return Call(__func__, [&] {
    CheckReserved(reserve);
    const isa::GlobalStore store = StoreFor(kind, ElementOf(type));
    const size_t element_bytes = aclDataTypeSize(type);
    if (count == 0 || count % element_bytes != 0) {
      Refuse(ACL_ERROR_RT_PARAM_INVALID, "count is %d bytes, not a positive multiple of %d", count,
             element_bytes);
    }
    DeviceOperand("dst", dst, count, element_bytes);
    DeviceOperand("src", src, count, element_bytes);
    Submit(*OwnStream(stream), stream::MakeTask([=](stream::Execution& execution) {
      if (!CheckOperand(execution, dst, count) || !CheckOperand(execution, src, count)) return true;
      for (uint64_t& done = execution.progress; done < count;) {
        const uint64_t bytes = std::min(count - done, kStepBytes);
        store(static_cast<std::byte*>(dst) + done, static_cast<const std::byte*>(src) + done,
              bytes);
        done += bytes;
        if (done < count && execution.TurnIsOver()) return execution.Yield();
      }
      return true;
    }));
  });
}
