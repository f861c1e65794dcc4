// The calls of a Matmul object: each checks what it can, and has the cube core do the rest.
#include <algorithm>
#include <utility>

#include "acl_compat/ascendc/matmul/service.h"
#include "foothill/ascendc/core_state.h"
#include "runtime/abi/layout_move.h"
#include "runtime/abi/move.h"
#include "runtime/abi/sync.h"
#include "runtime/base/names.h"

namespace foothill::ascendc::matmul_engine {
namespace {

constexpr uint32_t kBiasSlot = 2;

abi::Address InWorkspace(uint64_t address) { return {abi::Space::kGlobal, address}; }

// The device leaves its own operands in L0A and L0B, where the products here have no need of them.
void RuinOperandBuffers(const char* call, const Problem& problem) {
  for (const Side side : kSides) {
    const uint64_t bytes =
        BytesIn(OperandType(problem), BaseOf(problem, side) * problem.tiling.baseK);
    const uint32_t fractals = bytes / (problem.traits.sparse ? 2 : 1) / abi::cube::kFractalBytes;
    const abi::Space space = side == kA ? abi::Space::kL0A : abi::Space::kL0B;
    const uint32_t most = abi::CurrentCore().chip->BytesOf(space) / abi::cube::kFractalBytes;
    abi::cube::Fill({call, {space, 0}, UINT32_MAX, 1, std::min(fractals, most), 0});
  }
}

}  // namespace

Engine::Role Engine::role() const {
  if (!served_ || problem_.traits.config.enableMixDualMaster)
    return OnCubeCore() ? Role::kCube : Role::kIdle;
  return OnCubeCore() ? Role::kIdle : Role::kClient;
}

bool Engine::ActsFor(const char* call) const {
  if (role() == Role::kIdle) return false;
  FOOTHILL_MATMUL_REQUIRE(call, initialized_,
                          "the Matmul object has no tiling; give it to REGIST_MATMUL_OBJ or Init");
  return true;
}

// The cube core that serves an object is compiled without what its configuration turns off.
void Engine::RequireEnabled(const char* call, bool enabled, const char* field) const {
  FOOTHILL_MATMUL_REQUIRE(call, enabled || role() != Role::kClient,
                          "the configuration's %s rules this call out", field);
}

bool Engine::Init(const TCubeTiling& tiling, Room& room) {
  if (role() == Role::kIdle) return false;
  problem_.tiling = tiling;
  room = AdoptTiling("Matmul::Init", problem_);
  next_tile_ = 0;
  return initialized_ = true;
}

void Engine::SetWholeShape(int32_t m, int32_t n, int32_t ka, int32_t kb, int32_t result_columns) {
  RequireEnabled("SetOrgShape", problem_.traits.config.enableSetOrgShape, "enableSetOrgShape");
  problem_.whole_extent[kA] = m;
  problem_.whole_extent[kB] = n;
  problem_.whole_k[kA] = ka;
  problem_.whole_k[kB] = kb;
  problem_.whole_result_columns = result_columns;
}

void Engine::SetShape(const char* call, int32_t m, int32_t n, int32_t k) {
  RequireEnabled(call, problem_.traits.config.enableSetTail, "enableSetTail");
  if (m != -1) problem_.extent[kA] = m;
  if (n != -1) problem_.extent[kB] = n;
  if (k != -1) problem_.k = k;
}

// A tensor in UB is copied at once, so the kernel may then reuse it.
abi::Address Engine::Reachable(const char* call, uint32_t slot, abi::Address tensor,
                               uint32_t bytes) const {
  if (tensor.space == abi::Space::kGlobal || tensor.space == abi::Space::kL1) return tensor;
  FOOTHILL_MATMUL_REQUIRE(call, tensor.space == abi::Space::kUb && role() == Role::kClient,
                          "the tensor is in %s; it must be in GM or TSCM or, for an object that a "
                          "vector core drives, in UB",
                          NameOf(tensor.space));
  return Client(call).Keep(number_, slot, tensor, bytes);
}

void Engine::SetOperand(Side side, Operand operand, uint32_t bytes) {
  if (role() == Role::kIdle) return;
  operand.address =
      Reachable(side == kA ? "SetTensorA" : "SetTensorB", side, operand.address, bytes);
  problem_.operands[side] = operand;
  operands_are_fresh_ = true;
  next_tile_ = 0;
}

void Engine::SetBias(abi::Address bias, uint32_t bytes) {
  constexpr const char* kCall = "SetBias";
  const Traits& traits = problem_.traits;
  if (!traits.config.enableSetBias || !ActsFor(kCall)) return;
  FOOTHILL_MATMUL_REQUIRE(kCall, problem_.tiling.isBias != 0,
                          "the tiling's isBias is 0, so it has no room for one");
  FOOTHILL_MATMUL_REQUIRE(kCall, problem_.bias_fits,
                          "baseN is %d, which is more than the bias table holds",
                          problem_.tiling.baseN);
  FOOTHILL_MATMUL_REQUIRE(kCall, !traits.config.isPartialOutput, "isPartialOutput takes no bias");
  FOOTHILL_MATMUL_REQUIRE(
      kCall,
      traits.bias_type == SumType(problem_) ||
          (traits.bias_type == abi::Type::kF16 && SumType(problem_) == abi::Type::kF32),
      "a product of %s cannot have a bias of %s", NameOf(OperandType(problem_)),
      NameOf(traits.bias_type));
  problem_.bias = Reachable(kCall, kBiasSlot, bias, bytes);
  problem_.biased = bias_is_fresh_ = true;
  if (role() == Role::kCube) next_tile_ = 0;
}

void Engine::SetScales(Problem::Scaling scaling, abi::Address scales) {
  const char* call = scaling == Problem::Scaling::kWhole ? "SetQuantScalar" : "SetQuantVector";
  RequireEnabled(call, problem_.traits.config.enableQuantVector, "enableQuantVector");
  FOOTHILL_MATMUL_REQUIRE(call,
                          scales.space == abi::Space::kGlobal || scales.space == abi::Space::kL1,
                          "the tensor is in %s, and must be in GM or L1", NameOf(scales.space));
  problem_.scaling = scaling;
  problem_.scales = scales;
}

void Engine::SetPositions(abi::Address positions) {
  FOOTHILL_MATMUL_REQUIRE("SetSparseIndex", problem_.traits.sparse && role() != Role::kClient,
                          "it needs a SparseMatmulType for B, and ASCENDC_CUBE_ONLY");
  problem_.positions = positions;
}

void Engine::SetPrecision(bool reduced, int32_t rounding) {
  FOOTHILL_MATMUL_REQUIRE("SetHF32", rounding == 0 || rounding == 1,
                          "transMode is %d; it must be 0 or 1", rounding);
  problem_.precision = (reduced ? abi::cube::kReducedPrecision : 0) |
                       (rounding == 1 ? abi::cube::kReducedTiesAway : 0);
  if (role() == Role::kCube) UsePrecision("SetHF32", problem_.precision);
}

void Engine::BeginProduct(const char* call, IterateMode mode) {
  RequireEnabled(call, (problem_.traits.config.iterateMode & mode) != 0, "iterateMode");
  FOOTHILL_MATMUL_REQUIRE(
      call, mode >= ITERATE_MODE_BATCH || problem_.traits.operands[kA].layout == LayoutMode::NONE,
      "matrices that have a LayoutMode take IterateBatch");
  CheckProduct(call, problem_);
  // A request carries its bias with its operands, so new ones without it have none.
  const bool has_new_bias = std::exchange(bias_is_fresh_, false);
  if (std::exchange(operands_are_fresh_, false) && role() == Role::kClient)
    problem_.biased &= has_new_bias;
  if (role() == Role::kCube) RuinOperandBuffers(call, problem_);
  streamed_ = fetched_ = 0;
}

void Engine::Submit(Task task, Waiting waiting, const PaddedRows* padded) {
  const Output given = task.output;
  const bool to_ub = given.address.space == abi::Space::kUb;
  FOOTHILL_MATMUL_REQUIRE(
      task.call,
      given.atomic <= 3 && (given.atomic == 0 || given.address.space == abi::Space::kGlobal),
      "enAtomic is %u; it may be 0 to 3 for GM, and else only 0", given.atomic);
  holds_tile_ = task.kind == Task::Kind::kMultiply;
  if (role() == Role::kCube) {
    FOOTHILL_MATMUL_REQUIRE(task.call, !to_ub,
                            "the tensor is in UB, which this chip's cube core cannot write");
    return Perform(problem_, task, [] {});
  }
  Client client(task.call);
  FOOTHILL_MATMUL_REQUIRE(task.call, !to_ub || waiting == Waiting::kNow,
                          "a result in UB cannot be asynchronous");
  if (to_ub) task.output.address = client.Reserve(given.bytes);
  client.Request(number_, problem_, &task,
                 streamed_ != 0               ? Answers::kStream
                 : waiting != Waiting::kNever ? Answers::kAtEnd
                                              : Answers::kNone);
  if (waiting == Waiting::kNow) client.AwaitAnswer(number_);
  if (!to_ub) return;
  // Rows of ND_ALIGN that were packed are spread out again on their way into UB.
  const Tile tile = TileAt(problem_, task.tile);
  const uint32_t matrices =
      task.kind == Task::Kind::kBatch ? ResultsOf(problem_, task.batch, 0).count : 1;
  if (padded != nullptr || !given.sequential ||
      problem_.traits.result.format != CubeFormat::ND_ALIGN) {
    return DeliverToUb(task.call, given, task.output.address, padded);
  }
  const PaddedRows rows{tile.extent[kA], tile.extent[kB], 0, 0};
  const uint64_t stride =
      BytesIn(problem_.traits.result.type, ResultsOf(problem_, {{1, 1}}, 0).matrix_stride);
  for (uint32_t matrix = 0; matrix < matrices; ++matrix) {
    DeliverToUb(task.call, {Beyond(given.address, matrix * stride)},
                Beyond(task.output.address, matrix * stride), &rows);
  }
}

void Engine::DeliverToUb(const char* call, const Output& ub, abi::Address global,
                         const PaddedRows* padded) const {
  if (padded == nullptr)
    return abi::Move({call, ub.address, global, ub.bytes / abi::kBlockBytes * abi::kBlockBytes});
  const uint32_t bytes = BytesIn(problem_.traits.result.type, padded->columns);
  const uint64_t pitch =
      RoundedUp(bytes, abi::kBlockBytes) + uint64_t{padded->dst_gap} * abi::kBlockBytes;
  abi::MoveStrips({call,
                   ub.address,
                   global,
                   1,
                   padded->rows,
                   bytes,
                   abi::kBlockBytes,
                   {0, pitch, abi::kBlockBytes},
                   {0, bytes + padded->src_gap, abi::kBlockBytes}});
}

void Engine::CopyResult(const char* call, Output ub, abi::Address global) const {
  if (!ActsFor(call)) return;
  FOOTHILL_MATMUL_REQUIRE(call, role() == Role::kClient, "this chip's cube core cannot write UB");
  DeliverToUb(call, ub, global, nullptr);
}

bool Engine::Iterate(bool synchronous, bool accumulate, const abi::Address* sums) {
  constexpr const char* kCall = "Iterate";
  if (!ActsFor(kCall)) return false;
  const Traits& traits = problem_.traits;
  FOOTHILL_MATMUL_REQUIRE(
      kCall,
      traits.policy != Policy::kThreeByThree && !(served_ && traits.config.enableMixDualMaster),
      "NBuffer33MatmulPolicy and enableMixDualMaster take only IterateAll");
  FOOTHILL_MATMUL_REQUIRE(
      kCall,
      (traits.result.space == abi::Space::kL0C) == (sums != nullptr) &&
          (sums == nullptr || (sums->space == abi::Space::kL0C && role() == Role::kCube)),
      "a tensor for the sums goes with a C in CO1, must be there itself, and needs "
      "ASCENDC_CUBE_ONLY");
  if (next_tile_ == 0) BeginProduct(kCall, ITERATE_MODE_NORMAL);
  const uint32_t tiles = CountTiles(problem_);
  if (next_tile_ >= tiles) return false;
  FOOTHILL_MATMUL_REQUIRE(
      kCall, !accumulate || sums != nullptr || traits.config.isPartialOutput || tiles == 1,
      "enPartialSum needs a result of one base block, but this one has %u", tiles);
  const uint32_t tile = next_tile_++;
  if (accumulate && role() == Role::kCube) problem_.biased = false;
  if (synchronous || role() == Role::kCube) {
    Submit({Task::Kind::kMultiply,
            kCall,
            tile,
            accumulate,
            {sums != nullptr ? *sums : abi::Address{}}},
           Waiting::kNever);
  } else if (tile == 0) {
    FOOTHILL_MATMUL_REQUIRE(kCall, workspace_ != 0,
                            "the asynchronous form needs SetWorkspace first");
    streamed_ = tiles;
    Submit({Task::Kind::kAll, kCall, 0, accumulate, {InWorkspace(workspace_), 0, true}},
           Waiting::kNever);
  }
  return true;
}

uint32_t Engine::AwaitStreamed(const char* call) {
  FOOTHILL_MATMUL_REQUIRE(call, fetched_ < streamed_,
                          "no asynchronous result is left: %u of %u have been fetched", fetched_,
                          streamed_);
  if (fetched_ < kMostStreamAnswers) Client(call).AwaitAnswer(number_);
  return fetched_++;
}

uint64_t Engine::AwaitTile(const char* call) {
  if (!ActsFor(call)) return 0;
  const uint64_t elements = problem_.tiling.baseM * problem_.tiling.baseN;
  return workspace_ + BytesIn(problem_.traits.result.type, AwaitStreamed(call) * elements);
}

void Engine::FetchTile(const char* call, Output output, Waiting waiting, const PaddedRows* padded) {
  if (!ActsFor(call) || output.address.space == abi::Space::kL0C) return;
  RequireEnabled(call, problem_.traits.config.enableGetTensorC, "enableGetTensorC");
  if (streamed_ == 0) {
    FOOTHILL_MATMUL_REQUIRE(call, holds_tile_ && next_tile_ != 0,
                            "no Iterate has left a tile to fetch");
    return Submit({Task::Kind::kStore, call, next_tile_ - 1, false, output}, waiting, padded);
  }
  FOOTHILL_MATMUL_REQUIRE(
      call, output.address.space == abi::Space::kUb && output.atomic == 0,
      "after an asynchronous Iterate the tile can only be copied to UB, and not atomically");
  const abi::Address stored = InWorkspace(AwaitTile(call));
  const Tile tile = TileAt(problem_, fetched_ - 1);
  const PaddedRows rows{tile.extent[kA], tile.extent[kB], 0, 0};
  if (padded == nullptr && problem_.traits.result.format == CubeFormat::ND_ALIGN) padded = &rows;
  // The device fills the whole tensor, and so may read the next tile before it is there.
  output.bytes = std::min(output.bytes, BytesIn(problem_.traits.result.type,
                                                problem_.tiling.baseM * problem_.tiling.baseN));
  DeliverToUb(call, output, stored, padded);
}

void Engine::IterateAll(Output output, Waiting waiting, bool pretend) {
  constexpr const char* kCall = "IterateAll";
  constexpr abi::CrossCoreMode kInBlock = abi::CrossCoreMode::kWithinBlock;
  const Traits& traits = problem_.traits;
  // Both kinds of core then run the kernel, and meet around each product.
  const bool meets = served_ && traits.config.enableMixDualMaster;
  if (meets && !OnCubeCore()) {
    abi::SignalCores(kCall, abi::Pipe::kMte3, kInBlock, kOperandsReadyFlag);
    if (waiting == Waiting::kNow) Wait(kCall);
  }
  if (!ActsFor(kCall)) return;
  FOOTHILL_MATMUL_REQUIRE(kCall, !traits.config.isPartialOutput,
                          "isPartialOutput takes only Iterate");
  FOOTHILL_MATMUL_REQUIRE(
      kCall,
      (traits.result.space == abi::Space::kL0C) == (output.address.space == abi::Space::kL0C),
      "the tensor must be in CO1 if, and only if, C's MatmulType is");
  if (pretend && role() == Role::kClient) {
    FOOTHILL_MATMUL_REQUIRE(kCall, traits.operands[kA].shared || traits.operands[kB].shared,
                            "fakeMsg needs an operand with IBSHARE");
    Client(kCall).Request(number_, problem_, nullptr,
                          waiting != Waiting::kNever ? Answers::kAtEnd : Answers::kNone);
    if (waiting == Waiting::kNow) Wait(kCall);
    return;
  }
  if (meets) abi::WaitCores(kCall, kOperandsReadyFlag);
  if (role() == Role::kClient || next_tile_ >= CountTiles(problem_)) next_tile_ = 0;
  if (next_tile_ == 0) BeginProduct(kCall, ITERATE_MODE_ALL);
  // On the device only the served form looks at enSequentialWrite.
  output.sequential &= role() == Role::kClient;
  Submit({Task::Kind::kAll, kCall, std::exchange(next_tile_, CountTiles(problem_)), false, output},
         waiting);
  if (meets && waiting != Waiting::kNever)
    abi::SignalCores(kCall, abi::Pipe::kFix, kInBlock, number_);
}

void Engine::IterateBatch(Output output, Batch batch, bool accumulate, Waiting waiting) {
  constexpr const char* kCall = "IterateBatch";
  if (!ActsFor(kCall)) return;
  BeginProduct(kCall, ITERATE_MODE_BATCH);
  CheckBatch(kCall, problem_, batch, output.sequential);
  Submit({Task::Kind::kBatch, kCall, 0, accumulate, output, batch}, waiting);
}

void Engine::IterateBatches(Output output, const Batch& batch, bool accumulate, Waiting waiting) {
  constexpr const char* kCall = "IterateNBatch";
  if (!ActsFor(kCall)) return;
  FOOTHILL_MATMUL_REQUIRE(kCall, problem_.traits.config.isNBatch && workspace_ != 0,
                          "it needs isNBatch in the configuration, and SetWorkspace first");
  BeginProduct(kCall, ITERATE_MODE_N_BATCH);
  CheckBatch(kCall, problem_, batch, output.sequential);
  output.address = InWorkspace(workspace_);
  if (waiting == Waiting::kNever) streamed_ = batch.loops;
  Submit({Task::Kind::kBatch, kCall, 0, accumulate, output, batch}, waiting);
}

uint64_t Engine::AwaitBatch(const char* call, const Batch& batch) {
  if (!ActsFor(call)) return 0;
  return workspace_ + BytesIn(problem_.traits.result.type,
                              ResultsOf(problem_, batch, AwaitStreamed(call)).start);
}

// In UB the rows are as far apart as in the workspace.
void Engine::FetchBatch(Output ub, const Batch& batch) {
  constexpr const char* kCall = "GetBatchTensorC";
  if (!ActsFor(kCall)) return;
  const abi::Address stored = InWorkspace(AwaitBatch(kCall, batch));
  const MatrixKind& c = problem_.traits.result;
  const BatchResults results = ResultsOf(problem_, batch, 0);
  abi::MoveInstruction move(kCall, ub.address, stored,
                            BytesIn(c.type, results.count * results.matrix_stride));
  if (Interleaves(c.layout)) {
    const uint64_t pitch = BytesIn(c.type, results.row_stride);
    move.Repeat(problem_.tiling.singleCoreM, pitch, pitch);
  }
  abi::Move(move);
}

void Engine::Wait(const char* call) const {
  if (role() == Role::kClient) return Client(call).AwaitAnswer(number_);
  if (served_ && !OnCubeCore()) abi::WaitCores(call, number_);
}

void Engine::End() {
  const bool held_tile = std::exchange(holds_tile_, false);
  if (role() != Role::kClient || State().matmul_session == nullptr) return;
  Client client("End");
  if (held_tile) client.GiveUpTile();
  client.Forget(number_);
}

}  // namespace foothill::ascendc::matmul_engine
