"""Uses the driver, the CMake language and the user's tools on an install that has been moved."""

import os
import re
import shutil
import unittest
from pathlib import Path

from tests.support.workspace import WorkspaceTest

PROGRAMS = Path(__file__).parent / "programs"
EXAMPLES = Path(__file__).parents[3] / "examples"
COMPILERS = os.environ["FOOTHILL_TEST_COMPILERS"].split(":")
RUNTIME = '-L"$ASCEND_HOME_PATH/lib64" -lascendcl'
CORRECT = "cube 1, vector 2 on Ascend910B1\n"


def line_of(comment: str, file: str = "cores.asc") -> str:
    """The `file:line` of the line that ends with `comment`."""
    lines = (PROGRAMS / file).read_text().splitlines()
    return f"{file}:{[line.endswith(comment) for line in lines].index(True) + 1}"


class ToolkitTest(WorkspaceTest):
    """The folder holds the programs, and `bisheng` is a link into the toolkit."""

    toolkit: Path

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        cls.toolkit = cls.folder / "moved 工具"
        install = 'cmake --install "$FOOTHILL_BUILD_DIR" --prefix first; mv first "$1"'
        cls.shell(install, cls.toolkit)
        shutil.copytree(PROGRAMS, cls.folder, dirs_exist_ok=True)
        (cls.folder / "bisheng").symlink_to(cls.toolkit / "bin/bisheng")

    def under(self, compiler: str, script: str, status: int = 0) -> str:
        return self.shell(f'export FOOTHILL_CXX="$1"; {script}', compiler, status=status)

    def sourced(self, script: str, *arguments: str, status: int = 0) -> str:
        script = f'source "$1/set_env.sh"; shift; export ASCFLAGS=--foothill-no-twin; {script}'
        return self.shell(script, self.toolkit, *arguments, status=status)


class CommandLine(ToolkitTest):
    def test_version_names_foothill_and_the_host_compiler(self) -> None:
        for compiler in COMPILERS:
            said = self.under(compiler, "./bisheng --version")
            self.assertRegex(said, "^Foothill .*\n.*" + re.escape(compiler))

    def test_bad_host_compiler_is_refused(self) -> None:
        for compiler in ("missing", "true", "./bisheng"):
            said = self.under(compiler, "./bisheng -c cores.asc", status=1)
            self.assertRegex(said, "FOOTHILL_CXX is .* Clang 16 or later, or GCC 12")

    def test_environment_can_be_set_twice_and_from_either_script(self) -> None:
        again = 'source "$ASCEND_HOME_PATH/bin/setenv.bash"'
        said = self.sourced(f'{again}; echo "$LD_LIBRARY_PATH"; command -v ccec')
        self.assertEqual(said, f"{self.toolkit}/lib64\n{self.toolkit}/bin/ccec\n")

    def test_findings_keep_their_lines_in_a_stripped_build(self) -> None:
        for compiler in COMPILERS:
            build = "./bisheng -s -g0 -Wall -Wextra -Werror --npu-soc=Ascend910B3 cores.asc main.c"
            self.assertEqual(self.under(compiler, f"{build}; ./a.out"), CORRECT.replace("B1", "B3"))
            said = self.shell("./a.out wild", status=3)
            self.assertRegex(said, "(?s)kernel Cores.*" + line_of("The store."))

    def test_the_twin_is_linked_by_every_route_and_rests_when_checks_are_off(self) -> None:
        routes = ("./bisheng cores.asc main.c",
                  "./bisheng -shared cores.asc -o libtwin.so; ./bisheng main.c ./libtwin.so",
                  "./bisheng -dc cores.asc; ./bisheng -lib cores.o -o t.a; ./bisheng main.c t.a")
        for compiler, route in zip(COMPILERS * len(routes), routes):
            self.assertEqual(self.under(compiler, f"{route}; ./a.out"), CORRECT)
            said = self.shell("./a.out past end", status=3)
            self.assertRegex(said, "(?s)out-of-bounds: a store.*" + line_of("The store."))
            self.assertNotIn("foothill", self.shell("FOOTHILL_CHECK=off ./a.out past end"))

    def test_errors_point_at_the_users_line(self) -> None:
        source = (PROGRAMS / "cores.asc").read_text()
        broken = source.replace("offset + ", "undeclared + ").replace(">>>(out,", ">>>(1.5,")
        (self.folder / "wrong").mkdir()
        (self.folder / "wrong/cores.asc").write_text(broken)
        for compiler in COMPILERS:
            said = self.under(compiler, "./bisheng -I. -c wrong/cores.asc -o wrong/out.o", status=1)
            places = re.findall(r"^wrong/(cores.asc:\d+):\d+: error", said, re.MULTILINE)
            self.assertEqual(places, [line_of("The call."), line_of("The launch.")], said)
            self.assertFalse((self.folder / "wrong/out.o").exists())

    def test_an_operators_source_sees_its_type_codes_and_library_headers(self) -> None:
        (self.folder / "codes.asc").write_text(
            '#include "lib/matmul_intf.h"\n#include "kernel_fp16.h"\n'
            "#if ORIG_DTYPE_X == DT_FLOAT || ORIG_DTYPE_X != DT_BF16\n#error wrong\n#endif\n"
            "static_assert(ORIG_DTYPE_X == 27 && AscendC::VECTOR_REG_WIDTH == 256);\n")
        self.assertEqual(self.shell("./bisheng -DORIG_DTYPE_X=DT_BF16 -fsyntax-only codes.asc"), "")

    def test_a_copy_of_pto_keeps_its_own_four_bit_type(self) -> None:
        (self.folder / "copy/pto/common").mkdir(parents=True)
        (self.folder / "copy/pto/common/cpu_stub.hpp").touch()
        (self.folder / "own.asc").write_text(
            "namespace pto { struct int4b_t {}; }\nusing namespace pto;\nint4b_t nibble;\n")
        (self.folder / "ascendc.asc").write_text('#include "kernel_operator.h"\nint4b_t nibble;\n')
        self.assertEqual(self.shell("./bisheng -Icopy -fsyntax-only own.asc ascendc.asc"), "")

    def test_sources_as_people_save_them(self) -> None:
        text = (PROGRAMS / "cores.asc").read_text().rstrip().replace("\n", "\r\n")
        utf8 = "// 中文 <<<注释>>>".encode()
        gbk = "/* 中文，注释 */ // 核函数".encode("gbk")
        folder = self.folder / "我的 算子"
        folder.mkdir()
        (folder / "cores.asc").write_bytes(b"\xef\xbb\xbf" + utf8 + gbk + text.encode())
        for compiler in COMPILERS:
            build = './bisheng -I. "我的 算子/cores.asc" main.c -o "我的 算子/程序"'
            self.assertEqual(self.under(compiler, f'{build}; "我的 算子/程序"'), CORRECT)
            said = self.shell('"我的 算子/程序" wild', status=3)
            self.assertIn(line_of("The store."), said)

    def test_objects_are_reproducible_and_list_every_variants_headers(self) -> None:
        for compiler in COMPILERS:
            self.under(compiler, "mkdir tmp; export TMPDIR=tmp; "
                       "./bisheng -MD -c cores.asc; cp cores.o first.o; "
                       "./bisheng -MMD -c cores.asc; cmp cores.o first.o; rmdir tmp")
            rule = (self.folder / "cores.d").read_text().replace("\\\n", "").split()
            self.assertEqual(set(rule), {"cores.o:", "cores.asc", "cube_only.h"})

    def test_libraries_link_with_a_plain_compiler(self) -> None:
        link = f"g++ -x c++ main.c -L. -lcores {RUNTIME} -ltiling_api; ./a.out"
        said = self.sourced(f"bisheng -dc cores.asc; ccec -lib cores.o -o libcores.a; {link}")
        self.assertEqual(said, CORRECT)

    def test_add_with_the_driver_and_without(self) -> None:
        flags = "-std=c++17 -Wall -Wextra -Werror"
        self.assertEqual(self.shell(f"./bisheng {flags} add.asc; ./a.out"), "1024 right\n")
        plain = f'"$1" {flags} -x c++ add.asc -I"$ASCEND_HOME_PATH/include" {RUNTIME}'
        for compiler in COMPILERS:
            self.assertEqual(self.sourced(f"{plain}; ./a.out", compiler), "1024 right\n")


class CMakeLanguage(ToolkitTest):
    def write_project(self, name: str, body: str) -> None:
        shutil.copytree(PROGRAMS, self.folder / name)
        lists = f"cmake_minimum_required(VERSION 3.16)\n{body}"
        (self.folder / name / "CMakeLists.txt").write_text(lists)

    def test_builds_and_rebuilds_with_each_generator_and_run_mode(self) -> None:
        for generator, mode, kind in (("Unix Makefiles", "npu", "STATIC"),
                                      ("Ninja", "sim", "SHARED"),
                                      ("Ninja", "cpu", "OBJECT")):
            self.write_project(mode, f"""
                find_package(ASC REQUIRED)
                project(demo LANGUAGES ASC C)
                add_library(cores {kind} cores.asc)
                add_executable(demo main.c)
                target_link_libraries(demo PRIVATE cores)
                target_link_libraries(cores PRIVATE platform register)""")
            self.sourced('cmake -S $1 -B $1/build -G "$2" -DCMAKE_ASC_RUN_MODE=$1', mode, generator)
            run = f"cmake --build {mode}/build >&2; {mode}/build/demo"
            self.assertTrue(self.shell(run).endswith(CORRECT))
            if mode != "cpu":
                (self.folder / mode / "cube_only.h").write_text("constexpr int kCode = 7;")
                self.assertIn("cube 7, vector 2", self.shell(run))

    def test_is_found_at_the_vendors_path_and_needs_no_other_language(self) -> None:
        self.write_project("alone", """
            project(demo LANGUAGES NONE)
            find_package(ASC REQUIRED)
            enable_language(ASC)
            set_source_files_properties(main.c PROPERTIES LANGUAGE ASC)
            add_executable(demo cores.asc main.c)
            add_library(binary MODULE cores.asc)""")
        configure = 'cmake -S alone -B alone/build -DCMAKE_PREFIX_PATH="$1/lib64/cmake"'
        self.shell(f"{configure}; make -C alone/build", self.toolkit)
        self.assertEqual(self.shell("test -f alone/build/binary.o; alone/build/demo"), CORRECT)

    def test_refuses_an_unknown_target_when_configuring(self) -> None:
        self.write_project("refused", "find_package(ASC REQUIRED)\nproject(demo LANGUAGES ASC)")
        configure = "cmake -S refused -B refused/build -DCMAKE_ASC_ARCHITECTURES=dav-2002"
        said = self.sourced(configure, status=1)
        self.assertIn("does not model dav-2002", said)

    def test_driver_serves_as_the_c_and_cxx_compiler(self) -> None:
        self.write_project("as_cxx", """
            project(demo LANGUAGES C CXX)
            add_library(cores SHARED cores.asc)
            set_source_files_properties(cores.asc PROPERTIES LANGUAGE CXX COMPILE_OPTIONS -xcce)
            target_link_options(cores PRIVATE --cce-fatobj-link -s)
            add_executable(demo main.c)
            target_link_libraries(demo PRIVATE cores runtime)""")
        self.sourced("CC=bisheng CXX=bisheng cmake -S as_cxx -B as_cxx/build; make -C as_cxx/build")
        self.assertEqual(self.shell("as_cxx/build/demo"), CORRECT)


class UsersTools(ToolkitTest):
    def test_libraries_with_the_same_kernel_load_and_unload(self) -> None:
        names = []
        for code, compiler in enumerate((COMPILERS[0], COMPILERS[-1])):
            # Each library's store is on a line of its own, so a stale line table would show.
            (self.folder / f"{code}").mkdir()
            (self.folder / f"{code}/cube_only.h").write_text(f"constexpr int kCode = {code};")
            source = "\n" * 100 * code + (PROGRAMS / "cores.asc").read_text()
            (self.folder / f"{code}/cores.asc").write_text(source)
            self.under(compiler, f"./bisheng -shared {code}/cores.asc -o lib{code}.so")
            names.append(f"./lib{code}.so")
        said = self.shell('cc loader.c -o loader; ./loader "$@" 2>findings', *names)
        each = "".join(CORRECT.replace("1,", f"{n},") + "status 0\nstatus 3\n" for n in (0, 1))
        self.assertEqual(said, each * 2)
        line = int(line_of("The store.").split(":")[1])
        places = re.findall(r"cores.asc:(\d+)", (self.folder / "findings").read_text())
        self.assertLessEqual({str(line), str(line + 100)}, set(places))
        self.assertEqual(self.shell("./bisheng caller.asc ./lib1.so; ./a.out"), "1 2\n")

    def test_gdb_stops_in_a_kernel_and_shows_its_frames(self) -> None:
        for compiler in COMPILERS:
            commands = ["handle SIGURG nopass", f"break {line_of('The store.')} if index == 1",
                        "run", "backtrace", "next", "print out[16 * index]"]
            (self.folder / "commands").write_text("\n".join(commands))
            gdb = "FOOTHILL_THREADS=1 gdb -nx -batch -x commands ./a.out"
            said = self.under(compiler, f"./bisheng -O0 -g cores.asc main.c; {gdb}")
            self.assertIn("$1 = 2\n", said)
            self.assertRegex(said, r"#0 +Store \(out=0x\w+, index=1\) at " + line_of("The store."))
            self.assertRegex(said, r"#1 .*Cores.*, offset=0\) at " + line_of("The call."))

    def test_address_sanitizer_sees_kernel_code(self) -> None:
        for compiler in COMPILERS:
            build = "./bisheng -g -fsanitize=address overflow.asc"
            self.assertEqual(self.under(compiler, f"{build}; ./a.out"), "")
            said = self.shell("./a.out stack", status=1)
            self.assertRegex(said, "AddressSanitizer: stack-buffer-overflow.*\nWRITE of size 4")
            said = self.shell("./a.out global memory", status=1)
            self.assertRegex(said, "AddressSanitizer: use-after-poison.*\nWRITE of size 4")

    def test_thread_sanitizer_is_silent_when_host_threads_come_and_go(self) -> None:
        for compiler in COMPILERS:
            build = "./bisheng -g -fsanitize=thread threads.asc"
            self.assertEqual(self.under(compiler, f"{build}; FOOTHILL_THREADS=2 ./a.out"), "")

    def test_thread_sanitizer_is_silent_on_copies_and_cooperating_cores(self) -> None:
        for example in ("add.asc", "matmul_silu.asc"):
            run = './bisheng -O0 -fsanitize=thread "$1"; FOOTHILL_THREADS=3 ./a.out'
            self.assertRegex(self.shell(run, EXAMPLES / example), r"\A[^\n]* are right[^\n]*\n\Z")

    def test_coverage_counts_each_kind_of_core(self) -> None:
        for compiler in (name for name in COMPILERS if "clang" not in name):
            gcov = compiler.replace("g++", "gcov")
            self.under(compiler, "./bisheng -O0 --coverage -c cores.asc; "
                       "./bisheng --coverage cores.o main.c; ./a.out")
            for counts in ("cores.gcda", "cores.cube.gcda"):
                report = self.shell(f"{gcov} --stdout {counts}")
                self.assertRegex(report, r" 1:.*// The store\.")
                self.assertRegex(report, r"#####:.*// The wild call\.")


if __name__ == "__main__":
    unittest.main()
