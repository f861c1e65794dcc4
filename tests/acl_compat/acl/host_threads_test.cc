// Host programs that have thread pools of their own.
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>

#include "tests/acl_compat/acl/fixture.h"

namespace foothill::test {
namespace {

class HostThreadsTest : public AclTest {
 protected:
  static constexpr int kItems = 64;

  // Half of the items wait with a time-out, and so without helping to run their kernel.
  void RunItem(int item) {
    EXPECT_OK(aclrtSetDevice(0));
    aclrtStream stream = NewStream();
    EXPECT_OK(Launch(
        stream, [blocks = &blocks_] { ++*blocks; }, 8));
    EXPECT_OK(aclrtSynchronizeStreamWithTimeout(stream, item % 2 == 0 ? -1 : 60'000));
    EXPECT_OK(aclrtDestroyStream(stream));
  }

  ~HostThreadsTest() override { EXPECT_EQ(blocks_, kItems * 8); }

 private:
  std::atomic<int> blocks_ = 0;
};

TEST_F(HostThreadsTest, TbbTasksLaunchAndSynchronize) {
  tbb::parallel_for(0, kItems, [&](int item) { RunItem(item); });
}

TEST_F(HostThreadsTest, HostAllowsTbbNoWorkers) {
  const tbb::global_control serial(tbb::global_control::max_allowed_parallelism, 1);
  for (int item = 0; item < kItems && !HasFailure(); ++item) RunItem(item);
}

#ifdef _OPENMP
TEST_F(HostThreadsTest, OpenMpThreadsLaunchAndSynchronize) {
#pragma omp parallel for num_threads(4)
  for (int item = 0; item < kItems; ++item) RunItem(item);
}
#endif

}  // namespace
}  // namespace foothill::test
