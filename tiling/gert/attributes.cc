#include "foothill/gert/attributes.h"

namespace foothill::tiling {

Attribute::Attribute(const std::vector<bool>& values) {
  const std::vector<uint8_t> bytes(values.begin(), values.end());
  AppendList(bytes.size(), bytes.data(), bytes.size());
}

Attribute::Attribute(const std::vector<int64_t>& values) {
  AppendList(values.size(), values.data(), values.size() * sizeof(int64_t));
}

Attribute::Attribute(const std::vector<float>& values) {
  AppendList(values.size(), values.data(), values.size() * sizeof(float));
}

Attribute::Attribute(const std::vector<ge::AscendString>& values) {
  std::vector<char> text;
  for (const ge::AscendString& value : values) {
    text.insert(text.end(), value.GetString(), value.GetString() + value.GetLength() + 1);
  }
  AppendList(values.size(), text.data(), text.size());
}

Attribute::Attribute(const std::vector<std::vector<int64_t>>& lists) {
  std::vector<size_t> offsets;
  size_t next = sizeof(gert::ContinuousVector) + lists.size() * sizeof(size_t);
  for (const std::vector<int64_t>& list : lists) {
    offsets.push_back(next);
    next += sizeof(gert::ContinuousVector) + list.size() * sizeof(int64_t);
  }
  AppendList(offsets.size(), offsets.data(), offsets.size() * sizeof(size_t));
  for (const std::vector<int64_t>& list : lists) {
    AppendList(list.size(), list.data(), list.size() * sizeof(int64_t));
  }
}

void Attribute::Append(const void* data, size_t bytes) {
  if (bytes == 0) return;
  const size_t start = words_.size();
  words_.resize(start + (bytes + sizeof(uint64_t) - 1) / sizeof(uint64_t));
  std::memcpy(&words_[start], data, bytes);
}

void Attribute::AppendList(size_t count, const void* data, size_t bytes) {
  gert::ContinuousVector header;
  header.Init(count);
  header.SetSize(count);
  Append(&header, sizeof(header));
  Append(data, bytes);
}

}  // namespace foothill::tiling
