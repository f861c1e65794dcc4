#include "foothill/aclnn/checks.h"

#include <algorithm>
#include <cstdarg>
#include <cstdio>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "tiling/aclnn/call.h"
#include "tiling/aclnn/objects.h"

namespace foothill::aclnn {

aclnnStatus RunEntry(const char* function, aclnnStatus (*body)(void*), void* state) {
  aclnnStatus returned = OK;
  const aclnnStatus refused = Call(function, [&] { returned = body(state); });
  return refused != OK ? refused : returned;
}

void Reject(const char* format, ...) {
  char message[1024];
  va_list arguments;
  va_start(arguments, format);
  std::vsnprintf(message, sizeof(message), format, arguments);
  va_end(arguments);
  Refuse(ACLNN_ERR_PARAM_INVALID, "%s", message);
}

Operand::Operand(const aclTensor* tensor, const char* name) : name_(name) {
  const std::shared_ptr<Tensor> object = kTensors.Get(tensor, name);
  type_ = object->layout.type;
  shape_.assign(object->layout.shape.begin(), object->layout.shape.end());
}

int64_t Operand::elements() const { return ElementsOf({shape_.begin(), shape_.end()}); }

void Operand::RequireType(std::initializer_list<aclDataType> types) const {
  if (std::ranges::find(types, type_) != types.end()) return;
  Refuse(ACLNN_ERR_PARAM_INVALID, "the dtype of %s is %s, but must be %s%s", name_, NameOf(type_),
         types.size() > 1 ? "one of " : "",
         absl::StrJoin(types, ", ",
                       [](std::string* text, aclDataType type) { *text += NameOf(type); }));
}

void Operand::RequireRank(size_t least, size_t most) const {
  if (shape_.size() >= least && shape_.size() <= most) return;
  Refuse(ACLNN_ERR_PARAM_INVALID,
         "the shape of %s is %s, of rank %d, but it must have %s dimension%s", name_,
         ShapeText(shape_), shape_.size(),
         least == most ? absl::StrCat(least) : absl::StrCat(least, " to ", most),
         most == 1 ? "" : "s");
}

void Operand::RequireShape(const std::vector<int64_t>& shape) const {
  if (shape == shape_) return;
  Refuse(ACLNN_ERR_PARAM_INVALID, "the shape of %s is %s, but must be %s", name_, ShapeText(shape_),
         ShapeText(shape));
}

Alias::Alias(const aclTensor* tensor, aclDataType type, const std::vector<int64_t>& shape) {
  auto alias = std::make_shared<Tensor>();
  alias->original = kTensors.Get(tensor, "the tensor of an alias");
  const Layout given = alias->original->layout;
  if (alias->original->original != nullptr) alias->original = alias->original->original;
  alias->layout.type = type;
  alias->layout.shape = alias->layout.storage_shape = {shape.begin(), shape.end()};
  if (ElementsOf(alias->layout.shape) * BitsOf(type) !=
      ElementsOf(given.shape) * BitsOf(given.type)) {
    Refuse(ACLNN_ERR_PARAM_INVALID, "a tensor of %s %s cannot be read as %s %s", NameOf(given.type),
           ShapeText(given.shape), NameOf(type), ShapeText(shape));
  }
  handle_ = kTensors.Add(std::move(alias));
}

Alias::~Alias() { kTensors.Discard(handle_); }

}  // namespace foothill::aclnn
