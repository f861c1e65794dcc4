// How a cube core does the products of its block's vector cores, in the order in which each asks.
#pragma once

#include "acl_compat/ascendc/matmul/product.h"

namespace foothill::ascendc::matmul_engine {

// The cross-core flag with which both vector cores let the cube core start a product that they
// share.
inline constexpr uint32_t kOperandsReadyFlag = 9;

// Of the tiles or batches that it writes unasked, the cube core answers for this many but one
// singly, and then for all the rest at once.
inline constexpr uint32_t kMostStreamAnswers = 14;

enum class Answers : uint8_t { kNone, kAtEnd, kStream };

// A vector core's side of the session that is open on it.
class Client {
 public:
  // Faults if there is none.
  explicit Client(const char* call);

  // Without a task, only the answer is given.
  void Request(uint32_t object, const Problem& problem, const Task* task, Answers answers);
  void AwaitAnswer(uint32_t object) const;
  // Lets the other vector core use L0C, where this one has left a tile.
  void GiveUpTile();

  // Bytes of the system workspace, until so many more have been taken that the ring comes round.
  abi::Address Reserve(uint64_t bytes);
  // Copies a tensor from UB to there. It stays until the object's `slot` is kept again, or Forget.
  abi::Address Keep(uint32_t object, uint32_t slot, abi::Address ub, uint32_t bytes);
  void Forget(uint32_t object);

 private:
  uint64_t RingStart() const;

  const char* call_;
  Session& session_;
};

}  // namespace foothill::ascendc::matmul_engine
