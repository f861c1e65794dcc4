// A model's tasks, for people to read.
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <nlohmann/json.hpp>

#include "absl/strings/escaping.h"
#include "acl_compat/acl/kernels/calls.h"
#include "acl_compat/acl/models/model.h"
#include "runtime/base/locks.h"

namespace foothill::acl {
namespace {

// The width of each task in a trace viewer. It is no measurement.
constexpr uint64_t kMicrosecondsPerTask = 10;

// In Chrome's trace format. With Lock::kInterface.
void Describe(const Model& model, bool with_arguments, nlohmann::json& events) {
  for (const std::shared_ptr<Lane>& lane : model.lanes) {
    for (const NodePtr& node : lane->nodes) {
      nlohmann::json details = {{"Model Id", model.id},
                                {"Stream Id", lane->stream_id},
                                {"Task Id", node->index + 1},
                                {"Task Type", node->action.name}};
      if (!node->extend_info.empty()) details["ExtendInfo"] = node->extend_info;
      std::string name = node->action.name;
      if (const abi::LaunchRequest* request = RequestOf(node->action.task.get())) {
        if (const KernelCodePtr code = FindKernel(request->kernel.function)) name = code->name;
        details["numBlocks"] = request->blocks;
        if (with_arguments &&
            dynamic_cast<const stream::KernelTask*>(node->action.task.get()) != nullptr) {
          details["Kernel Args"] = absl::BytesToHexString(
              {static_cast<const char*>(request->arguments), request->argument_bytes});
        }
      }
      events.push_back({{"name", name},
                        {"ph", "X"},
                        {"pid", model.id},
                        {"tid", lane->stream_id},
                        {"ts", node->sequence * kMicrosecondsPerTask},
                        {"dur", kMicrosecondsPerTask},
                        {"args", details}});
    }
  }
  for (const ModelPtr& branch : model.branches) Describe(*branch, with_arguments, events);
}

std::string TextOf(aclmdlRI handle, bool with_arguments) {
  auto events = nlohmann::json::array();
  const auto lock = Hold(Lock::kInterface);
  Describe(*kModels.Get(handle), with_arguments, events);
  return events.dump(1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
}

}  // namespace
}  // namespace foothill::acl

using namespace foothill::acl;

aclError aclmdlRIDebugPrint(aclmdlRI modelRI) {
  return Call(__func__,
              [&] { std::fputs(TextOf(modelRI, /*with_arguments=*/false).c_str(), stderr); });
}

aclError aclmdlRIDebugJsonPrint(aclmdlRI modelRI, const char* path, uint32_t flags) {
  return Call(__func__, [&] {
    CheckRange("flags", flags, ACL_MDLRI_DEBUG_JSON_PRINT_SUMMARY,
               ACL_MDLRI_DEBUG_JSON_PRINT_VERBOSE);
    const std::string text = TextOf(modelRI, flags == ACL_MDLRI_DEBUG_JSON_PRINT_VERBOSE);
    const std::unique_ptr<FILE, int (*)(FILE*)> file(std::fopen(NonNull(path, "path"), "we"),
                                                     std::fclose);
    if (file == nullptr || std::fputs(text.c_str(), file.get()) < 0 ||
        std::fflush(file.get()) != 0) {
      Refuse(ACL_ERROR_RT_FILE_WRITE, "cannot write \"%s\": %s", path, std::strerror(errno));
    }
  });
}
