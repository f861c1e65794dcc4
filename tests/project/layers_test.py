"""Includes only point down the layers, and installed headers need nothing but the toolkit."""

import os
import re
import tempfile
import unittest
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# Each may include itself and those before it. The other folders may include anything.
LAYERS = ["runtime", "acl_compat", "tiling", "kernels"]
SOURCE_SUFFIXES = {".h", ".hpp", ".def", ".inc", ".c", ".cc", ".cpp", ".asc"}
INCLUDE = re.compile(r'^\s*#\s*include\s*[<"]([^>"]+)[>"]', re.MULTILINE)

# The C++ library's headers have neither suffix nor folder. The others are C's and POSIX's.
STANDARD_HEADER = re.compile(
    r"[a-z_]+|sys/\w+\.h|(assert|ctype|dlfcn|errno|fcntl|float|inttypes|limits|math|stdarg|stdbool"
    r"|stddef|stdint|stdio|stdlib|string|time|unistd)\.h"
)


def includes(folder: Path) -> Iterator[tuple[Path, str]]:
    for file in sorted(folder.rglob("*")):
        if file.suffix in SOURCE_SUFFIXES:
            for name in INCLUDE.findall(file.read_text(encoding="utf-8")):
                yield file, name


def resolve(name: str, folders: list[Path]) -> Path | None:
    return next((path.resolve() for f in folders if (path := f / name).is_file()), None)


def upward_includes(root: Path) -> list[str]:
    search = [root, *(path for layer in LAYERS for path in (root / layer).rglob("include"))]
    return [
        f"{file.relative_to(root)} includes {name}"
        for height, layer in enumerate(LAYERS)
        for file, name in includes(root / layer)
        if (found := resolve(name, [file.parent, *search]))
        and found.relative_to(root).parts[0] not in LAYERS[: height + 1]
    ]


def foreign_includes(headers: Path) -> list[str]:
    return [
        f"{file.relative_to(headers)} includes {name}"
        for file, name in includes(headers)
        if not STANDARD_HEADER.fullmatch(name) and not resolve(name, [file.parent, headers])
    ]


class LayersTest(unittest.TestCase):
    def test_no_layer_includes_one_above_it(self) -> None:
        self.assertEqual(upward_includes(ROOT), [])

    def test_installed_headers_include_only_each_other_and_the_standard_library(self) -> None:
        headers = Path(os.environ["FOOTHILL_TOOLKIT"], "include")
        self.assertTrue((headers / "acl/acl.h").is_file())
        self.assertEqual(foreign_includes(headers), [])

    def test_the_machine_interface_does_not_depend_on_the_string_abi(self) -> None:
        self.assertNotIn("string", [name for _, name in includes(ROOT / "runtime/abi")])

    def make_tree(self, files: dict[str, str]) -> Path:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        root = Path(folder.name).resolve()
        for name, text in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(text)
        return root

    def test_an_upward_include_is_found_however_it_is_spelled(self) -> None:
        names = ["acl/acl.h", "acl_compat/acl/include/acl/acl.h", "../tests/help.h"]
        root = self.make_tree(
            {
                "acl_compat/acl/include/acl/acl.h": '#include "runtime/low.h"',
                "tests/help.h": "",
                "runtime/low.h": "".join(f" # include <{name}>\n" for name in names),
            }
        )
        self.assertEqual(upward_includes(root), [f"runtime/low.h includes {n}" for n in names])

    def test_a_dependency_or_a_private_header_is_found(self) -> None:
        names = ["tbb/task_arena.h", "dwarf.h", "runtime/core/core.h"]
        text = "".join(f'#include "{name}"\n' for name in ["cstdint", "stddef.h", "b.h", *names])
        root = self.make_tree({"a.h": text, "b.h": ""})
        self.assertEqual(foreign_includes(root), [f"a.h includes {name}" for name in names])


if __name__ == "__main__":
    unittest.main()
