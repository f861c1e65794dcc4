"""Runs clang-tidy over every kind of source, doing as little work as it can.

A file that the build compiles takes the build's flags, as does one in an operator's op_kernel. Any
other takes those of the nearest compile_flags.txt. Files that the build compiles as one batch are
checked as one. Files in the kernel dialect go through the driver first. A header is checked on its
own only if nothing else includes it. A file that passed is not checked again until it, or something
that it includes, changes.
"""

import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

HEADER_SUFFIXES = {".h", ".hpp"}
DIALECT = re.compile(r"__global__|__aicore__|<<<")
LINE_MARKER = re.compile(r'# (\d+) "(.*)"')
BATCH_MEMBER = re.compile(r'^#include "(/.*)"', re.MULTILINE)


@dataclass
class Unit:
    source: Path
    flags: list[str]
    # What clang-tidy reads in place of the source.
    stand_in: Path | None = None
    read: list[str] = field(default_factory=list)


@functools.cache
def digest_of(file: str | Path) -> str:
    return hashlib.sha256(Path(file).read_bytes()).hexdigest() if os.path.isfile(file) else ""


def run(command: list[str | Path]) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace"
    )


def read_dependencies(file: Path) -> list[str]:
    return shlex.split(file.read_text().replace("\\\n", " ").partition(": ")[2])


def name_original_lines(report: str, rewritten: Path) -> str:
    """clang-tidy ignores line markers when it prints a location."""
    places, file, line = [], "", 0
    for text in rewritten.read_text(errors="replace").split("\n"):
        places.append(f"{file}:{line}")
        line += 1
        if marker := LINE_MARKER.match(text):
            line, file = int(marker[1]), marker[2]
    return re.sub(re.escape(f"{rewritten}:") + r"(\d+)", lambda m: places[int(m[1]) - 1], report)


class Tidy:
    def __init__(self, root: Path, build: Path, clang_tidy: str, clang: str) -> None:
        self.root = root
        self.toolkit = build / "toolkit"
        self.folder = build / "lint"
        self.launchers = self.folder / "launchers"
        self.launchers.mkdir(parents=True, exist_ok=True)
        self.clang = clang
        self.command = [clang_tidy, "--quiet", f"--config-file={root}/.clang-tidy"]
        self.settings = run([clang_tidy, "--version"]).stdout + digest_of(root / ".clang-tidy")
        self.built = {
            Path(entry["file"]): shlex.split(entry["command"])
            for entry in json.loads((build / "compile_commands.json").read_text())
        }
        self.batches = {
            batch: {Path(name) for name in BATCH_MEMBER.findall(batch.read_text())}
            for batch in self.built
            if batch.parent.name == "Unity"
        }
        for batch, members in self.batches.items():
            self.built.update(dict.fromkeys(members, self.built[batch]))
        files = sorted(build.rglob("*.operators/*/*.flags"))
        listings = (file.read_text().splitlines() for file in files)
        self.operators = {Path(entry): flags for entry, *flags in listings}

    def passes(self, files: list[Path]) -> bool:
        sources = [file for file in files if file.suffix not in HEADER_SUFFIXES]
        print(f"clang-tidy: {len(sources)} sources", flush=True)
        with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
            # Rewriting comes first, as host files include the launchers that it declares.
            prepared = list(pool.map(self.prepare, self.in_batches(sources)))
            units = [unit for unit in prepared if unit is not None]
            results = list(pool.map(self.check, units))
            # Contents identify a header, since the toolkit has copies. The driver includes those
            # as system headers, where clang-tidy does not look.
            seen = {digest_of(name) for unit in units if not unit.stand_in for name in unit.read}
            headers = [f for f in files if f.suffix in HEADER_SUFFIXES and digest_of(f) not in seen]
            results += pool.map(self.check, map(self.prepare_header, headers))
        return len(units) == len(prepared) and all(results)

    def in_batches(self, sources: list[Path]) -> list[Path]:
        """Puts each batch in place of its members, if all of them are there."""
        whole = [batch for batch, members in self.batches.items() if members.issubset(sources)]
        batched = {member for batch in whole for member in self.batches[batch]}
        return whole + [source for source in sources if source not in batched]

    def scratch_file(self, source: Path, suffix: str) -> Path:
        return self.folder / (os.path.relpath(source, self.root).replace("/", "+") + suffix)

    def local_flags(self, source: Path) -> list[str]:
        if source in self.operators:
            return self.operators[source]
        for entry, flags in self.operators.items():
            if entry.is_relative_to(self.root) and source.is_relative_to(entry.parent):
                plain = (f.replace("--npu-arch=dav-", "-D__NPU_ARCH__=") for f in flags)
                return [f for f in plain if not f.startswith("--")]
        for relative in source.relative_to(self.root).parents:
            folder = self.root / relative
            if (listed := folder / "compile_flags.txt").is_file():
                return [re.sub("^-I", f"-I{folder}/", f) for f in listed.read_text().splitlines()]
        return []

    def default_flags(self, source: Path) -> list[str]:
        language = [] if source.suffix == ".c" else ["-std=c++20"]
        includes = [f"-I{f}" for f in (self.toolkit / "include", self.launchers, self.root)]
        return [*language, *includes, "-Wall", "-Wextra", *self.local_flags(source)]

    def prepare_header(self, header: Path) -> Unit:
        includer = self.scratch_file(header, ".cc")
        includer.write_text(f'#include "{header}"\n')
        return Unit(header, self.default_flags(header), includer)

    def prepare(self, source: Path) -> Unit | None:
        if command := self.built.get(source):
            return Unit(source, command[1 : command.index("-o")])
        if source.suffix != ".asc" and not DIALECT.search(source.read_text(errors="replace")):
            return Unit(source, self.default_flags(source))
        rewritten = self.scratch_file(source, ".cc")
        # With -C, NOLINT comments survive. Only classic projects keep kernels in .cpp files.
        options = ["--foothill-rewrite", "-C", *self.local_flags(source)]
        if source.suffix == ".cpp" and source not in self.operators:
            options.append(f"--launchers={self.launchers}/{rewritten.stem}.launchers")
        driver = ["env", f"FOOTHILL_CXX={self.clang}", f"{self.toolkit}/bin/foothill-cc"]
        result = run([*driver, *options, "-xasc", source, "-o", rewritten])
        print(result.stdout, end="", flush=True)
        flags = ["-std=c++17", "-undef", "-w"]
        return Unit(source, flags, rewritten) if result.returncode == 0 else None

    def fingerprint(self, unit: Unit) -> str:
        parts = [self.settings, *unit.flags, *map(digest_of, unit.read)]
        return hashlib.sha256("\0".join(parts).encode()).hexdigest()

    def check(self, unit: Unit) -> bool:
        dependencies = self.scratch_file(unit.source, ".d")
        passed = self.scratch_file(unit.source, ".passed")
        if passed.is_file() and dependencies.is_file():
            unit.read = read_dependencies(dependencies)
            if passed.read_text() == self.fingerprint(unit):
                return True
        # clang-tidy drops -MD, but not when it is passed on to the preprocessor.
        flags = [*unit.flags, "-Wno-unknown-warning-option", f"-Wp,-MD,{dependencies}"]
        result = run([*self.command, unit.stand_in or unit.source, "--", *flags])
        unit.read = read_dependencies(dependencies) if dependencies.is_file() else []
        if result.returncode == 0:
            passed.write_text(self.fingerprint(unit))
            return True
        report = result.stdout
        print(name_original_lines(report, unit.stand_in) if unit.stand_in else report, flush=True)
        return False
