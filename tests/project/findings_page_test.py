"""Each example in docs/findings.md provokes its finding, and is silent once repaired."""

import re
import unittest

from tests.support.workspace import ROOT, WorkspaceTest

PAGE = (ROOT / "docs/findings.md").read_text()
EXAMPLES = re.findall(r"^### ([a-z-]+)\n.*?```diff\n(.*?)```", PAGE, re.MULTILINE | re.DOTALL)

PROGRAM = """
#include <cstdlib>
#include "acl/acl.h"
#include "kernel_operator.h"

__global__ __vector__ void example(__gm__ float* input, __gm__ float* result, int chosen) {
  using namespace AscendC;
  GlobalTensor<float> in, out;
  in.SetGlobalBuffer(input + 64 * GetBlockIdx());
  out.SetGlobalBuffer(result + 64 * GetBlockIdx());
  LocalTensor<float> a(TPosition::VECIN, 0, 64), b(TPosition::VECOUT, 256, 64);
  %(kernel)s
  DataCopy(a, in, 64);
  PipeBarrier<PIPE_ALL>();
  DataCopy(out, a, 64);
}

int main(int, char** argv) {
  const int chosen = std::atoi(argv[1]);
  float *device, *result, *pinned;
  aclrtStream stream;
  aclrtSetDevice(0);
  aclrtCreateStream(&stream);
  aclrtMalloc((void**)&device, 512, ACL_MEM_MALLOC_HUGE_FIRST);
  aclrtMalloc((void**)&result, 512, ACL_MEM_MALLOC_HUGE_FIRST);
  aclrtMallocHost((void**)&pinned, 512);
  aclrtMemset(device, 512, 0, 512);
  aclrtMemset(pinned, 512, 0, 512);
  %(host)s
  example<<<2, stream>>>(device, result, chosen);
  aclrtSynchronizeStream(stream);
  return aclrtMemcpy(pinned, 512, result, 512, ACL_MEMCPY_DEVICE_TO_HOST);
}
"""


class FindingsPageTest(WorkspaceTest):
    def test_each_example_is_found_and_its_fix_is_silent(self):
        self.assertEqual(len(EXAMPLES), 6)
        parts = {"kernel": "", "host": ""}
        for number, (_, diff) in enumerate(EXAMPLES):
            side, leave = ("host", "") if "aclrt" in diff else ("kernel", "return;")
            for repaired, dropped in enumerate("+-"):
                body = "\n".join(line[1:] for line in diff.splitlines() if line[0] != dropped)
                parts[side] += f"if (chosen == {2 * number + repaired}) {{\n{body}\n{leave}}}\n"
        (self.folder / "page.asc").write_text(PROGRAM % parts)
        self.shell('"$FOOTHILL_TOOLKIT/bin/bisheng" page.asc -o page')
        for number, (kind, _) in enumerate(EXAMPLES):
            with self.subTest(kind):
                self.assertIn(f"0 faults, 1 hazard ({kind} 1)", self.shell(f"./page {2 * number}"))
                self.assertEqual(self.shell(f"./page {2 * number + 1}"), "")


if __name__ == "__main__":
    unittest.main()
