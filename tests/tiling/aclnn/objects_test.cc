#include "aclnn/aclnn_base.h"
#include "tests/support/aclnn_test.h"

namespace foothill::testing {
namespace {

Dims Read(aclnnStatus (*getter)(const aclTensor*, int64_t**, uint64_t*), const aclTensor* tensor) {
  int64_t* values = nullptr;
  uint64_t count = 0;
  EXPECT_EQ(getter(tensor, &values, &count), OK);
  const std::unique_ptr<int64_t[]> owner(values);
  return {values, values + count};
}

TEST(Tensor, GivesBackWhatItWasMadeOf) {
  Dims shape = {2, 3, 4};
  const Dims storage = {100};
  int memory = 0;
  aclTensor* const tensor = aclCreateTensor(shape.data(), 3, ACL_BF16, nullptr, 7, ACL_FORMAT_NCL,
                                            storage.data(), 1, &memory);
  shape[0] = 5;
  EXPECT_EQ(Read(aclGetViewShape, tensor), (Dims{2, 3, 4}));
  EXPECT_EQ(Read(aclGetViewStrides, tensor), (Dims{12, 4, 1}));
  EXPECT_EQ(Read(aclGetStorageShape, tensor), storage);
  int64_t offset = 0;
  aclFormat format{};
  aclDataType type{};
  void* address = nullptr;
  EXPECT_EQ(aclGetViewOffset(tensor, &offset) | aclGetFormat(tensor, &format) |
                aclGetDataType(tensor, &type) | aclGetRawTensorAddr(tensor, &address),
            OK);
  EXPECT_EQ(std::tuple(offset, format, type, address),
            std::tuple(7, ACL_FORMAT_NCL, ACL_BF16, &memory));

  const Dims strides = {1, 9};
  EXPECT_EQ(aclInitTensor(tensor, shape.data(), 2, ACL_INT8, strides.data(), 0, ACL_FORMAT_ND,
                          nullptr, 0, nullptr),
            OK);
  EXPECT_EQ(Read(aclGetViewShape, tensor), (Dims{5, 3}));
  EXPECT_EQ(Read(aclGetViewStrides, tensor), strides);
  EXPECT_EQ(aclSetRawTensorAddr(tensor, &offset) | aclGetRawTensorAddr(tensor, &address), OK);
  EXPECT_EQ(address, &offset);
  EXPECT_TRUE(IsRefused(aclGetFormat(tensor, nullptr), 161001, "aclGetFormat"));
  EXPECT_EQ(aclDestroyTensor(tensor), OK);
  EXPECT_TRUE(IsRefused(aclGetFormat(tensor, &format), 161002, "destroyed"));
  EXPECT_TRUE(IsRefused(aclDestroyTensor(tensor), 161002, "destroyed"));
  EXPECT_EQ(aclDestroyTensor(nullptr), OK);
}

TEST(Tensor, IsNotMadeOfAnImpossibleShape) {
  for (const auto& [shape, reason] : {std::pair(Dims{2, -1}, "negative"),
                                      {Dims{int64_t{1} << 40, int64_t{1} << 40}, "too large"},
                                      {Dims(26, 1), "26 dimensions"}}) {
    EXPECT_EQ(aclCreateTensor(shape.data(), shape.size(), ACL_FLOAT, nullptr, 0, ACL_FORMAT_ND,
                              nullptr, 0, nullptr),
              nullptr);
    EXPECT_THAT(RecentMessage(), ::testing::HasSubstr(reason));
  }
  EXPECT_EQ(aclCreateTensor(nullptr, 1, ACL_FLOAT, nullptr, 0, ACL_FORMAT_ND, nullptr, 0, nullptr),
            nullptr);
  EXPECT_THAT(RecentMessage(), ::testing::HasSubstr("viewDims is null"));
}

template <class Handle>
void ExpectSize(Handle* handle, aclnnStatus (*get)(const Handle*, uint64_t*),
                aclnnStatus (*destroy)(const Handle*), uint64_t expected) {
  uint64_t size = 99;
  EXPECT_EQ(get(handle, &size), OK);
  EXPECT_EQ(size, expected);
  EXPECT_EQ(destroy(handle), OK);
  EXPECT_TRUE(IsRefused(get(handle, &size), 161002, "destroyed"));
  EXPECT_TRUE(IsRefused(get(nullptr, &size), 161001, "null"));
}

TEST(Arrays, KnowTheirSizesAndListsOwnTheirMembers) {
  int64_t integers[] = {1, 2, 3};
  const float floats[] = {1, 2};
  ExpectSize(aclCreateIntArray(integers, 3), aclGetIntArraySize, aclDestroyIntArray, 3);
  ExpectSize(aclCreateFloatArray(floats, 2), aclGetFloatArraySize, aclDestroyFloatArray, 2);
  ExpectSize(aclCreateBoolArray(nullptr, 0), aclGetBoolArraySize, aclDestroyBoolArray, 0);
  const aclScalar* const scalar = aclCreateScalar(integers, ACL_INT64);
  const aclTensor* const tensor =
      aclCreateTensor(nullptr, 0, ACL_FLOAT, nullptr, 0, ACL_FORMAT_ND, nullptr, 0, nullptr);
  ExpectSize(aclCreateScalarList(&scalar, 1), aclGetScalarListSize, aclDestroyScalarList, 1);
  ExpectSize(aclCreateTensorList(&tensor, 1), aclGetTensorListSize, aclDestroyTensorList, 1);
  EXPECT_TRUE(IsRefused(aclDestroyScalar(scalar), 161002, "destroyed"));
  EXPECT_TRUE(IsRefused(aclDestroyTensor(tensor), 161002, "destroyed"));
  EXPECT_EQ(aclCreateScalar(nullptr, ACL_FLOAT), nullptr);
  EXPECT_EQ(aclCreateScalar(integers, ACL_STRING), nullptr);
  EXPECT_EQ(aclCreateIntArray(nullptr, 1), nullptr);
}

TEST(TensorDescription, KnowsItsSizeUnlessTheShapeIsUnknown) {
  aclTensorDesc* const known =
      aclCreateTensorDesc(ACL_FLOAT16, 2, Dims{3, 5}.data(), ACL_FORMAT_ND);
  const aclTensorDesc* const unknown =
      aclCreateTensorDesc(ACL_INT8, 1, Dims{-2}.data(), ACL_FORMAT_NC);
  int64_t dim = 0;
  EXPECT_EQ(aclGetTensorDescDimV2(known, 1, &dim), OK);
  EXPECT_EQ(std::tuple(dim, aclGetTensorDescNumDims(known), aclGetTensorDescElementCount(known),
                       aclGetTensorDescSize(known), aclGetTensorDescType(known),
                       aclGetTensorDescFormat(known)),
            std::tuple(5, 2U, 15U, 30U, ACL_FLOAT16, ACL_FORMAT_ND));
  aclSetTensorDescName(known, "x");
  EXPECT_STREQ(aclGetTensorDescName(known), "x");
  EXPECT_TRUE(
      IsRefused(aclGetTensorDescDimV2(known, 2, &dim), ACL_ERROR_INVALID_PARAM, "index is 2"));
  EXPECT_EQ(aclGetTensorDescNumDims(unknown), ACL_UNKNOWN_RANK);
  EXPECT_EQ(aclGetTensorDescSize(unknown), 0);
  aclDestroyTensorDesc(known);
  aclDestroyTensorDesc(unknown);
  EXPECT_EQ(aclGetTensorDescDim(known, 0), -1);
  EXPECT_THAT(RecentMessage(), ::testing::HasSubstr("destroyed"));
}

TEST(Init, NeedsOnlyAReadableFile) {
  EXPECT_TRUE(IsRefused(aclnnInit("absent.json"), 161002, "absent.json"));
  EXPECT_EQ(aclnnInit(nullptr) | aclnnFinalize(), OK);
}

}  // namespace
}  // namespace foothill::testing
