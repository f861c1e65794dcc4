// A Matmul object without its types. Its work is compiled into the library.
#pragma once

#include "foothill/ascendc/library/matmul/types.h"
#include "kernel_tiling/kernel_tiling.h"

namespace foothill::ascendc::matmul_engine {

// Arrays that go by operand have A first, whose outer axis is m, and then B, whose outer axis is n.
enum Side : uint8_t { kA, kB };

struct MatrixKind {
  abi::Type type;
  abi::Space space;
  CubeFormat format;
  LayoutMode layout;
  bool may_transpose;
  bool shared;  // By the vector cores of a block.
};

// The layout of a LocalTensor depends on the kernel's macros, so these make the tensor.
struct Callbacks {
  void (*copy_out)(const void* gm, const AscendC::TBuffAddr& sums, const void* params,
                   uint64_t info, uint64_t data);
  void (*copy_in[2])(const AscendC::TBuffAddr& panel, const void* gm, int row, int column, int rows,
                     int columns, uint64_t info, uint64_t data);
};

struct Traits {
  MatrixKind operands[2];
  MatrixKind result;
  abi::Type bias_type;
  MatmulConfig config;
  Policy policy;
  bool sparse;
  bool constant;  // The whole tiling is.
  Callbacks callbacks;
};

struct Operand {
  enum class Form : uint8_t { kNone, kTensor, kScalar };

  Form form;
  bool transposed;
  abi::Address address;  // Of a scalar, the value is a word of its copies.
};

// All that the cube core needs to know of a product.
struct Problem {
  enum class Scaling : uint8_t { kNone, kWhole, kPerColumn };

  Traits traits;
  TCubeTiling tiling;
  int32_t extent[2];  // This core's m and n.
  int32_t k;
  int32_t whole_extent[2];  // Those of the matrices that its operands are parts of.
  int32_t whole_k[2];
  int32_t whole_result_columns;  // 0 for B's.
  Operand operands[2];
  bool bias_fits;  // In the bias table.
  bool biased;
  abi::Address bias;
  Scaling scaling;
  abi::Address scales;  // For kWhole, the value is the scale.
  abi::Address positions;
  uint64_t user_info;
  uint64_t user_data;
  uint64_t precision;  // Bits of the control register.
  // L1 has A's panels, then B's, then a tile's bias and its scales.
  uint32_t l1;
  uint32_t panel_bytes[2];
  uint32_t l0c;
};

// Where results go.
struct Output {
  abi::Address address;
  uint8_t atomic = 0;
  bool sequential = false;      // Each tile densely, rather than at its place in the matrix.
  uint64_t bytes = UINT64_MAX;  // Of a tensor in UB.
};

// How the rows of a tile are fetched, in the form of GetTensorC that pads them.
struct PaddedRows {
  uint32_t rows;
  uint32_t columns;
  uint32_t src_gap;  // In bytes.
  uint32_t dst_gap;  // In blocks.
};

struct Batch {
  uint32_t counts[2] = {};
  uint32_t strides[2] = {};  // In elements; 0 for the layout's own.
  uint32_t loops = 1;
};

// Whether a call from a vector core waits for its result.
enum class Waiting : uint8_t { kNever, kNow, kLater };

// In bytes.
struct Room {
  uint32_t l1;
  uint32_t l0c;
};

struct Task;

// The methods have the meaning of Matmul's. Those of an object that is `served` act on a vector
// core, through the cube core of its block; those of any other act on a cube core.
class FOOTHILL_API Engine {
 public:
  Engine(const Traits& traits, bool served) : served_(served) { problem_.traits = traits; }

  // Says how much room the object needs, which Place must then give it. False if it does not act
  // on this core.
  bool Init(const TCubeTiling& tiling, Room& room);
  void Place(uint32_t l1, uint32_t l0c) {
    problem_.l1 = l1;
    problem_.l0c = l0c;
  }

  void SetWholeShape(int32_t m, int32_t n, int32_t ka, int32_t kb, int32_t result_columns);
  void SetShape(const char* call, int32_t m, int32_t n, int32_t k);
  void SetOperand(Side side, Operand operand, uint32_t bytes);
  void SetBias(abi::Address bias, uint32_t bytes);
  void DisableBias() { problem_.biased = false; }
  void SetScales(Problem::Scaling scaling, abi::Address scales);
  void SetPositions(abi::Address positions);
  void SetPrecision(bool reduced, int32_t rounding);
  void SetUserInfo(uint64_t info) { problem_.user_info = info; }
  void SetUserData(uint64_t data) { problem_.user_data = data; }
  void SetWorkspace(const volatile void* workspace) {
    workspace_ = reinterpret_cast<uintptr_t>(workspace);
  }

  // `sums` is null unless the kernel has its own place for them in L0C.
  bool Iterate(bool synchronous, bool accumulate, const abi::Address* sums);
  void FetchTile(const char* call, Output output, Waiting waiting,
                 const PaddedRows* padded = nullptr);
  void CopyResult(const char* call, Output ub, abi::Address global) const;
  // The next tile, or batch, that asynchronous work has left in the workspace.
  uint64_t AwaitTile(const char* call);
  uint64_t AwaitBatch(const char* call, const Batch& batch);
  void FetchBatch(Output ub, const Batch& batch);
  void IterateAll(Output output, Waiting waiting, bool pretend);
  void IterateBatch(Output output, Batch batch, bool accumulate, Waiting waiting);
  void IterateBatches(Output output, const Batch& batch, bool accumulate, Waiting waiting);
  void Wait(const char* call) const;
  void End();

  const Problem& problem() const { return problem_; }

 private:
  friend class Session;
  enum class Role : uint8_t { kIdle, kCube, kClient };

  Role role() const;
  bool ActsFor(const char* call) const;
  void RequireEnabled(const char* call, bool enabled, const char* field) const;
  void BeginProduct(const char* call, IterateMode mode);
  abi::Address Reachable(const char* call, uint32_t slot, abi::Address tensor,
                         uint32_t bytes) const;
  void Submit(Task task, Waiting waiting, const PaddedRows* padded = nullptr);
  uint32_t AwaitStreamed(const char* call);
  void DeliverToUb(const char* call, const Output& ub, abi::Address global,
                   const PaddedRows* padded) const;

  Problem problem_ = {};
  uint64_t workspace_ = 0;
  uint32_t next_tile_ = 0;
  uint32_t streamed_ = 0;  // Tiles or batches that the cube core writes to the workspace unasked.
  uint32_t fetched_ = 0;   // Of those.
  bool served_;
  bool initialized_ = false;
  bool holds_tile_ = false;  // L0C has sums that have not been fetched.
  bool bias_is_fresh_ = false;
  bool operands_are_fresh_ = false;
  uint8_t number_ = 0;  // Among the objects that were registered together.
};

// The link between a block's vector cores and the cube core that serves them. It lasts for the
// scope in which objects are registered.
class FOOTHILL_API Session {
 public:
  static constexpr uint32_t kMostObjects = 4;

  Session() = default;
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  void Add(Engine& object);
  // On the cube core it serves until the vector cores have left the scope, and returns false: the
  // rest of it is theirs.
  bool Open(const volatile void* system_workspace);

 private:
  friend class Client;

  struct Range {
    uint32_t begin;
    uint32_t end;
  };

  Engine* objects_[kMostObjects] = {};
  uint32_t count_ = 0;
  uint64_t system_workspace_ = 0;
  // In this core's part of that, which is a ring: what comes next, and each object's A, B and bias.
  uint32_t next_ = 0;
  Range kept_[kMostObjects][3] = {};
};

}  // namespace foothill::ascendc::matmul_engine
