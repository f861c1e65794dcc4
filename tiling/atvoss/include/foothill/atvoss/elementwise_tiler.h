// Cuts the elements of an elementwise operator among cores, and into tiles that fit in UB.
// Each function that fails logs why.
#pragma once

#include <map>
#include <vector>

#include "foothill/atvoss/elementwise_data.h"
#include "foothill/atvoss/packed_scalars.h"

namespace optiling {}

namespace Ops::Base {

using namespace optiling;

inline constexpr uint64_t OP_KEY_OFFSET = 100'000'000'000'000;
inline constexpr int64_t BITS_NUM = 8;
inline constexpr int64_t DEFAULT_SCHEMODE = 1;

enum class BITS_SIZE {
  BITS1_SIZE = 1,
  BITS8_SIZE = 8,
  BITS16_SIZE = 16,
  BITS32_SIZE = 32,
  BITS64_SIZE = 64
};

struct ElewiseCompileInfo {
  uint64_t coreNum = 0;
  uint64_t ubSize = 0;
};

// What a kernel without a graph needs of UB.
struct ComputeParams {
  int64_t maxDtypeBits;
  int64_t minDtypeBits;
  std::vector<int64_t> extraSize;      // The first is bytes to leave free.
  std::vector<int64_t> bufferDivisor;  // The first is bits for each element, over all buffers.
};

struct ElewiseTilingParams {
  int64_t coreNum;
  gert::Shape shape;
  int64_t ubSize;
  std::map<uint64_t, ComputeParams> computeMap;  // Under the key 0.
};

struct ElewiseTilingData {
  uint64_t innerKey;
  int64_t dim0;
  int64_t ubFormer;
  int64_t blockFormer;
  int64_t blockNum;
  int64_t coreNum;
  int64_t ubLoopOfFormerBlock;
  int64_t ubLoopOfTailBlock;
  int64_t ubTailOfFormerBlock;
  int64_t ubTailOfTailBlock;
  int64_t elemNum;
};

FOOTHILL_API ge::graphStatus ElewiseTiling(const ElewiseTilingParams& params,
                                           ElewiseTilingData& tiling);

// Whether the shapes are equal, or either has a single element.
FOOTHILL_API bool IsSameElewiseShape(const gert::Shape& a, const gert::Shape& b);

// Tiles the elements of the first output, which must have some. The operator then sets the key, the
// number of blocks and the workspace.
class FOOTHILL_API ElewiseBaseTiling {
 public:
  explicit ElewiseBaseTiling(gert::TilingContext* context) : context_(context) {}

  // It leaves `spare_bytes` of UB free, and as much as `spare_buffers` tiles. With kCheckShapes,
  // every input and output must have the first output's shape or a single element.
  template <class Dag, bool kCheckShapes = true, class Tiling>
  ge::graphStatus DoTiling(Tiling& tiling, int64_t spare_bytes = 0, int64_t spare_buffers = 0) {
    return Fill(tiling, RequestOf<Dag>(kCheckShapes, spare_bytes, spare_buffers, 1));
  }

  // For a graph on bytes that hold two elements each.
  template <class Dag, bool kCheckShapes = true, class Tiling>
  ge::graphStatus DoTiling4Bits(Tiling& tiling, int64_t spare_bytes = 0,
                                int64_t spare_buffers = 0) {
    return Fill(tiling, RequestOf<Dag>(kCheckShapes, spare_bytes, spare_buffers, 2));
  }

  // These make the context's tiling data an EleBaseTilingData24B or 32B.
  template <class Dag, bool kCheckShapes = true>
  ge::graphStatus DoTiling24B(int64_t spare_bytes = 0, int64_t spare_buffers = 0) {
    return FillContext(8, RequestOf<Dag>(kCheckShapes, spare_bytes, spare_buffers, 1));
  }
  template <class Dag, bool kCheckShapes = true>
  ge::graphStatus DoTiling32B(int64_t spare_bytes = 0, int64_t spare_buffers = 0) {
    return FillContext(16, RequestOf<Dag>(kCheckShapes, spare_bytes, spare_buffers, 1));
  }

  // Gives the graph's next Var, before or after one of those two.
  template <class T>
  void SetScalar(T value) {
    scalars_.Append(context_, &value, sizeof(value));
  }

  int64_t GetBlockDim() const { return blocks_; }
  int64_t GetNumBlocks() const { return blocks_; }

 private:
  struct Request {
    bool check_shapes;
    int64_t spare_bytes;
    int64_t buffers;
    int64_t min_element_bytes;
    int64_t max_element_bytes;
    int64_t packing;  // Elements of the tensor in one of the graph's.
  };

  template <class Dag>
  static Request RequestOf(bool check_shapes, int64_t spare_bytes, int64_t spare_buffers,
                           int64_t packing) {
    return {check_shapes,       spare_bytes,        Dag::BufferNum + spare_buffers,
            Dag::MinDtypeBytes, Dag::MaxDtypeBytes, packing};
  }

  ge::graphStatus Fill(ElewiseTilingData& tiling, const Request& request);
  ge::graphStatus Fill(EleBaseTilingData& tiling, const Request& request);
  ge::graphStatus Fill(EleBaseTilingData16B& tiling, const Request& request);
  ge::graphStatus FillContext(size_t scalar_capacity, const Request& request);

  gert::TilingContext* context_;
  int64_t blocks_ = 0;
  foothill::atvoss::PackedScalars scalars_;
};

}  // namespace Ops::Base
