"""Classic kernel-launch projects, built through ascendc.cmake."""

import os
import shutil
import unittest
from pathlib import Path

from tests.support.workspace import WorkspaceTest

TOOLKIT = Path(os.environ["FOOTHILL_TOOLKIT"])
SYSTEM_WORKSPACE = 16 << 20


class ProjectTest(WorkspaceTest):
    """Builds and installs project/ with Make, as run.sh scripts do, and runs it once."""

    output: str

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        shutil.copytree(Path(__file__).parent / "project", cls.folder / "my project")
        cls.shell(
            """source "$1/bin/setenv.bash"
            cmake -S "my project" -B build -G "Unix Makefiles" -DCMAKE_INSTALL_PREFIX=out \
              -DRUN_MODE=sim -DSOC_VERSION=ascend910b3 -DASCEND_CANN_PACKAGE_PATH="$1"
            cmake --build build -j2
            cmake --install build""",
            TOOLKIT,
        )
        cls.output = cls.shell(
            """export LD_LIBRARY_PATH="$PWD/out/lib:$PWD/out/lib64:$1/lib64"
            out/bin/main out/fatbin/loadable/loadable.o""",
            TOOLKIT,
        )

    def expect(self, name: str, *values: int | str) -> None:
        self.assertIn(f"{name}: {' '.join(map(str, values))}", self.output.splitlines())

    def test_the_program_reports_the_chip_that_it_was_built_for(self) -> None:
        self.expect("chip", "Ascend910B3")

    def test_definitions_and_options_reach_the_kernel_in_every_spelling(self) -> None:
        self.expect("settings", 0, 54321, len("a b") + 1, 0)

    def test_pointers_and_scalars_pass_through(self) -> None:
        self.expect("nothing", 0, 0, 0, 0)
        self.expect("scalars", 0, 5, -1 + 21 + 2 + 300, -1)

    def test_a_struct_comes_by_pointer_and_is_copied_by_an_asynchronous_launch(self) -> None:
        self.expect("struct", 0, 15, 0, 0)
        self.expect("held", 0, 0, 0, 0)
        self.expect("released", 0, 42, 0, 0)

    def test_a_refused_launch_returns_its_error(self) -> None:
        self.expect("no blocks", 107000, 0, 0, 0)
        self.expect("null struct", 100000, 0, 0, 0)
        self.assertIn("aclrtlaunch_area: the pointer to a struct argument is null", self.output)

    def test_each_instantiation_of_a_template_has_a_launcher(self) -> None:
        self.expect("instantiated", 0, 301, 0, 0)
        self.expect("launched", 0, 10, 0, 0)

    def test_chevrons_take_the_arguments_of_the_launcher(self) -> None:
        self.expect("chevrons", 0, 15 + 15 + 1009, 0, 0)

    def test_the_kernel_gets_the_workspace_that_follows_the_systems(self) -> None:
        self.expect("workspace", 0, 1024, 1024 + SYSTEM_WORKSPACE, 512)

    def test_a_mix_kernel_does_nothing_without_its_workspace(self) -> None:
        self.expect("mix", 0, 7, 0, 0)
        self.expect("mix without workspace", 0, 0, 0, 0)

    def test_a_fatbin_loads_and_has_its_own_definitions(self) -> None:
        self.expect("loaded", 0, 1024 + SYSTEM_WORKSPACE, 0, 0)

    def test_libraries_and_headers_are_installed(self) -> None:
        libraries = sorted(file.name for file in self.folder.glob("out/lib*/*"))
        self.assertEqual(libraries, ["libsignatures.so", "libworkspaces.a"])
        self.assertEqual(
            sorted(file.name for file in self.folder.glob("out/include/workspaces/*")),
            ["aclrtlaunch_mix_workspace.h", "aclrtlaunch_vector_workspace.h"],
        )


class SmallProjectTest(WorkspaceTest):
    """Projects of a few lines, each in a folder of its own, built with Ninja."""

    KERNEL = '#include "value.h"\nextern "C" __global__ void put(__gm__ int* out, Value v) {\n'
    KERNEL += "  for (volatile int i = 0; i < 1000000; i = i + 1) {}\n  *out = v * FACTOR;\n}\n"
    MAIN = """
        #include <cstdio>
        #include "acl/acl.h"
        #include "aclrtlaunch_put.h"
        int main() {
          int* out;
          aclrtSetDevice(0);
          aclrtMalloc((void**)&out, 4, ACL_MEM_MALLOC_HUGE_FIRST);
          unsigned result = aclrtlaunch_put(1, nullptr, out, 21);
          std::printf("%u %d", result, *out);
        }"""
    CLASSIC = f"project(Small CXX)\ninclude({TOOLKIT}/tikcpp/ascendc_kernel_cmake/ascendc.cmake)\n"

    def write(self, name: str, text: str) -> None:
        file = self.folder / self._testMethodName / name
        file.parent.mkdir(exist_ok=True)
        file.write_text(text)

    def run_here(self, script: str, status: int = 0) -> str:
        script = f'source "$1/set_env.sh"; cd "$2"; {script}'
        return self.shell(script, TOOLKIT, self._testMethodName, status=status)

    def configure(self, lists: str, options: str, status: int = 0) -> str:
        self.write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.16)\n" + lists)
        output = self.run_here(f"cmake -B build -G Ninja {options}", status)
        self.assertNotIn("Warning", output)
        return " ".join(output.split())

    def test_mode_cpu_is_synchronous_and_one_build_follows_a_changed_signature(self) -> None:
        self.write("put.cpp", self.KERNEL.replace("Value", "VALUE"))
        self.write("value.h", "#define VALUE int\n#define FACTOR 2\n")
        self.write("main.cpp", self.MAIN)
        lists = "ascendc_library(put STATIC put.cpp)\nadd_executable(main main.cpp)\n"
        lists += "target_link_libraries(main PRIVATE put)"
        self.configure(self.CLASSIC + lists, "-DSOC_VERSION=Ascend910B1 -DRUN_MODE=cpu")
        self.assertEqual(self.run_here("ninja -C build >/dev/null; build/main"), "0 42")
        self.assertIn("no work to do", self.run_here("ninja -C build"))
        self.write("value.h", "#define VALUE double\n#define FACTOR 3\n")
        self.assertEqual(self.run_here("ninja -C build >/dev/null; build/main"), "0 63")

    def test_find_package_asc_has_the_functions_too(self) -> None:
        host = "void Put(int* out) { put<<<1, nullptr, nullptr>>>(out, 21); }\n"
        self.write("put.cpp", self.KERNEL + host)
        self.write("value.h", "using Value = int;\n")
        launch = "0; Put(out); aclrtSynchronizeDevice()"
        main = self.MAIN.replace('#include "aclrtlaunch_put.h"', "void Put(int*);")
        self.write("main.cpp", main.replace("aclrtlaunch_put(1, nullptr, out, 21)", launch))
        self.configure(
            """find_package(ASC REQUIRED)
            project(Small ASC CXX)
            ascendc_library(put SHARED put.cpp)
            ascendc_compile_definitions(put PRIVATE -DFACTOR=OPTION)
            ascendc_compile_options(put PRIVATE -forward-options-to-host-compiler -DOPTION=4)
            add_executable(main main.cpp)
            target_link_libraries(main PRIVATE put)""",
            "",
        )
        self.assertEqual(self.run_here("ninja -C build >/dev/null; build/main"), "0 84")

    def test_object_libraries_leave_one_loadable_file_for_each_source(self) -> None:
        self.write("one.cpp", 'extern "C" __global__ void first() {}\n')
        options = "-DSOC_VERSION=Ascend910B1 -DCMAKE_INSTALL_PREFIX=out"
        self.configure(self.CLASSIC + "ascendc_library(parts OBJECT one.cpp)", options)
        symbols = self.run_here("ninja -C build; nm -D out/single_objects/parts/one.o")
        self.assertIn(" T first\n", symbols)

    def test_a_workspace_parameter_that_is_no_pointer_is_a_compile_error(self) -> None:
        self.write("k.cpp", "\n__global__ void k(GM_ADDR workspace, int tiling) {}\n")
        lists = "ascendc_library(k STATIC k.cpp)\n"
        lists += "ascendc_compile_definitions(k PRIVATE HAVE_WORKSPACE)"
        self.configure(self.CLASSIC + lists, "-DSOC_VERSION=Ascend910B1")
        output = self.run_here("ninja -C build", status=1)
        self.assertIn("with HAVE_WORKSPACE, the last parameter", output)
        self.assertIn("k.cpp:2", output)

    def test_mistakes_stop_the_configuration_and_say_what_to_do(self) -> None:
        advice = "Pass -v Ascend910B1 to run.sh, or -DSOC_VERSION=Ascend910B1 to cmake."
        good = "-DSOC_VERSION=Ascend910B1 -DRUN_MODE=npu"
        for lists, options, message in [
            ("", "", f"SOC_VERSION is not set. {advice}"),
            ("", "-DSOC_VERSION=Ascend310P3", f"does not model the chip Ascend310P3. {advice}"),
            ("", "-DSOC_VERSION=Ascend910B", f"means a first-generation 910. {advice}"),
            ("", f"{good} -DRUN_MODE=gpu", "RUN_MODE must be npu, sim or cpu, not 'gpu'"),
            ("ascendc_library(k k.cpp)", good, "must be SHARED, STATIC or OBJECT, not 'k.cpp'"),
            ("ascendc_library(k SHARED)", good, "No kernel source was given for k"),
            ("ascendc_compile_definitions(k PRIVATE X)", good, "there is no target k yet"),
        ]:
            with self.subTest(message):
                self.assertIn(message, self.configure(self.CLASSIC + lists, options, status=1))


class HardCodedPathsTest(WorkspaceTest):
    def test_scripts_find_what_they_look_for(self) -> None:
        modules = ["compiler/tikcpp", "tools/tikcpp", "x86_64-linux/tikcpp", "tikcpp"]
        for path in [
            *(f"{folder}/ascendc_kernel_cmake/ascendc.cmake" for folder in modules),
            "acllib/include/acl/acl.h",
            "compiler/tikcpp/tikcfw/kernel_operator.h",
            "tools/tikcpp/tikcfw/kernel_tiling/kernel_tiling.h",
            "include/tiling/tiling_api.h",
            "tools/simulator/Ascend910B4/lib/libruntime_camodel.so",
        ]:
            self.assertTrue((TOOLKIT / path).is_file(), path)

    def test_ccec_compiles_and_links_for_projects_with_a_cce_language_of_their_own(self) -> None:
        (self.folder / "kernel.cpp").write_text(
            '#include "kernel_operator.h"\n'
            '__global__ __aicore__ void k() { AscendC::printf("cube: %d", g_coreType == 1); }\n'
            "void Launch() { k<<<1, nullptr, nullptr>>>(); }\n"
        )
        (self.folder / "main.cpp").write_text(
            '#include "acl/acl.h"\nvoid Launch();\n'
            "int main() { aclrtSetDevice(0); Launch(); return aclrtSynchronizeDevice(); }\n"
        )
        output = self.shell(
            """source "$1/bin/setenv.bash"
            for file in kernel main; do
              ccec -xcce -I"$1/acllib/include" -I"$1/tools/tikcpp/tikcfw" --cce-auto-sync \
                --cce-aicore-arch=dav-c220-cube -mllvm -api-deps-filter -c $file.cpp -o $file.o
            done
            ccec --cce-fatobj-link kernel.o main.o -o program -L"$1/runtime/lib64" \
              -lstdc++ -lruntime_camodel -lascendcl
            ./program""",
            TOOLKIT,
        )
        self.assertIn("cube: 1", output)


class MsprofTest(WorkspaceTest):
    def msprof(self, arguments: str, status: int) -> str:
        self.shell("""printf '#!/bin/sh\\necho "ran <$*>"; exit 3' >program; chmod +x program""")
        return self.shell(f'"$1/bin/msprof" {arguments}', TOOLKIT, status=status)

    def test_it_runs_the_program_and_says_that_it_does_not_profile(self) -> None:
        for arguments, given in [
            ("op --application=./program", ""),
            ("op simulator --launch-count=2 --output=./prof ./program -a 'b  c'", "-a b  c"),
            ("--application='program 1 *' --output=.", "1 *"),
        ]:
            with self.subTest(arguments):
                notice, ran = self.msprof(arguments, status=3).splitlines()
                self.assertIn("Foothill does not profile", notice)
                self.assertEqual(ran, f"ran <{given}>")

    def test_it_refuses_a_command_without_a_program(self) -> None:
        self.assertIn("no program to run", self.msprof("op --output=prof", status=2))
        self.assertIn("--OPTION=VALUE", self.msprof("op --output prof ./program", status=2))


if __name__ == "__main__":
    unittest.main()
