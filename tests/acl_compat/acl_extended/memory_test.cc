#include "acl/acl_rt_api.h"
#include "acl/acl_rt_memory_soma.h"
#include "kernel_operator.h"
#include "tests/acl_compat/acl/fixture.h"

namespace foothill::test {
namespace {

constexpr size_t kPage = size_t{2} << 20;

class ExtendedMemory : public AclTest {
 protected:
  // The code with which a kernel's copy of the 64 bytes at `address` ends.
  aclError ReadInKernel(void* address) {
    EXPECT_OK(Launch(stream_, [address] {
      AscendC::GlobalTensor<uint8_t> global;
      global.SetGlobalBuffer(static_cast<uint8_t*>(address));
      AscendC::DataCopy(AscendC::LocalTensor<uint8_t>(AscendC::TPosition::VECIN, 0, 64), global,
                        64);
    }));
    return aclrtSynchronizeStream(stream_);
  }

  static aclrtMemLocationType LocationOf(const void* pointer) {
    aclrtPtrAttributes attributes{};
    EXPECT_OK(aclrtPointerGetAttributes(pointer, &attributes));
    return attributes.location.type;
  }

  static size_t FreeBytes() {
    size_t free = 0;
    size_t total = 0;
    EXPECT_OK(aclrtGetMemInfo(ACL_HBM_MEM, &free, &total));
    return free;
  }

  aclrtPhysicalMemProp properties_{ACL_MEM_HANDLE_TYPE_NONE,
                                   ACL_MEM_ALLOCATION_TYPE_PINNED,
                                   ACL_HBM_MEM_HUGE,
                                   {0, ACL_MEM_LOCATION_TYPE_DEVICE},
                                   0};
};

TEST_F(ExtendedMemory, KernelsReachHostMemoryWhileItIsMapped) {
  char* host = Pinned<char>(4096);
  char* mapped = nullptr;
  EXPECT_REFUSED(aclrtHostGetDevicePointer(host, &mapped, 0), 107000, "ACL_HOST_REG_MAPPED");
  EXPECT_REFUSED(aclrtHostRegisterV2(host + 8, 64, ACL_HOST_REG_MAPPED), 107000, "aligned");
  EXPECT_OK(aclrtHostRegister(host, 4096, ACL_HOST_REGISTER_MAPPED, &mapped));
  EXPECT_REFUSED(aclrtHostRegisterV2(host, 64, ACL_HOST_REG_MAPPED), 507910, "already");
  EXPECT_EQ(ReadInKernel(mapped), 0);
  EXPECT_OK(aclrtHostUnregister(host));
  EXPECT_EQ(ReadInKernel(mapped), 507035);
  EXPECT_REFUSED(aclrtHostUnregister(host), 507911, "registered");
}

TEST_F(ExtendedMemory, PinnedMemoryIsCopiedAsynchronously) {
  alignas(4096) static uint64_t page[512];
  EXPECT_EQ(LocationOf(page), ACL_MEM_LOCATION_TYPE_UNREGISTERED);
  EXPECT_OK(aclrtHostRegisterV2(page, sizeof(page), ACL_HOST_REG_PINNED));
  EXPECT_EQ(LocationOf(page), ACL_MEM_LOCATION_TYPE_HOST);
  Gate gate(stream_);
  EXPECT_OK(aclrtMemcpyAsync(trace_, 8, page, 8, ACL_MEMCPY_HOST_TO_DEVICE, stream_));
  page[0] = 7;
  gate.Open();
  EXPECT_OK(aclrtSynchronizeStream(stream_));
  EXPECT_EQ(*trace_, 7);
  EXPECT_OK(aclrtHostUnregister(page));
}

TEST_F(ExtendedMemory, ManagedMemoryRemembersAdviceByPage) {
  char* managed = nullptr;
  EXPECT_OK(aclrtMemAllocManaged(&managed, kPage + 1));
  EXPECT_EQ(LocationOf(managed), ACL_MEM_LOCATION_TYPE_MANAGED);
  EXPECT_EQ(ReadInKernel(managed), 0);
  const auto ask = [&](aclrtMemManagedRangeAttribute attribute, size_t bytes) {
    int32_t answer = 99;
    EXPECT_OK(aclrtMemManagedGetAttr(attribute, managed, bytes, &answer, sizeof(answer)));
    return answer;
  };
  const aclrtMemManagedLocation device{ACL_MEM_LOCATIONTYPE_DEVICE, 1};
  EXPECT_OK(aclrtMemManagedAdvise(managed, kPage, ACL_MEM_ADVISE_SET_PREFERRED_LOCATION, device));
  EXPECT_OK(aclrtMemManagedAdvise(managed, kPage, ACL_MEM_ADVISE_SET_ACCESSED_BY, device));
  EXPECT_OK(aclrtMemManagedAdvise(managed, 2 * kPage, ACL_MEM_ADVISE_SET_READ_MOSTLY, {}));
  EXPECT_EQ(ask(ACL_MEM_RANGE_ATTRIBUTE_PREFERRED_LOCATION, kPage), 1);
  EXPECT_EQ(ask(ACL_MEM_RANGE_ATTRIBUTE_PREFERRED_LOCATION, 2 * kPage), -2);
  EXPECT_EQ(ask(ACL_MEM_RANGE_ATTRIBUTE_ACCESSED_BY, kPage), 1);
  EXPECT_EQ(ask(ACL_MEM_RANGE_ATTRIBUTE_READ_MOSTLY, 2 * kPage), 1);
  const char* range = managed;
  size_t bytes = kPage;
  EXPECT_OK(aclrtMemManagedPrefetchBatchAsync(&range, &bytes, 1, {ACL_MEM_LOCATIONTYPE_HOST, 0}, 0,
                                              stream_));
  EXPECT_EQ(ask(ACL_MEM_RANGE_ATTRIBUTE_LAST_PREFETCH_LOCATION, kPage), -1);
  EXPECT_REFUSED(aclrtMemManagedPrefetchAsync(trace_, 8, device, 0, stream_), 107000,
                 "aclrtMemAllocManaged");
  EXPECT_OK(aclrtFree(managed));
}

TEST_F(ExtendedMemory, PhysicalMemoryAppearsWhereverItIsMapped) {
  const size_t free_before = FreeBytes();
  void* base = nullptr;
  aclrtDrvMemHandle physical = nullptr;
  ASSERT_EQ(aclrtReserveMemAddress(&base, 3 * kPage, 0, nullptr, 0), 0);
  char* second = static_cast<char*>(base) + kPage;
  EXPECT_OK(aclrtMallocPhysical(&physical, kPage, &properties_, 0));
  EXPECT_EQ(FreeBytes(), free_before - kPage);
  EXPECT_REFUSED(aclrtMemset(base, 8, 1, 8), 107000, "not mapped");
  EXPECT_OK(aclrtMapMem(base, kPage, 0, physical, 0));
  EXPECT_REFUSED(aclrtMapMem(base, kPage, 0, physical, 0), 107000, "mapped already");
  EXPECT_REFUSED(aclrtMapMem(second, 2 * kPage, 0, physical, 0), 107000, "physical memory's size");
  EXPECT_OK(aclrtMemMapNoAccess(second, kPage, 0, physical, 0));
  EXPECT_OK(aclrtFreePhysical(physical));

  EXPECT_REFUSED(aclrtMemset(second, 8, 1, 8), 107000, "accessible");
  aclrtMemAccessDesc access{ACL_RT_MEM_ACCESS_FLAGS_READWRITE, properties_.location, {}};
  uint64_t flags = 0;
  EXPECT_OK(aclrtMemSetAccess(base, 2 * kPage, &access, 1));
  EXPECT_OK(aclrtMemGetAccess(second, &access.location, &flags));
  EXPECT_EQ(flags, ACL_RT_MEM_ACCESS_FLAGS_READWRITE);
  EXPECT_OK(aclrtMemset(base, 1, 42, 1));
  EXPECT_EQ(*second, 42);
  EXPECT_EQ(ReadInKernel(second - 32), 0);
  EXPECT_EQ(ReadInKernel(second + kPage - 32), 507035);

  aclrtDrvMemHandle retained = nullptr;
  EXPECT_OK(aclrtMemRetainAllocationHandle(second, &retained));
  EXPECT_EQ(retained, physical);
  EXPECT_OK(aclrtFreePhysical(retained));
  EXPECT_REFUSED(aclrtFreePhysical(retained), 107017, "not a live");
  EXPECT_REFUSED(aclrtReleaseMemAddress(base), 107000, "still holds");
  EXPECT_OK(aclrtUnmapMem(base));
  EXPECT_OK(aclrtUnmapMem(second));
  EXPECT_EQ(FreeBytes(), free_before);
  EXPECT_OK(aclrtReleaseMemAddress(base));
  EXPECT_REFUSED(aclrtMallocPhysical(&physical, size_t{1} << 40, &properties_, 0), 207001,
                 "out of memory");
}

TEST_F(ExtendedMemory, AddressesCanBeAskedAbout) {
  void* inside[] = {OnDevice<char>(100) + 50, Pinned()};
  void* base = nullptr;
  size_t bytes = 0;
  EXPECT_OK(aclrtMemGetAddressRange(inside[0], &base, &bytes));
  EXPECT_EQ(static_cast<char*>(base) + 50, inside[0]);
  EXPECT_EQ(bytes, 100);
  for (const uint32_t count : {1, 2}) {
    uint32_t matches = 9;
    EXPECT_OK(aclrtCheckMemType(inside, count, ACL_RT_MEM_TYPE_DEV, &matches, 0));
    EXPECT_EQ(matches, count == 1);
  }
  EXPECT_REFUSED(aclrtMemP2PMap(base, 100, 1, 0), 107000, "PeerAccess");
  EXPECT_OK(aclrtDeviceEnablePeerAccess(1, 0));
  EXPECT_OK(aclrtMemP2PMap(base, 100, 1, 0));
}

TEST_F(ExtendedMemory, APoolFreesInStreamOrder) {
  const aclrtMemPoolProps properties{{}, {}, properties_.location, 1024, {}};
  aclrtMemPool pool = nullptr;
  void* block = nullptr;
  EXPECT_OK(aclrtMemPoolCreate(&pool, &properties));
  const auto amount = [&](aclrtMemPoolAttr attribute) {
    uint64_t value = 0;
    EXPECT_OK(aclrtMemPoolGetAttr(pool, attribute, &value));
    return value;
  };
  uint64_t threshold = 512;
  EXPECT_OK(aclrtMemPoolSetAttr(pool, ACL_RT_MEM_POOL_ATTR_RELEASE_THRESHOLD, &threshold));
  Gate gate(stream_);
  EXPECT_OK(aclrtMemPoolMallocAsync(&block, 1000, pool, stream_));
  EXPECT_REFUSED(aclrtMemPoolMallocAsync(&block, 100, pool, stream_), 207001, "1000 of 1024");
  EXPECT_OK(aclrtMemsetAsync(block, 1000, 1, 1000, stream_));
  EXPECT_OK(aclrtMemPoolFreeAsync(block, stream_));
  EXPECT_REFUSED(aclrtMemPoolFreeAsync(block, stream_), 107000, "not a live allocation");
  gate.Open();
  EXPECT_OK(aclrtSynchronizeStream(stream_));
  EXPECT_REFUSED(aclrtMemset(block, 1, 0, 1), 107000, "freed");
  EXPECT_EQ(amount(ACL_RT_MEM_POOL_ATTR_USED_MEM_CURRENT), 0);
  EXPECT_EQ(amount(ACL_RT_MEM_POOL_ATTR_USED_MEM_HIGH), 1000);
  EXPECT_EQ(amount(ACL_RT_MEM_POOL_ATTR_RESERVED_MEM_CURRENT), 512);
  EXPECT_OK(aclrtMemPoolTrimTo(pool, 0));
  EXPECT_EQ(amount(ACL_RT_MEM_POOL_ATTR_RESERVED_MEM_CURRENT), 0);
  EXPECT_OK(aclrtMemPoolDestroy(pool));
}

TEST_F(ExtendedMemory, AnAllocatorOutlastsItsDescription) {
  aclrtAllocatorDesc description = aclrtAllocatorCreateDesc();
  const aclrtAllocatorAllocFunc allocate = [](aclrtAllocator self, size_t) { return self; };
  EXPECT_OK(aclrtAllocatorSetObjToDesc(description, trace_));
  EXPECT_OK(aclrtAllocatorSetAllocFuncToDesc(description, allocate));
  EXPECT_REFUSED(aclrtAllocatorRegister(stream_, description), 100000, "freeFunc");
  EXPECT_OK(aclrtAllocatorSetFreeFuncToDesc(description, [](void*, void*) {}));
  EXPECT_OK(
      aclrtAllocatorSetGetAddrFromBlockFuncToDesc(description, [](void* block) { return block; }));
  EXPECT_OK(aclrtAllocatorRegister(stream_, description));
  EXPECT_OK(aclrtAllocatorDestroyDesc(description));
  aclrtAllocator object = nullptr;
  aclrtAllocatorAllocFunc found = nullptr;
  const auto find = [&] {
    return aclrtAllocatorGetByStream(stream_, &description, &object, &found, nullptr, nullptr,
                                     nullptr);
  };
  EXPECT_OK(find());
  EXPECT_TRUE(object == trace_ && found == allocate);
  EXPECT_OK(aclrtAllocatorUnregister(stream_));
  EXPECT_REFUSED(find(), 100000, "no allocator");
}

}  // namespace
}  // namespace foothill::test
