#include <fstream>
#include <iterator>
#include <random>

#include "tests/acl_compat/acl/fixture.h"

namespace foothill::test {
namespace {

constexpr aclmdlRICaptureMode kGlobal = ACL_MODEL_RI_CAPTURE_MODE_GLOBAL;
constexpr aclmdlRICaptureMode kThreadLocal = ACL_MODEL_RI_CAPTURE_MODE_THREAD_LOCAL;
constexpr aclmdlRICaptureMode kRelaxed = ACL_MODEL_RI_CAPTURE_MODE_RELAXED;

class ModelTest : public AclTest {
 protected:
  ~ModelTest() override {
    aclrtDeviceTaskAbort(0, 0);
    aclmdlRIDestroy(model_);
    aclrtDestroyEvent(event_);
  }

  static aclrtEvent NewEvent() {
    aclrtEvent event = nullptr;
    EXPECT_OK(aclrtCreateEventExWithFlag(&event, ACL_EVENT_SYNC));
    return event;
  }

  void Digit(aclrtStream stream, int digit) { EXPECT_OK(LaunchDigit(stream, trace_, digit)); }

  void Order(aclrtStream first, aclrtStream second) {
    EXPECT_OK(aclrtRecordEvent(event_, first));
    EXPECT_OK(aclrtStreamWaitEvent(second, event_));
  }

  // The digits that one run writes.
  uint64_t Replay() {
    EXPECT_OK(aclmdlRIExecuteAsync(model_, stream_));
    EXPECT_OK(aclrtSynchronizeStream(stream_));
    return std::exchange(*trace_, 0);
  }

  aclmdlRI model_ = nullptr;
  aclrtEvent event_ = NewEvent();
};

class Capture : public ModelTest {
 protected:
  void Begin(aclmdlRICaptureMode mode = kGlobal) { EXPECT_OK(aclmdlRICaptureBegin(stream_, mode)); }
  aclError End() { return aclmdlRICaptureEnd(stream_, &model_); }
  aclError Set() { return aclrtMemset(trace_, 8, 0, 8); }

  void OnAnotherThread(const std::function<void()>& body) {
    OnNewThread([&] {
      EXPECT_OK(aclrtSetDevice(0));
      body();
    });
  }

  static aclmdlRICaptureStatus StatusOf(aclrtStream stream) {
    aclmdlRICaptureStatus status{};
    EXPECT_OK(aclmdlRICaptureGetInfo(stream, &status, nullptr));
    return status;
  }

  // Captures one conditional task. Branch i writes the digit i + 1 and counts the condition down.
  uint64_t* CaptureCondition(aclmdlRICondTaskType type, uint32_t branches, bool starts_at_three) {
    Begin();
    EXPECT_OK(aclmdlRICaptureGetInfo(stream_, nullptr, &model_));
    std::vector<aclmdlRI> bodies(branches);
    aclmdlRICondTaskParams params{nullptr, type, branches, bodies.data()};
    uint64_t* word = nullptr;
    EXPECT_OK(aclmdlRICondHandleCreate(model_, 3, aclmdlRICondHandleFlag(starts_at_three),
                                       &params.handle));
    EXPECT_OK(aclmdlRICondHandleGetCondPtr(params.handle, &word));
    EXPECT_OK(aclmdlRIAddCondTask(params, stream_, 0));
    for (uint32_t i = 0; i < branches; ++i) {
      EXPECT_OK(aclmdlRICaptureToModelRIBegin(other_, bodies[i], kGlobal));
      Digit(other_, i + 1);
      EXPECT_OK(Launch(other_, [word] { --*word; }));
      EXPECT_OK(aclmdlRICaptureEnd(other_, &bodies[i]));
    }
    Digit(stream_, 9);
    EXPECT_OK(End());
    EXPECT_REFUSED(aclmdlRIDestroy(bodies[0]), 207000, "branch");
    return word;
  }
};

TEST_F(Capture, TasksRunOnlyOnEachReplay) {
  Begin();
  Digit(stream_, 1);
  Order(stream_, other_);
  EXPECT_EQ(StatusOf(other_), ACL_MODEL_RI_CAPTURE_STATUS_ACTIVE);
  Digit(other_, 2);
  Order(other_, stream_);
  Digit(stream_, 3);
  EXPECT_OK(End());
  EXPECT_EQ(StatusOf(other_), ACL_MODEL_RI_CAPTURE_STATUS_NONE);
  EXPECT_OK(aclrtSynchronizeDevice());
  EXPECT_EQ(*trace_, 0);
  EXPECT_OK(aclmdlRIExecuteAsync(model_, stream_));
  EXPECT_EQ(Replay(), 123123);
}

TEST_F(Capture, ARandomChainOverStreamsKeepsItsOrder) {
  std::mt19937 random(1);
  const aclrtStream streams[] = {stream_, other_, NewStream(), NewStream()};
  aclrtStream current = stream_;
  uint64_t expected = 0;
  Begin();
  for (int i = 0; i < 500; ++i) {
    const aclrtStream next = streams[random() % 4];
    Order(std::exchange(current, next), next);
    EXPECT_OK(Launch(next, [trace = trace_, i] { *trace = *trace * 31 + i; }));
    expected = expected * 31 + i;
  }
  Order(current, stream_);
  EXPECT_OK(End());
  for (int run = 0; run < 3; ++run) EXPECT_EQ(Replay(), expected);
}

TEST_F(Capture, BeginAndEndHaveRules) {
  aclrtStream default_stream = nullptr;
  EXPECT_OK(aclrtCtxGetCurrentDefaultStream(&default_stream));
  EXPECT_REFUSED(aclmdlRICaptureBegin(nullptr, kGlobal), 107000, "null");
  EXPECT_REFUSED(aclmdlRICaptureBegin(default_stream, kGlobal), 207000, "default");
  EXPECT_REFUSED(End(), 107029, "not capturing");
  Begin();
  EXPECT_REFUSED(aclmdlRICaptureBegin(stream_, kGlobal), 107027, "already");
  Order(stream_, other_);
  EXPECT_REFUSED(aclrtStreamWaitEvent(nullptr, event_), 107031, "default");
  EXPECT_REFUSED(aclmdlRICaptureEnd(other_, &model_), 107036, "began on");
  EXPECT_REFUSED(End(), 107025, "has not waited");
  EXPECT_EQ(StatusOf(other_), ACL_MODEL_RI_CAPTURE_STATUS_NONE);
  Begin(kThreadLocal);
  OnAnotherThread([&] { EXPECT_REFUSED(End(), 107038, "another thread"); });
  Begin(kRelaxed);
  OnAnotherThread([&] { EXPECT_OK(End()); });
}

TEST_F(Capture, TheHostCannotWaitForIt) {
  aclrtStreamStatus status{};
  aclrtEventRecordedStatus recorded{};
  float elapsed = 0;
  Begin();
  EXPECT_OK(aclrtRecordEvent(event_, stream_));
  EXPECT_REFUSED(aclrtSynchronizeStream(stream_), 107027, "capturing");
  EXPECT_REFUSED(aclrtStreamQuery(stream_, &status), 107027, "capturing");
  EXPECT_REFUSED(aclrtDestroyStream(stream_), 107027, "capturing");
  EXPECT_REFUSED(aclrtSynchronizeDevice(), 107027, "capturing");
  EXPECT_REFUSED(aclrtSynchronizeEvent(event_), 107028, "capture");
  EXPECT_REFUSED(aclrtQueryEventStatus(event_, &recorded), 107028, "capture");
  EXPECT_REFUSED(aclrtEventElapsedTime(&elapsed, event_, event_), 107028, "capture");
  EXPECT_REFUSED(aclrtMemcpyAsync(trace_, 4, &elapsed, 4, ACL_MEMCPY_HOST_TO_DEVICE, stream_),
                 107000, "pageable");
  EXPECT_OK(aclmdlRICaptureGetInfo(stream_, nullptr, &model_));
  EXPECT_REFUSED(aclmdlRIDestroy(model_), 107026, "not ended");
  EXPECT_OK(End());
}

TEST_F(Capture, EventsMustBeItsOwn) {
  aclrtEvent plain = nullptr;
  EXPECT_OK(aclrtCreateEvent(&plain));
  EXPECT_OK(aclrtRecordEvent(event_, other_));
  Begin();
  EXPECT_REFUSED(aclrtRecordEvent(plain, stream_), 207000, "aclrtCreateEventExWithFlag");
  EXPECT_REFUSED(aclrtStreamWaitEvent(stream_, event_), 107024, "outside");
  EXPECT_OK(aclmdlRICaptureBegin(other_, kGlobal));
  EXPECT_OK(aclrtRecordEvent(event_, other_));
  EXPECT_REFUSED(aclrtStreamWaitEvent(stream_, event_), 107032, "another capture");
  EXPECT_EQ(StatusOf(stream_), ACL_MODEL_RI_CAPTURE_STATUS_INVALIDATED);
  EXPECT_REFUSED(End(), 507903, "ruined");
  EXPECT_REFUSED(aclmdlRICaptureEnd(other_, &model_), 507903, "ruined");
  EXPECT_OK(aclrtDestroyEvent(plain));
}

TEST_F(Capture, TheModeDecidesWhoMayCopySynchronously) {
  for (const aclmdlRICaptureMode mode : {kGlobal, kThreadLocal, kRelaxed}) {
    uint64_t word = 0;
    Begin(mode);
    const aclError own = mode == kRelaxed ? 0 : 107030;
    EXPECT_EQ(Set(), own);
    EXPECT_EQ(aclrtMemcpy(trace_, 8, &word, 8, ACL_MEMCPY_HOST_TO_DEVICE), own);
    EXPECT_EQ(aclrtMemcpy2d(trace_, 8, &word, 8, 8, 1, ACL_MEMCPY_HOST_TO_DEVICE), own);
    OnAnotherThread([&] { EXPECT_EQ(Set(), mode == kGlobal ? 107030 : 0); });
    aclmdlRICaptureMode exchanged = kRelaxed;
    EXPECT_OK(aclmdlRICaptureThreadExchangeMode(&exchanged));
    EXPECT_OK(Set());
    EXPECT_OK(aclmdlRICaptureThreadExchangeMode(&exchanged));
    EXPECT_OK(End());
    EXPECT_OK(aclmdlRIDestroy(model_));
  }
}

TEST_F(Capture, EndsWithItsContext) {
  aclrtContext context = nullptr;
  EXPECT_OK(aclrtCreateContext(&context, 0));
  EXPECT_OK(aclmdlRICaptureBegin(NewStream(), kGlobal));
  EXPECT_OK(aclrtDestroyContext(context));
  EXPECT_OK(aclrtSetDevice(0));
  EXPECT_OK(Set());
}

TEST_F(Capture, AFaultEndsTheRunAndReleasesItsWaiters) {
  Begin();
  Digit(stream_, 1);
  EXPECT_OK(LaunchFault(stream_));
  Digit(stream_, 2);
  EXPECT_OK(aclrtRecordEventWithFlag(event_, stream_, ACL_EVENT_RECORD_EXTERNAL));
  EXPECT_OK(End());
  EXPECT_OK(aclmdlRIExecuteAsync(model_, stream_));
  EXPECT_OK(aclrtStreamWaitEvent(other_, event_));
  EXPECT_REFUSED(aclrtSynchronizeStream(stream_), 507011, "on purpose");
  EXPECT_EQ(aclrtSynchronizeStream(other_), 107023);
  EXPECT_EQ(*trace_, 1);
}

TEST_F(Capture, ExternalEventsBindAtEachRun) {
  const aclrtEvent done = NewEvent();
  const aclrtStream last = NewStream();
  Begin();
  EXPECT_OK(aclrtStreamWaitEventWithFlag(stream_, event_, 0, ACL_EVENT_WAIT_EXTERNAL));
  Digit(stream_, 2);
  EXPECT_OK(aclrtRecordEventWithFlag(done, stream_, ACL_EVENT_RECORD_EXTERNAL));
  EXPECT_OK(End());
  for (int run = 0; run < 2; ++run) {
    Gate gate(other_);
    Digit(other_, 1);
    EXPECT_OK(aclrtRecordEvent(event_, other_));
    EXPECT_OK(aclmdlRIExecuteAsync(model_, stream_));
    EXPECT_OK(aclrtStreamWaitEvent(last, done));
    Digit(last, 3);
    gate.Open();
    EXPECT_OK(aclrtSynchronizeStream(last));
  }
  EXPECT_EQ(*trace_, 123123);
  EXPECT_OK(aclrtDestroyEvent(done));
}

TEST_F(Capture, AGroupCanBeUpdatedUnderARunThatWaits) {
  aclrtEvent updated = nullptr;
  aclrtTaskGrp group = nullptr;
  EXPECT_OK(aclrtCreateEventWithFlag(&updated, ACL_EVENT_EXTERNAL));
  Begin();
  EXPECT_OK(aclrtStreamWaitEvent(stream_, updated));
  EXPECT_OK(aclrtResetEvent(updated, stream_));
  EXPECT_OK(aclmdlRICaptureTaskGrpBegin(stream_));
  Digit(stream_, 1);
  EXPECT_REFUSED(aclrtMemsetAsync(trace_, 8, 0, 8, stream_), 507009, "only kernels");
  EXPECT_OK(aclmdlRICaptureTaskGrpEnd(stream_, &group));
  EXPECT_OK(End());
  for (const int digit : {2, 3}) {
    EXPECT_OK(aclmdlRIExecuteAsync(model_, stream_));
    EXPECT_OK(aclmdlRICaptureTaskUpdateBegin(other_, group));
    Digit(other_, digit);
    EXPECT_OK(aclmdlRICaptureTaskUpdateEnd(other_));
    EXPECT_OK(aclrtRecordEvent(updated, other_));
    EXPECT_OK(aclrtSynchronizeStream(stream_));
  }
  EXPECT_EQ(*trace_, 23);
  EXPECT_OK(aclmdlRICaptureTaskUpdateBegin(other_, group));
  EXPECT_REFUSED(aclmdlRICaptureTaskUpdateEnd(other_), 107033, "0 of the group's 1");
  EXPECT_OK(aclrtDestroyEvent(updated));
}

TEST_F(Capture, TasksCanBeListedChangedAndPrinted) {
  Begin();
  EXPECT_OK(aclrtValueWrite(trace_, 4, 0, stream_));
  Digit(stream_, 1);
  EXPECT_OK(aclrtCacheLastTaskExtendInfo("say \"hi\"", 8));
  Digit(stream_, 2);
  EXPECT_OK(End());
  EXPECT_EQ(Replay(), 412);
  aclrtStream lane = nullptr;
  aclmdlRITask tasks[3] = {};
  aclmdlRITaskParams params{};
  uint32_t count = 1;
  EXPECT_OK(aclmdlRIGetStreams(model_, &lane, &count));
  EXPECT_REFUSED(aclmdlRIGetTasksByStream(lane, tasks, &count), 107039, "1 of 3");
  EXPECT_OK(aclmdlRIGetTasksByStream(lane, tasks, &count));
  EXPECT_OK(aclmdlRITaskGetParams(tasks[0], &params));
  EXPECT_EQ(params.type, ACL_MODEL_RI_TASK_VALUE_WRITE);
  ++params.valueWriteTaskParams.value;
  EXPECT_OK(aclmdlRITaskSetParams(tasks[0], &params));
  EXPECT_OK(aclmdlRITaskDisable(tasks[1]));
  EXPECT_REFUSED(aclmdlRIExecuteAsync(model_, stream_), 107040, "aclmdlRIUpdate");
  EXPECT_OK(aclmdlRIUpdate(model_));
  EXPECT_EQ(Replay(), 52);

  const std::string path = testing::TempDir() + "model" + std::to_string(getpid());
  EXPECT_OK(aclmdlRIDebugJsonPrint(model_, path.c_str(), ACL_MDLRI_DEBUG_JSON_PRINT_VERBOSE));
  std::ifstream file(path);
  EXPECT_NE(std::string(std::istreambuf_iterator<char>(file), {}).find(R"("say \"hi\"")"),
            std::string::npos);
  std::remove(path.c_str());
  EXPECT_OK(aclmdlRIDestroyRegisterCallback(
      model_, [](void* word) { *static_cast<uint64_t*>(word) = 8; }, trace_));
  EXPECT_OK(aclmdlRIDestroy(model_));
  EXPECT_EQ(*trace_, 8);
  EXPECT_REFUSED(aclmdlRITaskGetSeqId(tasks[0], &count), 107017, "not a live task");
}

TEST_F(Capture, IfChoosesABranch) {
  *CaptureCondition(ACL_MODEL_RI_COND_TYPE_IF, 2, false) = 1;
  EXPECT_EQ(Replay(), 19);
  EXPECT_EQ(Replay(), 29);
}

TEST_F(Capture, SwitchSkipsAValueWithoutABranch) {
  uint64_t* word = CaptureCondition(ACL_MODEL_RI_COND_TYPE_SWITCH, 3, false);
  *word = 2;
  EXPECT_EQ(Replay(), 39);
  *word = 3;
  EXPECT_EQ(Replay(), 9);
}

TEST_F(Capture, WhileStartsFromItsDefaultInEachRun) {
  CaptureCondition(ACL_MODEL_RI_COND_TYPE_WHILE, 1, true);
  EXPECT_EQ(Replay(), 1119);
  EXPECT_EQ(Replay(), 1119);
}

class BuiltModel : public ModelTest {
 protected:
  BuiltModel() {
    EXPECT_OK(aclmdlRIBuildBegin(&model_, 0));
    head_ = Bind(ACL_MODEL_STREAM_FLAG_HEAD);
  }

  aclrtStream Bind(uint32_t flag = ACL_MODEL_STREAM_FLAG_DEFAULT) {
    aclrtStream stream = nullptr;
    EXPECT_OK(aclrtCreateStreamWithConfig(&stream, 0, ACL_STREAM_PERSISTENT));
    EXPECT_OK(aclmdlRIBindStream(model_, stream, flag));
    return stream;
  }

  void Finish(aclrtStream last) {
    EXPECT_OK(aclmdlRIEndTask(model_, last));
    EXPECT_OK(aclmdlRIBuildEnd(model_, nullptr));
  }

  // Goes back to the start while *word is 0.
  void BuildLoop(uint32_t* word, const std::function<void()>& body) {
    aclrtLabel labels[2] = {};
    aclrtLabelList list = nullptr;
    for (aclrtLabel& label : labels) EXPECT_OK(aclrtCreateLabel(&label));
    EXPECT_OK(aclrtCreateLabelList(labels, 2, &list));
    EXPECT_REFUSED(aclrtSetLabel(labels[0], stream_), 107005, "not bound");
    EXPECT_OK(aclrtSetLabel(labels[0], head_));
    body();
    EXPECT_OK(aclrtSwitchLabelByIndex(word, 2, list, head_));
    Digit(head_, 8);
    EXPECT_OK(aclrtSetLabel(labels[1], head_));
    Digit(head_, 9);
    Finish(head_);
    EXPECT_OK(aclrtDestroyLabelList(list));
    for (const aclrtLabel label : labels) EXPECT_OK(aclrtDestroyLabel(label));
  }

  aclrtStream head_;
};

TEST_F(BuiltModel, LabelsMakeALoop) {
  auto* word = OnDevice<uint32_t>();
  BuildLoop(word, [&] {
    Digit(head_, 1);
    EXPECT_OK(Launch(head_, [word, trace = trace_] { *word = *trace == 111 ? 5 : 0; }));
  });
  EXPECT_EQ(Replay(), 1119);
  EXPECT_OK(aclmdlRIExecute(model_, -1));
  EXPECT_EQ(*trace_, 1119);
}

TEST_F(BuiltModel, AnEndlessLoopCanBeStopped) {
  BuildLoop(OnDevice<uint32_t>(), [] {});
  EXPECT_REFUSED(aclmdlRIExecute(model_, 5), 507046, "time-out");
  EXPECT_OK(aclmdlRIExecuteAsync(model_, stream_));
  EXPECT_OK(aclmdlRIAbort(model_));
  EXPECT_REFUSED(aclrtSynchronizeStream(stream_), 507023, "aborted");
}

TEST_F(BuiltModel, StreamsSwitchAndActivateEachOther) {
  auto* values = OnDevice<int64_t>(2);
  const aclrtStream taken = Bind();
  const aclrtStream last = Bind();
  EXPECT_OK(aclrtSwitchStream(values, ACL_RT_LESS, values + 1, ACL_RT_SWITCH_INT64, taken, nullptr,
                              head_));
  for (const aclrtStream stream : {head_, taken}) {
    Digit(stream, stream == head_ ? 1 : 2);
    EXPECT_OK(aclrtActiveStream(last, stream));
  }
  Digit(last, 3);
  Finish(last);
  EXPECT_EQ(Replay(), 13);
  values[0] = -1;
  EXPECT_EQ(Replay(), 23);
}

TEST_F(BuiltModel, EventsOrderItsStreams) {
  const aclrtStream second = Bind(ACL_MODEL_STREAM_FLAG_HEAD);
  Digit(second, 1);
  Order(second, head_);
  Digit(head_, 2);
  Finish(head_);
  EXPECT_EQ(Replay(), 12);
}

TEST_F(BuiltModel, HasRules) {
  EXPECT_REFUSED(aclmdlRIBindStream(model_, other_, 0), 107000, "PERSISTENT");
  EXPECT_REFUSED(aclmdlRIBindStream(model_, head_, 0), 107005, "already");
  EXPECT_REFUSED(aclmdlRIExecuteAsync(model_, stream_), 507011, "not ended");
  Digit(head_, 1);
  Finish(head_);
  EXPECT_REFUSED(aclrtMemsetAsync(trace_, 8, 0, 8, head_), 107005, "has ended");
  EXPECT_OK(aclrtPersistentTaskClean(head_));
  Digit(head_, 2);
  Finish(head_);
  EXPECT_EQ(Replay(), 2);
  char name[8];
  EXPECT_OK(aclmdlRISetName(model_, "decode"));
  EXPECT_OK(aclmdlRIGetName(model_, sizeof(name), name));
  EXPECT_STREQ(name, "decode");
  EXPECT_REFUSED(aclrtDestroyStream(head_), 107005, "bound");
  EXPECT_OK(aclmdlRIUnbindStream(model_, head_));
  EXPECT_OK(aclrtDestroyStream(head_));
}

}  // namespace
}  // namespace foothill::test
