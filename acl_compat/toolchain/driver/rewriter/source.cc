#include "acl_compat/toolchain/driver/rewriter/source.h"

#include <algorithm>

#include "acl_compat/toolchain/driver/rewriter/built_ins.h"
#include "acl_compat/toolchain/driver/rewriter/global_variables.h"
#include "acl_compat/toolchain/driver/rewriter/launchers.h"
#include "acl_compat/toolchain/driver/rewriter/launches.h"
#include "acl_compat/toolchain/driver/rewriter/pruning.h"
#include "acl_compat/toolchain/driver/rewriter/qualifiers.h"
#include "acl_compat/toolchain/driver/rewriter/variables.h"

namespace foothill::driver {

Source::Source(std::string preprocessed)
    : tokens_(std::move(preprocessed)),
      outline_(MakeOutline(tokens_)),
      kernels_(FindKernels(tokens_, outline_)) {}

bool Source::ExportsDeviceCode() const {
  const auto exported = [this](const Declaration& declaration) {
    const bool defines = (declaration.body != kNone && IsDeviceCode(tokens_, declaration)) ||
                         FindInHead(tokens_, declaration, {"__BLOCK_LOCAL__"}) != kNone;
    return defines && !declaration.in_unnamed_namespace &&
           FindInHead(tokens_, declaration,
                      {"__global__", "inline", "__inline__", "__inline", "static", "constexpr",
                       "template"}) == kNone;
  };
  return std::any_of(outline_.declarations.begin(), outline_.declarations.end(), exported);
}

std::string Source::Rewrite(const Variant& variant) const {
  Edits edits(tokens_);
  RewriteQualifiers(tokens_, edits);
  ScopeVectorFunctions(tokens_, outline_, edits);
  OpenBuiltIns(tokens_, outline_, edits);
  RewriteDependentCasts(tokens_, outline_, edits);
  RewriteAssembly(tokens_, outline_, edits);
  RewritePrintf(tokens_, outline_, edits);
  RewriteCoreVariables(tokens_, outline_, edits);
  ExposeGlobalVariables(tokens_, outline_, edits);
  if (variant.twinned) PinPrivateVariables(tokens_, outline_, edits);
  RewriteLaunches(tokens_, kernels_, variant.launchers, edits);
  for (const KernelDefinition& kernel : kernels_.definitions)
    WriteStub(tokens_, kernel, variant, edits);
  if (variant.launchers) Launchers(tokens_, outline_).Write(variant.primary, edits);
  PruneLibrary(tokens_, outline_, edits);
  return edits.Apply();
}

}  // namespace foothill::driver
