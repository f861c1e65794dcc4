#!/usr/bin/env python3
"""Writes docs/supported.md from the tables that the library is built from.

With --check it changes nothing, and fails if the page is out of date.
"""
import argparse
import difflib
import re
import sys
import textwrap
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PAGE = ROOT / "docs/supported.md"
ACL = ROOT / "acl_compat/acl"
ASCENDC = ROOT / "acl_compat/ascendc/include"
PTO_TABLE = ROOT / "acl_compat/pto/include/foothill/pto/table.def"

TYPES = {"I4": "int4", "I8": "int8", "U8": "uint8", "I16": "int16", "U16": "uint16", "I32": "int32",
         "U32": "uint32", "I64": "int64", "U64": "uint64", "F16": "half", "BF16": "bfloat16",
         "F32": "float", "B8": "8-bit", "B16": "16-bit", "B32": "32-bit", "B64": "64-bit",
         "F64": "double", "F8E4M3": "e4m3", "F8E5M2": "e5m2", "F8E8M0": "e8m0", "HiF8": "hifloat8",
         "F4E2M1": "e2m1", "F4E1M2": "e1m2", "F8": "8-bit floats", "F4": "4-bit floats",
         "C32": "complex32", "C64": "complex64", "Complex": "complex", "Integers": "integers",
         "SignedIntegers": "signed integers", "WideIntegers": "integers from 16 bits",
         "Numbers": "integers, half, bfloat16, float", "Any": "any, or none"}

INTRODUCTION = """\
# What is supported

Kernels are built for dav-2201, the Ascend 910B, or for the vector core of dav-3510, the
[Ascend 950](ascend950.md). What is not listed here fails to compile, returns the vendor's "not
supported" code, or faults as `unsupported`.

`scripts/support_page.py` writes this page from the tables that the library is built from, and a
test keeps it current.
"""


def code_of(path: Path) -> str:
    """The file without its comments. Strings may hold slashes."""
    pattern = r'("(?:\\.|[^"\\])*")|//[^\n]*|/\*.*?\*/'
    return re.sub(pattern, lambda match: match[1] or "", path.read_text(), flags=re.S)


def rows(path: Path, macro: str) -> Iterator[tuple[str, str]]:
    """The first argument of each use of the macro, and the text of the others."""
    for match in re.finditer(rf"^{macro}\(\s*(\w+),(.*?)\)\s*$", code_of(path), flags=re.M | re.S):
        yield match[1], match[2]


def reason_in(arguments: str) -> str:
    text = "".join(re.findall(r'"((?:\\.|[^"\\])*)"', arguments)).rstrip(".")
    return text[0].upper() + text[1:]


def types_in(arguments: str) -> str:
    """The last argument's types: those of both chips, and then those that only the 950 takes."""
    parts = [", ".join(TYPES[name] for name in re.findall(r"\bk(\w+)", part))
             for part in arguments.rsplit(",", 1)[1].split("On3510")]
    return "; on dav-3510 also ".join(parts)


def spelling_of(name: str, arguments: str) -> str:
    """A high-level call that shares its name with a basic one has a prefix in the table."""
    return name.replace("_", "::", 1) if "Member" in arguments else name.removeprefix("Library")


def names(listed: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in listed)


def grouped_table(header: str, pairs: Iterable[tuple[str, str]]) -> str:
    """A row for each distinct text, with the names that have it."""
    groups: dict[str, list[str]] = defaultdict(list)
    for name, text in pairs:
        groups[text].append(name)
    lines = [f"| {text} | {names(listed)} |" for text, listed in groups.items()]
    return "\n".join([f"| {header} | Names |", "|---|---|", *lines]) + "\n" if lines else ""


def paragraph(text: str) -> str:
    return textwrap.fill(text, 100) + "\n"


def title_of(path: Path) -> str:
    return re.split(r"[.:]", path.read_text().removeprefix("// "), maxsplit=1)[0].split("\n")[0]


def acl_section() -> Iterator[str]:
    refused = {name: reason_in(rest) for name, rest in rows(ACL / "unsupported.def",
                                                            "FOOTHILL_UNSUPPORTED")}
    declared: dict[str, str] = {}
    for header in sorted((ACL / "include/acl").rglob("*.h")):
        # acl_rt_api.h has only C++ overloads of the others.
        if header.name != "acl_rt_api.h":
            pattern = r"^(?!typedef|#)\w[\w \n*]*?\b(acl\w+)\("
            for name in re.findall(pattern, code_of(header), flags=re.M):
                declared.setdefault(name, title_of(header))
    if unknown := refused.keys() - declared.keys():
        sys.exit(f"unsupported.def names functions that no header declares: {sorted(unknown)}")
    working = {name: family for name, family in declared.items() if name not in refused}
    yield "## ACL\n"
    yield paragraph(f"{len(working)} of the {len(declared)} functions of `acl/` work. "
                    "[acl.md](acl.md) describes their behaviour.")
    yield grouped_table("Family", working.items())
    yield paragraph(f"The other {len(refused)} link, return 207000 and leave their reason for "
                    "`aclGetRecentErrMsg`.")
    yield grouped_table("Reason", refused.items())


def ascendc_section() -> Iterator[str]:
    index = ASCENDC / "foothill/ascendc/table.def"
    tables = [ASCENDC / name for name in re.findall(r'#include "(.*)"', code_of(index))]
    calls = {table: list(rows(table, "FOOTHILL_CALL")) for table in tables}
    absent = [row for table in tables for row in rows(table, "FOOTHILL_ABSENT")]
    count = sum(map(len, calls.values()))
    yield "## Ascend C\n"
    yield paragraph(
        f"{count} of the {count + len(absent)} names below are there: the basic API that the "
        "vendor documents for these chips, the high-level calls and, for dav-2201, `Matmul`. "
        "[ascendc.md](ascendc.md), [library.md](library.md) and [matmul.md](matmul.md) list what "
        "is inferred, unchecked or missing.")
    for table, listed in calls.items():
        yield f"### {title_of(table)}\n"
        yield grouped_table("Element types", (
            (spelling_of(name, rest), types_in(rest)) for name, rest in listed))
    yield "### Absent\n"
    yield grouped_table("Reason", ((name, reason_in(rest)) for name, rest in absent))


def register_section() -> Iterator[str]:
    listed = rows(ASCENDC / "foothill/ascendc/reg/table.def", "FOOTHILL_REGISTER_CALL")
    yield "## The register API\n"
    yield paragraph("dav-3510 has these in `AscendC::Reg`. [registers.md](registers.md) describes "
                    "their behaviour.")
    yield grouped_table("Element types", ((name, types_in("," + rest)) for name, rest in listed))


def pto_section() -> Iterator[str]:
    instructions = [(name, types_in(rest)) for name, rest in rows(PTO_TABLE, "FOOTHILL_PTO")]
    yield "## PTO\n"
    yield paragraph(
        f"`pto/pto-inst.hpp` has `Tile`, `GlobalTensor`, `Event` and these {len(instructions)} "
        "instructions. A project's own copy of pto-isa builds on the "
        "[raw intrinsics](intrinsics.md).")
    yield grouped_table("Element types", instructions)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    check = parser.parse_args().check
    page = "\n".join([INTRODUCTION, *acl_section(), *ascendc_section(), *register_section(),
                      *pto_section()])
    if not check:
        PAGE.write_text(page)
    elif page != PAGE.read_text():
        sys.stdout.writelines(difflib.unified_diff(PAGE.read_text().splitlines(True),
                                                   page.splitlines(True), n=0))
        sys.exit("docs/supported.md is out of date: run scripts/support_page.py")
    return 0


if __name__ == "__main__":
    sys.exit(main())
