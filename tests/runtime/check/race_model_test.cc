// Random kernels, judged by the checker and by a search of their whole graph of ordering.
// It runs with FOOTHILL_CHECK=error, under which each launch says whether it had a finding.
#include <gtest/gtest.h>

#include <algorithm>
#include <bitset>
#include <cstdio>
#include <cstdlib>
#include <random>

#include "acl/acl.h"
#include "foothill/launch.h"
#include "runtime/abi/core.h"
#include "runtime/abi/move.h"
#include "runtime/abi/registers.h"
#include "runtime/abi/sync.h"
#include "tests/support/kernel_test.h"

namespace foothill::testing {
namespace {

using abi::Pipe;
using abi::Space;

constexpr uint32_t kUbBytes = 1024;
constexpr uint32_t kGlobalBytes = 4096;
constexpr Pipe kPipes[] = {Pipe::kScalar, Pipe::kVector, Pipe::kMte2, Pipe::kMte3};
constexpr const char* kPipeNames[] = {"S", "V", "M", "MTE1", "MTE2", "MTE3"};

// UB, and then global memory.
using Bytes = std::bitset<kUbBytes + kGlobalBytes>;

struct Operand {
  Space space = Space::kUb;
  uint32_t start = 0;
  uint32_t stride = 0;
};

struct Step {
  enum class Kind { kCopy, kLoad, kStore, kSet, kWait, kBarrier, kSignal, kWaitCores };

  bool is_access() const { return kind <= Kind::kStore; }

  Bytes BytesOf(const Operand& operand) const {
    Bytes set;
    const uint32_t base = operand.start + (operand.space == Space::kGlobal ? kUbBytes : 0);
    for (uint32_t i = 0; i < bursts * bytes; ++i)
      set.set(base + i / bytes * operand.stride + i % bytes);
    return set;
  }
  Bytes reads() const { return kind == Kind::kStore ? Bytes() : BytesOf(src); }
  Bytes writes() const { return kind == Kind::kLoad ? Bytes() : BytesOf(dst); }

  Kind kind;
  Pipe pipe;
  uint32_t core;
  Pipe other = Pipe::kScalar;  // The other end of a flag.
  uint32_t number = 0;         // A flag's id, or a signal's round.
  Operand dst = {};
  Operand src = {};
  uint32_t bytes = 0;
  uint32_t bursts = 1;
  bool atomic = false;
};
using Kind = Step::Kind;
using Program = std::vector<Step>;  // Each core's steps are in its order.

class Generator {
 public:
  explicit Generator(uint32_t seed) : random_(seed) {}

  Program Make(uint32_t cores) {
    const uint32_t rounds = Below(3);
    for (uint32_t core = 0; core < cores; ++core) {
      for (uint32_t round = 0; round <= rounds; ++round) {
        for (uint32_t left = 1 + Below(cores == 1 ? 8 : 3); left > 0; --left) AddLoop(core);
        if (round == rounds) break;
        program_.push_back({Kind::kSignal, AnyPipe(), core, {}, round});
        if (Below(2) == 0) AddLoop(core);
        program_.push_back({Kind::kWaitCores, Pipe::kScalar, core, {}, round});
      }
    }
    return program_;
  }

 private:
  uint32_t Below(uint32_t limit) { return random_() % limit; }
  Pipe AnyPipe() { return kPipes[Below(4)]; }

  Operand AnyOperand(Space space, uint32_t unit) {
    const uint32_t room = space == Space::kUb ? 256 : 512;
    return {space, room + Below(room / unit) * unit, 32 * (1 + Below(3))};
  }

  Step AnyAccess(uint32_t core) {
    Step step{Kind::kCopy, AnyPipe(), core};
    if (step.pipe == Pipe::kScalar) {
      step.kind = Below(2) == 0 ? Kind::kLoad : Kind::kStore;
      step.dst = step.src = AnyOperand(Below(2) == 0 ? Space::kUb : Space::kGlobal, 4);
      step.bytes = 4;
      return step;
    }
    step.dst =
        step.pipe == Pipe::kMte3 ? AnyOperand(Space::kGlobal, 4) : AnyOperand(Space::kUb, 32);
    step.src =
        step.pipe == Pipe::kMte2 ? AnyOperand(Space::kGlobal, 4) : AnyOperand(Space::kUb, 32);
    step.bytes = step.pipe == Pipe::kMte3 ? 4 * (1 + Below(8)) : 32;
    step.bursts = 1 + Below(3);
    step.atomic = step.pipe == Pipe::kMte3 && Below(3) == 0;
    return step;
  }

  // An access that moves through global memory, with the same ordering around it each time.
  void AddLoop(uint32_t core) {
    Step access = AnyAccess(core);
    const uint32_t advance = 4 * (Below(41) - 20);
    const Pipe from = Below(2) == 0 ? access.pipe : AnyPipe();
    const Pipe to = AnyPipe();
    const uint32_t ordering = Below(8);
    const uint32_t count = Below(3) == 0 ? 2 + Below(5) : 1;
    const uint32_t waits = Below(2) == 0 ? count : 1 + Below(count);
    for (uint32_t i = 0; i < count; ++i) {
      const bool has_flag = ordering < 5 && from != to && i < waits;
      if (has_flag && ordering == 0) program_.push_back({Kind::kSet, from, core, to, i});
      program_.push_back(access);
      if (has_flag && ordering != 0) program_.push_back({Kind::kSet, from, core, to, i});
      if (has_flag) program_.push_back({Kind::kWait, to, core, from, i});
      if (ordering == 5 && from != Pipe::kScalar) program_.push_back({Kind::kBarrier, from, core});
      for (Operand* operand : {&access.dst, &access.src}) {
        if (operand->space == Space::kGlobal) operand->start += advance;
      }
    }
    if (ordering == 6) program_.push_back({Kind::kBarrier, Pipe::kAll, core});
  }

  std::mt19937 random_;
  Program program_;
};

// Each step is issued, starts and ends. An edge says that one of those moments is before another.
class Ordering {
 public:
  explicit Ordering(const Program& program) : edges_(3 * program.size()) {
    for (size_t later = 0; later < program.size(); ++later) {
      edges_[Issue(later)].push_back(Start(later));
      edges_[Start(later)].push_back(End(later));
      for (size_t earlier = 0; earlier < program.size(); ++earlier) {
        const Step& a = program[earlier];
        const Step& b = program[later];
        if (a.kind == Kind::kSignal && b.kind == Kind::kWaitCores && a.number == b.number) {
          edges_[End(earlier)].push_back(Start(later));
        }
        if (a.core == b.core && earlier < later) Connect(a, earlier, b, later);
      }
    }
  }

  // For each step, whether it starts after this one has ended.
  std::vector<bool> After(size_t step) const {
    std::vector<bool> reached(edges_.size());
    for (std::vector<size_t> open = {End(step)}; !open.empty();) {
      const size_t moment = open.back();
      open.pop_back();
      for (const size_t next : edges_[moment]) {
        if (!reached[next]) open.push_back(next);
        reached[next] = true;
      }
    }
    std::vector<bool> after(edges_.size() / 3);
    for (size_t other = 0; other < after.size(); ++other) after[other] = reached[Start(other)];
    return after;
  }

 private:
  static size_t Issue(size_t step) { return 3 * step; }
  static size_t Start(size_t step) { return 3 * step + 1; }
  static size_t End(size_t step) { return 3 * step + 2; }

  void Connect(const Step& a, size_t earlier, const Step& b, size_t later) {
    const bool holds_issue =
        a.pipe == Pipe::kAll ||
        (a.pipe == Pipe::kScalar && (a.kind == Kind::kWait || a.kind == Kind::kWaitCores));
    edges_[holds_issue ? End(earlier) : Issue(earlier)].push_back(Issue(later));
    if (a.pipe == b.pipe && a.pipe != Pipe::kScalar) edges_[Start(earlier)].push_back(Start(later));
    const bool drains = b.kind == Kind::kSet || b.kind == Kind::kBarrier || b.kind == Kind::kSignal;
    const bool answers = a.kind == Kind::kSet && b.kind == Kind::kWait && a.pipe == b.other &&
                         a.other == b.pipe && a.number == b.number;
    if (answers || (drains && a.is_access() && (a.pipe == b.pipe || b.pipe == Pipe::kAll))) {
      edges_[End(earlier)].push_back(Start(later));
    }
    if (b.kind == Kind::kSignal && a.is_access() && a.pipe == Pipe::kScalar)
      edges_[End(earlier)].push_back(End(later));
  }

  std::vector<std::vector<size_t>> edges_;
};

// The start of the finding that two unordered steps deserve, if any. `a` is the earlier in a core.
std::string Judge(const Step& a, const Step& b) {
  const Bytes global = ~Bytes() << kUbBytes;
  const Bytes shared = a.core == b.core ? ~Bytes() : global;
  const Bytes written = a.writes() & shared;
  const bool raw = (written & b.reads()).any();
  const bool waw = (written & b.writes()).any() && !(a.atomic && b.atomic);
  const bool war = (a.reads() & shared & b.writes()).any();
  if (a.core == b.core) {
    const bool races = a.pipe != b.pipe
                           ? raw || waw || war
                           : a.pipe != Pipe::kScalar && (waw || (raw && a.pipe == Pipe::kVector));
    return races ? std::string("race: ") + kPipeNames[static_cast<int>(b.pipe)] + " " : "";
  }
  if (raw || waw || war) return "of another core";
  const bool both_store = a.kind == Kind::kStore && b.kind == Kind::kStore &&
                          a.dst.space == Space::kGlobal && b.dst.space == Space::kGlobal;
  return both_store && a.dst.start / 64 == b.dst.start / 64 ? "shared-line" : "";
}

void Interpret(const Program* program, uint8_t* global) {
  const auto address = [&](const Operand& operand) {
    return operand.space == Space::kUb ? abi::Address{Space::kUb, operand.start}
                                       : abi::AddressOf(global + operand.start);
  };
  abi::Move({"Fill", {Space::kUb, 0}, abi::AddressOf(global + kGlobalBytes), kUbBytes});
  abi::PipeBarrier("Fill", Pipe::kAll);
  abi::SetRegister("Atomic", abi::Register::kAtomicType, static_cast<uint64_t>(abi::Type::kI32));
  for (const Step& step : *program) {
    if (step.core != abi::CurrentCore().block) continue;
    switch (step.kind) {
      case Kind::kCopy: {
        abi::SetRegister("Atomic", abi::Register::kAtomicOperation, step.atomic ? 1 : 0);
        abi::MoveInstruction move(kPipeNames[static_cast<int>(step.pipe)], address(step.dst),
                                  address(step.src), step.bytes);
        move.Repeat(step.bursts, step.dst.stride, step.src.stride);
        abi::Move(move);
        break;
      }
      case Kind::kLoad:
      case Kind::kStore:
        abi::ScalarAccess("Element", address(step.dst), step.bytes, step.kind == Kind::kStore);
        break;
      case Kind::kSet:
        abi::SetFlag("Set", step.pipe, step.other, step.number);
        break;
      case Kind::kWait:
        abi::WaitFlag("Wait", step.other, step.pipe, step.number);
        break;
      case Kind::kBarrier:
        abi::PipeBarrier("Barrier", step.pipe);
        break;
      case Kind::kSignal:
        abi::SignalCores("Signal", step.pipe, abi::CrossCoreMode::kAllOfKind, 0);
        break;
      case Kind::kWaitCores:
        abi::WaitCores("WaitCores", 0);
    }
  }
}

// The checker takes a core that reads the same bytes twice running to be polling.
bool SeemsToPoll(const Program& program) {
  const Step* last = nullptr;
  for (const Step& step : program) {
    if (!step.is_access() || (step.src.space != Space::kGlobal && step.dst.space != Space::kGlobal))
      continue;
    if (last != nullptr && step.kind != Kind::kStore && step.src.space == Space::kGlobal &&
        last->src.start == step.src.start)
      return true;
    last = &step;
  }
  return false;
}

// The first finding, in one line.
std::string Check(const Program& program, uint32_t cores, uint8_t* global) {
  const cce::KernelCall<const Program*, uint8_t*> call(Interpret, &program, global);
  abi::LaunchRequest request = call.Request(cores, kVectorKernel);
  request.kernel.auto_sync = false;
  EXPECT_EQ(cce::Submit(request, nullptr), ACL_SUCCESS);
  return aclrtSynchronizeStream(nullptr) == ACL_SUCCESS ? "" : aclGetRecentErrMsg();
}

// Each kernel is cut down until it has no race, and then gets back one access at a time.
TEST(RaceModel, AgreesWithASearchOfTheGraph) {
  const DeviceArray<uint8_t> global(std::vector<uint8_t>(kGlobalBytes + kUbBytes));
  int racy_kernels = 0;
  for (uint32_t seed = 0; seed < 400; ++seed) {
    const uint32_t cores = 1 + seed % 3;
    const Program whole = Generator(seed).Make(cores);
    const Ordering ordering(whole);
    std::vector<std::vector<bool>> after;
    for (size_t step = 0; step < whole.size(); ++step) after.push_back(ordering.After(step));

    std::vector<bool> kept(whole.size());
    const auto findings_of = [&](size_t step) {
      std::vector<std::string> findings;
      for (size_t other = 0; other < whole.size() && whole[step].is_access(); ++other) {
        if (!kept[other] || !whole[other].is_access() || after[step][other] || after[other][step])
          continue;
        std::string finding = Judge(whole[std::min(step, other)], whole[std::max(step, other)]);
        if (!finding.empty()) findings.push_back(std::move(finding));
      }
      return findings;
    };
    const auto program_with = [&](size_t extra) {
      Program program;
      for (size_t step = 0; step < whole.size(); ++step) {
        if (kept[step] || step == extra) program.push_back(whole[step]);
      }
      return program;
    };
    for (size_t step = 0; step < whole.size(); ++step) kept[step] = findings_of(step).empty();
    ASSERT_EQ(Check(program_with(whole.size()), cores, global.data()), "") << "seed " << seed;

    for (size_t step = 0; step < whole.size(); ++step) {
      if (kept[step] || SeemsToPoll(program_with(step))) continue;
      const std::string message = Check(program_with(step), cores, global.data());
      const auto matches = [&](const std::string& part) {
        return message.find(part) != std::string::npos;
      };
      ASSERT_TRUE(std::ranges::any_of(findings_of(step), matches))
          << "seed " << seed << ", step " << step << ": " << message;
      ++racy_kernels;
    }
  }
  EXPECT_GT(racy_kernels, 1000);
}

TEST(RaceModel, AForgottenSynchronizeFailsTheNextOne) {
  const DeviceArray<uint8_t> global(std::vector<uint8_t>(kGlobalBytes + kUbBytes));
  const Program store = {{Kind::kStore, Pipe::kScalar, 0, {}, 0, {Space::kGlobal}, {}, 4}};
  ASSERT_EQ(Launch(Interpret, {}, &store, global.data()), ACL_SUCCESS);
  EXPECT_EQ(aclrtMemset(global.data(), 4, 0, 4), ACL_SUCCESS);
  EXPECT_EQ(aclrtSynchronizeStream(nullptr), ACL_ERROR_RT_VECTOR_CORE_EXCEPTION);
  EXPECT_EQ(aclrtSynchronizeStream(nullptr), ACL_SUCCESS);
}

}  // namespace
}  // namespace foothill::testing

// A normal exit would turn the findings into a failure.
int main(int argc, char** argv) {
  ::testing::InitGoogleTest(&argc, argv);
  const int status = RUN_ALL_TESTS();
  std::fflush(nullptr);
  std::_Exit(status);
}
