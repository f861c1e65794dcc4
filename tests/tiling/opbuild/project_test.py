"""foothill_add_operator and libopapi, from an installed tree that has been moved."""

import os
import unittest
from pathlib import Path

from tests.support.workspace import WorkspaceTest

PROJECT = """
cmake_minimum_required(VERSION 3.21)
project(User CXX)
find_package(Foothill REQUIRED)
foothill_add_operator(mine DIRECTORY "my operator" ${OPTIONS})
add_executable(main main.cpp)
target_link_libraries(main PRIVATE mine Foothill::opapi)
"""

HOST = """
#include "register/op_def_registry.h"
struct Mark : ops::OpDef {
  explicit Mark(const char* name) : OpDef(name) {
    Output("y").DataType({ge::DT_INT32}).Format({ge::FORMAT_ND});
    AICore().SetTiling([](gert::TilingContext* context) { return context->SetBlockDim(1); });
    AICore().AddConfig("ascend950");
  }
};
OP_ADD(Mark);
"""

KERNEL = """
#include "value.h"
extern "C" __global__ __aicore__ void mark(GM_ADDR y, GM_ADDR, GM_ADDR) { *(DTYPE_Y*)y = VALUE; }
"""

MAIN = """
#include <cstdio>
#include "acl/acl.h"
#include "aclnn_mark.h"
#include "aclnnop/aclnn_zero.h"
int main() {
  const int64_t two = 2;
  int values[2] = {-1, -1};
  void* data;
  uint64_t size;
  aclOpExecutor* executor;
  aclrtSetDevice(0);
  aclrtMalloc(&data, 8, ACL_MEM_MALLOC_HUGE_FIRST);
  aclTensor* y = aclCreateTensor(&two, 1, ACL_INT32, nullptr, 0, ACL_FORMAT_ND, &two, 1, data);
  aclnnInplaceZeroGetWorkspaceSize(y, &size, &executor);
  aclnnInplaceZero(nullptr, 0, executor, nullptr);
  aclnnMarkGetWorkspaceSize(y, &size, &executor);
  aclnnMark(nullptr, 0, executor, nullptr);
  aclrtSynchronizeStream(nullptr);
  aclrtMemcpy(values, 8, data, 8, ACL_MEMCPY_DEVICE_TO_HOST);
  std::printf("%d %d on %s\\n", values[0], values[1], aclrtGetSocName());
}
"""


class ProjectTest(WorkspaceTest):
    """One project, built with Make, which each test first puts back as it was."""

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        cls.shell(
            'cmake --install "$1" --prefix "$PWD/first"; mv first "moved toolkit"',
            os.environ["FOOTHILL_BUILD_DIR"],
        )
        cls.write("CMakeLists.txt", PROJECT)
        cls.write("main.cpp", MAIN)
        cls.write("my operator/op_host/mark.cpp", HOST)

    @classmethod
    def write(cls, name: str, text: str) -> None:
        file = Path(cls.folder, name)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)

    def setUp(self) -> None:
        self.write("my operator/op_kernel/mark.cpp", KERNEL)
        self.write("my operator/op_kernel/value.h", "#define VALUE 7\n")

    def build(self, options: str = "", status: int = 0) -> str:
        script = """cmake -B build -G "Unix Makefiles" "-DCMAKE_PREFIX_PATH=$PWD/moved toolkit" \
                    "-DOPTIONS=$1"; cmake --build build; build/main"""
        return self.shell(script, options, status=status)

    def test_an_edit_to_a_header_reaches_the_kernel_and_no_edit_builds_nothing(self) -> None:
        self.assertIn("7 0 on Ascend950PR_9599\n", self.build())
        self.assertNotIn("Building", self.shell("cmake --build build"))
        self.write("my operator/op_kernel/value.h", "#define VALUE 8\n")
        self.assertIn("8 0 on", self.shell("cmake --build build; build/main"))

    def test_a_replacement_finds_the_headers_of_the_original(self) -> None:
        self.write("other.txt", KERNEL.replace("VALUE", "VALUE + __NPU_ARCH__"))
        output = self.build("SOC;Ascend910B3;REPLACE;op_kernel/mark.cpp;other.txt")
        self.assertIn("2208 0 on Ascend910B3\n", output)

    def test_the_folder_of_an_architecture_serves_only_its_chips(self) -> None:
        self.write("my operator/op_kernel/arch35/mark.cpp", KERNEL.replace("VALUE", "35"))
        self.addCleanup(self.shell, 'rm -r "my operator"/*/arch35 build')
        self.shell("rm -rf build")
        self.assertIn("35 0 on Ascend950PR_9599\n", self.build())
        self.write("my operator/op_host/arch35/tiling.cpp", "#error only for the 950\n")
        self.assertIn("7 0 on Ascend910B1\n", self.build("SOC;Ascend910B1"))

    def test_a_template_may_test_its_key_in_the_preprocessor(self) -> None:
        self.write("my operator/op_kernel/mark.cpp", KERNEL.replace('extern "C"', """
            #include "ascendc/host_api/tiling/template_argument.h"
            ASCENDC_TPL_ARGS_DECL(Mark, ASCENDC_TPL_BOOL_DECL(wide, 0, 1));
            ASCENDC_TPL_SEL(ASCENDC_TPL_ARGS_SEL(ASCENDC_TPL_BOOL_SEL(wide, 0, 1)));
            #include "kernel_operator.h"
            #if defined(TILING_KEY_VAR) && TILING_KEY_VAR == 0
            #undef VALUE
            #define VALUE 100
            #endif
            template <bool wide>"""))
        self.assertIn("100 0 on", self.build())

    def test_the_kernel_type_of_an_older_chip_is_passed_over(self) -> None:
        kernel = KERNEL.replace("{", "{ KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_VECTOR_CORE);")
        self.write("my operator/op_kernel/mark.cpp", '#include "kernel_operator.h"' + kernel)
        self.assertIn("7 0 on", self.build())

    def test_a_kernel_that_does_not_fit_the_definition_is_named(self) -> None:
        for old, new, message in [
            ("mark(", "other(", "needs a __global__ function named mark; this file has other"),
            ("y, GM_ADDR,", "y,", "mark.cpp:3: error: mark has 2 parameters"),
            ('extern "C"', "template <int>", "needs ASCENDC_TPL_ARGS_DECL"),
        ]:
            with self.subTest(message):
                self.write("my operator/op_kernel/mark.cpp", KERNEL.replace(old, new))
                self.assertIn(message, self.build(status=2))

    def test_wrong_options_stop_the_configuration(self) -> None:
        self.assertIn("does not model the chip", self.build("SOC;Ascend310P3", status=1))
        self.assertIn("REPLACE takes pairs", self.build("REPLACE;absent;main.cpp", status=1))


if __name__ == "__main__":
    unittest.main()
