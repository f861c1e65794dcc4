"""Each way of getting Foothill runs a kernel, away from the checkout."""

import os
import re
import shutil
import unittest
from pathlib import Path

from tests.support.workspace import ROOT, WorkspaceTest

BUILD = Path(os.environ["FOOTHILL_BUILD_DIR"])
CONSUMER = Path(__file__).parent / "data/consumer"
ADDED = "add: 4194304 sums are right"

# An optimised build for this CPU is the one that would lose lines and fuse operations.
OPTIMISED = "-O2 -march=native"


class ConsumerTest(WorkspaceTest):
    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        shutil.copytree(CONSUMER, cls.folder, dirs_exist_ok=True)
        shutil.copy(ROOT / "examples/add.asc", cls.folder)

    def expect_plain_kernels_work(self, program: str) -> None:
        output = self.shell(program)
        self.assertIn("rounding error: 0\n", output)
        self.assertIn("fault: 507035\n", output)
        lines = enumerate((CONSUMER / "plain.cc").read_text().splitlines(), start=1)
        marked = {str(number) for number, line in lines if "A finding names this line" in line}
        self.assertEqual(set(re.findall(r"plain\.cc:(\d+)", output)), marked, output)

    def expect_cmake_project_works(self, option: str) -> None:
        self.shell(
            """cmake -B build -G Ninja "$1" -DCMAKE_CXX_FLAGS="$2"
            cmake --build build --parallel "$(nproc)" """,
            option,
            OPTIMISED,
        )
        self.expect_plain_kernels_work("build/plain")
        self.assertIn(ADDED, self.shell("build/dialect"))


class InstalledTreeTest(ConsumerTest):
    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        cls.shell('cmake --install "$1" --prefix "$PWD/first"; mv first moved', BUILD)

    def test_find_package(self) -> None:
        self.expect_cmake_project_works(f"-DCMAKE_PREFIX_PATH={self.folder}/moved")

    def test_pkg_config(self) -> None:
        self.shell(
            """source moved/set_env.sh
            g++ $1 plain.cc -o plain $(pkg-config --cflags --libs foothill)""",
            OPTIMISED,
        )
        self.expect_plain_kernels_work("./plain")

    def test_nothing_leads_back_to_the_checkout(self) -> None:
        for file in (self.folder / "moved").rglob("*"):
            with self.subTest(file):
                self.assertTrue(file.resolve(strict=True).is_relative_to(self.folder / "moved"))
                if file.is_file() and b"\0" not in (content := file.read_bytes()):
                    self.assertNotIn(bytes(ROOT), content)
                    self.assertNotIn(bytes(BUILD), content)
        paths = self.shell("readelf -d moved/bin/foothill-cc moved/lib64/libfoothill.so")
        self.assertNotIn(str(BUILD), paths)


class PackageTest(ConsumerTest):
    def pack(self, generator: str) -> None:
        self.shell('cpack --config "$1/CPackConfig.cmake" -G "$2" -B .', BUILD, generator)

    def expect_driver_works(self, root: str) -> None:
        script = '(source "$1/set_env.sh"; bisheng add.asc -o add); ./add'
        self.assertIn(ADDED, self.shell(script, root))

    def test_the_tarball_carries_its_libraries(self) -> None:
        self.pack("TGZ")
        self.shell("mkdir tarball; tar -xzf foothill-*.tar.gz -C tarball --strip-components=1")
        self.expect_driver_works("tarball")
        loaded = dict(re.findall(r"(\S+)\.so\S* => (\S+)", self.shell("ldd add tarball/bin/ccec")))
        self.assertIn("libtbb", loaded)
        foreign = {name for name, path in loaded.items() if f"{self.folder}/tarball/" not in path}
        self.assertLessEqual(foreign, {"libc", "libm", "libgcc_s", "libstdc++"})

    @unittest.skipUnless(shutil.which("dpkg"), "only Debian and its relatives make a .deb")
    def test_the_deb_depends_on_its_libraries(self) -> None:
        self.pack("DEB")
        self.shell("dpkg-deb --extract foothill_*.deb deb")
        self.expect_driver_works("deb/opt/foothill")
        self.assertFalse((self.folder / "deb/opt/foothill/lib64/foothill").exists())
        depends = self.shell("dpkg-deb --field foothill_*.deb Depends")
        for package in ("g++", "libtbb", "libhwy", "libdw", "libabsl"):
            self.assertIn(package, depends)


class FetchContentTest(ConsumerTest):
    def test_fetch_content(self) -> None:
        # A repository of the files as they are now, committed or not.
        self.shell(
            """git init --quiet --initial-branch=main upstream
            git -C upstream --work-tree="$1" add --all
            git -C upstream -c user.name=Test -c user.email=test@localhost commit -qm Snapshot""",
            ROOT,
        )
        self.expect_cmake_project_works(f"-DREPOSITORY=file://{self.folder}/upstream")


if __name__ == "__main__":
    unittest.main()
