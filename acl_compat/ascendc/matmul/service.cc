#include "acl_compat/ascendc/matmul/service.h"

#include <variant>

#include "absl/hash/hash.h"
#include "acl_compat/ascendc/matmul/tile_work.h"
#include "foothill/ascendc/flags.h"
#include "foothill/ascendc/relay.h"
#include "runtime/core/enter.h"
#include "runtime/core/mail.h"
#include "runtime/report/hazard_log.h"

namespace foothill::ascendc::matmul_engine {
namespace {

constexpr const char* kRegistration = "REGIST_MATMUL_OBJ";

// Each vector core has a ring in the system workspace, of which there is room for 48.
constexpr uint32_t kRingBytes = 336 << 10;
constexpr uint64_t kSystemWorkspaceBytes = 16 << 20;

// An object's answers come on the channel of its number.
constexpr uint32_t kCaughtUpChannel = Session::kMostObjects;

enum class Notice : uint8_t { kQuit, kGiveUpTile, kCatchUp, kTakeTurn };

struct ProductRequest {
  Problem problem;
  std::optional<Task> task;
  uint32_t object;
  Answers answers;
};

using Message =
    std::variant<Notice, ProductRequest, abi::MoveInstruction, abi::StripMoveInstruction>;
static_assert(std::is_trivially_copyable_v<Message>);

// As on the device, a message follows the copies out before it.
void Tell(const char* call, const Message& message, abi::Pipe pipe = abi::Pipe::kMte3) {
  SendMessage(call, pipe, 0, abi::CurrentCore().sub_block, std::as_bytes(std::span(&message, 1)));
}

int SharedOperands(const Problem& problem) {
  return problem.traits.operands[kA].shared + problem.traits.operands[kB].shared;
}

class Server {
 public:
  explicit Server(std::span<Engine* const> objects) : objects_(objects) {}

  void Run() {
    while (clients_ != 0) {
      Message message;
      client_ = ReceiveMessage(kRegistration, holder_ != 0 ? holder_ : clients_ & ~out_of_turn_,
                               std::as_writable_bytes(std::span(&message, 1)));
      std::visit([this](auto& contents) { Serve(contents); }, message);
      abi::PipeBarrier(kRegistration, abi::Pipe::kAll);
    }
    StopActingForSender(kRegistration);
  }

 private:
  void Serve(const abi::MoveInstruction& move) { abi::Move(move); }
  void Serve(const abi::StripMoveInstruction& move) { abi::MoveStrips(move); }

  void Serve(Notice notice) {
    // A client catches up on its way to fetching its tile.
    if (notice != Notice::kCatchUp) holder_ = 0;
    if (notice == Notice::kQuit) clients_ &= ~(1U << client_);
    if (notice == Notice::kCatchUp) Answer(client_, kCaughtUpChannel);
    if (notice == Notice::kTakeTurn) TakeTurn();
    if (out_of_turn_ != 0 && out_of_turn_ == clients_) {
      abi::Fail(
          kRegistration, abi::Fault::kDeadlock,
          "with an IBSHARE operand the vector cores take turns at IterateAll, but core %u has "
          "called it too seldom; it can pass fakeMsg instead",
          turn_);
    }
  }

  // If the other core was waiting, its turn comes and goes at once.
  void TakeTurn() {
    if (client_ != turn_) {
      out_of_turn_ = 1U << client_;
    } else if (std::exchange(out_of_turn_, 0) == 0) {
      turn_ ^= 1;
    }
  }

  void Serve(ProductRequest& request) {
    holder_ = 0;
    Problem& problem = request.problem;
    // The vector core's copies of them were compiled for its own kind.
    problem.traits.callbacks = objects_[request.object]->problem().traits.callbacks;
    const bool for_both = SharedOperands(problem) == 2;
    const auto answer = [&] {
      for (uint32_t core = 0; core < abi::CurrentCore().vector_cores; ++core) {
        if (for_both || core == client_) Answer(core, request.object);
      }
    };
    uint32_t done = 0;
    if (for_both) abi::WaitCores(kRegistration, kOperandsReadyFlag);
    if (request.task) {
      UsePrecision(request.task->call, problem.precision);
      Perform(problem, *request.task, [&] {
        if (request.answers == Answers::kStream && ++done < kMostStreamAnswers) answer();
      });
      if (request.task->kind == Task::Kind::kMultiply) holder_ = 1U << client_;
    }
    if (request.answers == Answers::kAtEnd || done >= kMostStreamAnswers) answer();
  }

  static void Answer(uint32_t core, uint32_t channel) {
    SendMessage(kRegistration, abi::Pipe::kFix, core, channel);
  }

  std::span<Engine* const> objects_;
  // These three have a bit for each vector core.
  uint32_t clients_ = (1U << abi::CurrentCore().vector_cores) - 1;
  uint32_t holder_ = 0;  // Its tile is in L0C, so it alone is served.
  uint32_t out_of_turn_ = 0;
  uint32_t client_ = 0;  // Of the present message.
  uint32_t turn_ = 0;
};

// On the device the cube core answers through the lowest cross-core flags.
class ReservedFlags final : public Observer {
 public:
  explicit ReservedFlags(uint32_t count) : count_(count) {}

  void OnSignalCores(Core& core, abi::Pipe, abi::CrossCoreMode, uint32_t id) override {
    if (id >= count_ || State().matmul_session == nullptr) return;
    const CallSite site = core.CaptureSite();
    core.hazards().Add(absl::HashOf(count_, site), [&] {
      return Finding{
          .is_fault = false,
          .kind = "unpaired-flag",
          .headline =
              absl::StrFormat("cross-core flag %d also carries the answers to Matmul's calls", id),
          .core = core.id(),
          .places = {{"set", site}},
          .fix = absl::StrFormat("use an id of %d or more: each Matmul object takes two", count_)};
    });
  }

 private:
  uint32_t count_;
};

Session& OpenSession(const char* call) {
  auto* session = static_cast<Session*>(State().matmul_session);
  FOOTHILL_MATMUL_REQUIRE(
      call, session != nullptr,
      "a vector core reaches the cube core only within the scope of a REGIST_MATMUL_OBJ");
  return *session;
}

}  // namespace

void Session::Add(Engine& object) {
  FOOTHILL_MATMUL_REQUIRE(kRegistration, count_ < kMostObjects, "it takes at most %u objects",
                          kMostObjects);
  FOOTHILL_MATMUL_REQUIRE(
      kRegistration,
      count_ == 0 || object.problem().traits.config.enableMixDualMaster ==
                         objects_[0]->problem().traits.config.enableMixDualMaster,
      "all of its objects or none must have enableMixDualMaster");
  object.number_ = count_;
  objects_[count_++] = &object;
}

bool Session::Open(const volatile void* system_workspace) {
  if (objects_[0]->problem().traits.config.enableMixDualMaster) return true;
  const abi::CoreInfo& info = abi::CurrentCore();
  if (info.cube_cores == 0 || info.vector_cores == 0) {
    abi::Fail(kRegistration, abi::Fault::kDeadlock, "the kernel has no %s",
              info.cube_cores == 0
                  ? "cube core to serve its Matmul objects"
                  : "vector core to drive its Matmul objects; define ASCENDC_CUBE_ONLY");
  }
  FOOTHILL_MATMUL_REQUIRE(kRegistration, system_workspace != nullptr,
                          "the system workspace is null; mark the kernel's workspace "
                          "__kfc_workspace__, or call SetSysWorkspace");
  if (OnCubeCore()) {
    Server({objects_, count_}).Run();
    return false;
  }
  system_workspace_ = reinterpret_cast<uintptr_t>(system_workspace);
  State().matmul_session = this;
  AllocateEventId(kRegistration, AscendC::HardEvent::MTE3_S);
  if (info.checked) {
    Enter(kRegistration,
          [&](Core& core) { core.ObserveThisBlock(std::make_unique<ReservedFlags>(2 * count_)); });
  }
  return true;
}

Session::~Session() {
  if (State().matmul_session != this) return;
  State().matmul_session = nullptr;
  Tell(kRegistration, Notice::kQuit, abi::Pipe::kScalar);
}

Client::Client(const char* call) : call_(call), session_(OpenSession(call)) {}

void Client::Request(uint32_t object, const Problem& problem, const Task* task, Answers answers) {
  const abi::CoreInfo& info = abi::CurrentCore();
  const bool iterates_all =
      task == nullptr || (task->kind == Task::Kind::kAll && answers != Answers::kStream);
  if (SharedOperands(problem) == 2) {
    FOOTHILL_MATMUL_REQUIRE(call_, iterates_all,
                            "when A and B both have IBSHARE, only IterateAll gives results");
    abi::SignalCores(call_, abi::Pipe::kMte3, abi::CrossCoreMode::kWithinBlock, kOperandsReadyFlag);
    if (info.sub_block != 0) return;
  } else if (SharedOperands(problem) == 1 && iterates_all && info.vector_cores > 1) {
    Tell(call_, Notice::kTakeTurn);
  }
  Tell(call_, ProductRequest{problem, task != nullptr ? std::optional(*task) : std::nullopt, object,
                             answers});
}

void Client::AwaitAnswer(uint32_t object) const { ReceiveMessage(call_, 1U << object); }

void Client::GiveUpTile() { Tell(call_, Notice::kGiveUpTile); }

uint64_t Client::RingStart() const {
  const abi::CoreInfo& info = abi::CurrentCore();
  const uint64_t offset = (uint64_t{info.block} * info.sub_blocks + info.sub_block) * kRingBytes;
  if (offset + kRingBytes > kSystemWorkspaceBytes) {
    abi::Fail(call_, abi::Fault::kOutOfBounds,
              "the system workspace has no room for block %u: launch no more blocks than there are "
              "cube cores",
              info.block);
  }
  return session_.system_workspace_ + offset;
}

abi::Address Client::Reserve(uint64_t bytes) {
  bytes = RoundedUp(bytes, abi::kBlockBytes);
  uint32_t& next = session_.next_;
  for (bool wrapped = false;;) {
    if (next + bytes > kRingBytes) {
      if (std::exchange(wrapped, true)) {
        abi::Fail(call_, abi::Fault::kOutOfBounds,
                  "the system workspace has no room for %lu more bytes from UB; call End on the "
                  "other objects",
                  bytes);
      }
      // Both cores must be done with what the ring held.
      Tell(call_, Notice::kCatchUp, abi::Pipe::kMte2);
      Sequence(call_, abi::Pipe::kMte3, abi::Pipe::kScalar);
      AwaitAnswer(kCaughtUpChannel);
      next = 0;
      continue;
    }
    const uint32_t tried = next;
    for (const auto& ranges : session_.kept_) {
      for (const auto& [begin, end] : ranges) {
        if (next < end && begin < next + bytes) next = end;
      }
    }
    if (next == tried)
      return {abi::Space::kGlobal, RingStart() + std::exchange(next, next + bytes)};
  }
}

abi::Address Client::Keep(uint32_t object, uint32_t slot, abi::Address ub, uint32_t bytes) {
  session_.kept_[object][slot] = {};
  const abi::Address copy = ReserveRelay(call_, bytes);
  const auto begin = static_cast<uint32_t>(copy.value - RingStart());
  session_.kept_[object][slot] = {begin, begin + bytes};
  abi::Move({call_, copy, ub, bytes});
  return copy;
}

void Client::Forget(uint32_t object) {
  std::ranges::fill(session_.kept_[object], Session::Range{});
}

abi::Address ReserveRelay(const char* call, uint64_t bytes) {
  const abi::Address relay = Client(call).Reserve(bytes);
  Sequence(call, abi::Pipe::kVector, abi::Pipe::kMte3);
  return relay;
}

void MoveOnCube(abi::MoveInstruction move) {
  OpenSession(move.call);
  if (move.src.space == abi::Space::kUb) {
    abi::MoveInstruction out = move;
    uint64_t bytes = move.burst_bytes;
    for (int axis = 0; axis < move.rank; ++axis) {
      out.axes[axis].dst_stride = move.axes[axis].src_stride = bytes;
      bytes *= move.axes[axis].count;
    }
    out.dst = move.src = ReserveRelay(move.call, bytes);
    abi::Move(out);
  }
  Tell(move.call, move);
}

void MoveOnCube(abi::StripMoveInstruction move) {
  OpenSession(move.call);
  if (move.matrices == 0 || move.rows == 0) return;
  if (move.src.space == abi::Space::kUb) {
    const uint64_t bytes = (move.matrices - 1) * move.src_strides.matrix +
                           (move.rows - 1) * move.src_strides.row + move.row_bytes;
    const abi::Address ub = std::exchange(move.src, ReserveRelay(move.call, bytes));
    abi::Move({move.call, move.src, ub, bytes});
  }
  Tell(move.call, move);
}

}  // namespace foothill::ascendc::matmul_engine
