#include <unistd.h>

#include <cstdio>

#include "tests/acl_compat/acl/fixture.h"

namespace foothill::test {
namespace {

aclError InitWith(const std::string& text) {
  const std::string path = testing::TempDir() + "acl 配置 " + std::to_string(getpid()) + ".json";
  FILE* file = std::fopen(path.c_str(), "wb");
  std::fwrite(text.data(), 1, text.size(), file);
  std::fclose(file);
  const aclError result = aclInit(path.c_str());
  std::remove(path.c_str());
  return result;
}

std::string Nested(const std::string& open, const std::string& close, int depth) {
  std::string text;
  for (int i = 0; i < depth; ++i) text += open;
  text += '0';
  for (int i = 0; i < depth; ++i) text += close;
  return text;
}

TEST(InitTest, CountsReferences) {
  InFreshProcess([] {
    uint64_t count = 99;
    EXPECT_REFUSED(aclFinalizeReference(&count), 100037, "aclInit");
    EXPECT_OK(aclFinalize());
    EXPECT_OK(aclInit(nullptr));
    EXPECT_REFUSED(aclInit(nullptr), 100002, "already");
    EXPECT_OK(aclFinalizeReference(&count));
    EXPECT_EQ(count, 1);
    EXPECT_OK(aclFinalizeReference(nullptr));
    EXPECT_EQ(aclFinalizeReference(&count), 100037);
    EXPECT_EQ(count, 0);

    EXPECT_OK(aclInit(""));
    EXPECT_EQ(aclInit(nullptr), 100002);
    EXPECT_OK(aclFinalize());
    EXPECT_REFUSED(aclFinalize(), 100037, "already");
  });
}

TEST(InitTest, RefusesBadFiles) {
  InFreshProcess([] {
    EXPECT_REFUSED(aclInit("/no/such/acl.json"), 100003, "No such file");
    EXPECT_REFUSED(aclInit("/"), 100003, "not a regular file");
    EXPECT_REFUSED(InitWith(std::string((10 << 20) + 1, ' ')), 100003, "limit");
    EXPECT_REFUSED(InitWith("{\n\"a\": }"), 100006, "line 2");
    EXPECT_REFUSED(InitWith("{\"a\": \"\xff\"}"), 100006, "UTF-8");
    EXPECT_REFUSED(InitWith("[]"), 100006, "object");
    EXPECT_REFUSED(InitWith(Nested("{\"a\":", "}", 11)), 100006, "more than 10 deep");
    EXPECT_REFUSED(InitWith("{\"a\":" + Nested("[", "]", 11) + "}"), 100006, "more than 10 deep");
    EXPECT_REFUSED(InitWith(std::string(10 << 20, '[')), 100006, "more than 10 deep");
    EXPECT_REFUSED(InitWith(R"({"err_msg_mode": "2"})"), 100000, "err_msg_mode");
    EXPECT_REFUSED(InitWith(R"({"defaultDevice": {"default_device": "x"}})"), 500001, "device");
    EXPECT_REFUSED(InitWith(R"({"defaultDevice": {"default_device": "9"}})"), 107001, "9");
    EXPECT_REFUSED(InitWith(R"({"StackSize": {"aicore_stack_size": 999999}})"), 107000, "size");
    // None of those counted as an aclInit.
    EXPECT_OK(InitWith(Nested("{\"[[[\":[", "]}", 10)));
  });
}

TEST(InitTest, LaterFileMustSayTheSameButMayHaveBomAndCrlf) {
  InFreshProcess([] {
    for (const char* nothing : {"", "{}", "\xEF\xBB\xBF", "\r\n"}) {
      EXPECT_OK(InitWith(nothing));
      EXPECT_OK(aclFinalize());
    }
    EXPECT_OK(InitWith("\xEF\xBB\xBF{\r\n\"StackSize\": {\"aicore_stack_size\": 40000}\r\n}\r\n"));
    size_t bytes = 0;
    EXPECT_OK(aclrtDeviceGetLimit(ACL_RT_DEV_LIMIT_SIMD_STACK_SIZE, &bytes));
    EXPECT_EQ(bytes, 48 * 1024);
    EXPECT_OK(aclFinalize());
    EXPECT_OK(InitWith(R"({"StackSize": {"aicore_stack_size": 40000}})"));
    EXPECT_OK(aclFinalize());
    EXPECT_REFUSED(InitWith(R"({"err_msg_mode": "1"})"), 100000, "differs");
  });
}

TEST(InitTest, FileGivesThreadsADeviceAndSharedMessages) {
  InFreshProcess([] {
    EXPECT_OK(InitWith(R"({"defaultDevice": {"default_device": "1"}, "err_msg_mode": "1"})"));
    int32_t device = -1;
    OnNewThread([&] {
      EXPECT_OK(aclrtGetDevice(&device));
      aclrtSetDevice(77);
    });
    EXPECT_EQ(device, 1);
    EXPECT_REFUSED(107001, 107001, "77");
    EXPECT_OK(aclFinalize());
    EXPECT_EQ(aclrtGetDevice(&device), 107002);
  });
}

TEST(InitTest, CallsRegisteredFunctions) {
  InFreshProcess([] {
    std::string log;
    const aclInitCallbackFunc on_init = [](const char* text, size_t length, void* log) {
      *static_cast<std::string*>(log) += "init" + std::string(text, length);
      return 0;
    };
    const aclFinalizeCallbackFunc on_finalize = [](void* log) {
      *static_cast<std::string*>(log) += "end";
      return 0;
    };
    EXPECT_OK(aclInitCallbackRegister(ACL_REG_TYPE_ACL_MODEL, on_init, &log));
    EXPECT_NE(aclInitCallbackRegister(ACL_REG_TYPE_ACL_MODEL, on_init, &log), 0);
    EXPECT_OK(aclFinalizeCallbackRegister(ACL_REG_TYPE_OTHER, on_finalize, &log));
    EXPECT_OK(InitWith("{}"));
    EXPECT_OK(aclInitCallbackRegister(ACL_REG_TYPE_OTHER, on_init, &log));
    EXPECT_OK(aclFinalize());
    EXPECT_EQ(log, "init{}init{}end");

    EXPECT_OK(aclInitCallbackUnRegister(ACL_REG_TYPE_ACL_MODEL, on_init));
    EXPECT_OK(aclInitCallbackUnRegister(ACL_REG_TYPE_OTHER, on_init));
    EXPECT_OK(aclFinalizeCallbackUnRegister(ACL_REG_TYPE_OTHER, on_finalize));
    EXPECT_OK(aclInit(nullptr));
    EXPECT_OK(aclFinalize());
    EXPECT_EQ(log, "init{}init{}end");
  });
}

}  // namespace
}  // namespace foothill::test
