"""Checks the format and style of the repository's code. Run it through `./dev lint`."""

import argparse
import re
import subprocess
import sys
from pathlib import Path

from scripts.tidy import Tidy

ROOT = Path(__file__).resolve().parents[1]
C_SUFFIXES = {".h", ".hpp", ".c", ".cc", ".cpp", ".asc"}


def repository_files() -> list[Path]:
    names = subprocess.check_output(
        ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"], cwd=ROOT, text=True
    )
    return sorted({ROOT / name for name in names.split("\0") if (ROOT / name).is_file()})


def is_shell(file: Path) -> bool:
    with file.open("rb") as stream:
        first_line = stream.readline()
    return file.suffix in {".sh", ".bash"} or re.match(rb"#!.*\b(ba)?sh\b", first_line) is not None


def passes(command: list[str], files: list[Path]) -> bool:
    if not files:
        return True
    print(f"{Path(command[0]).name}: {len(files)} files", flush=True)
    names = [file.relative_to(ROOT) for file in files]
    return subprocess.run([*command, *names], cwd=ROOT).returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True)
    for tool in ("--clang-format", "--clang-tidy", "--clang"):
        parser.add_argument(tool, required=True)
    parser.add_argument("paths", type=Path, nargs="*", help="files or folders; default: all")
    arguments = parser.parse_args()

    everything = repository_files()
    chosen: set[Path] = set()
    for path in arguments.paths or [ROOT]:
        under = [file for file in everything if file.is_relative_to(path.resolve())]
        if not under:
            parser.error(f"{path} holds no file of this repository")
        chosen.update(under)
    files = sorted(chosen)

    build = arguments.build.resolve()
    code = [file for file in files if file.suffix in C_SUFFIXES]
    python = [file for file in files if file.suffix == ".py"]
    results = [
        passes([arguments.clang_format, "--dry-run", "-Werror"], code),
        passes(["shellcheck", "--external-sources"], [file for file in files if is_shell(file)]),
        passes(["flake8"], python),
        passes(["mypy", f"--cache-dir={build}/lint/mypy", "--no-error-summary"], python),
        Tidy(ROOT, build, arguments.clang_tidy, arguments.clang).passes(code),
    ]
    print("lint: passed" if all(results) else "lint: failed")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
