"""The table of Ascend C's names, and so the support page, says what the headers really declare."""
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

TOOLKIT = Path(os.environ["FOOTHILL_TOOLKIT"])
INCLUDE = TOOLKIT / "include"

MATRICES = "<" + ", ".join(["MatmulType<TPosition::GM, CubeFormat::ND, half>"] * 3) + ">"

# An instance of each class template that has rows for its members.
ARGUMENTS = {
    "LocalTensor": "<float>",
    "GlobalTensor": "<float>",
    "Layout": "<Shape<int>, Stride<int>>",
    "TensorTrait": "<float>",
    "TensorDesc": "<float>",
    "TQueBind": "<TPosition::GM, TPosition::VECIN, 1>",
    "TBuf": "<>",
    "TBufPool": "<TPosition::VECIN>",
    "LocalMemAllocator": "<>",
    "GroupBarrier": "<PipeMode::MTE3_MODE>",
    "Matmul": MATRICES,
    "MatmulImpl": MATRICES,
}


def rows(macro: str, arch: int) -> list[tuple[str, str]]:
    """The name and the start of the second field of each row that the architecture has."""
    command = [f"{TOOLKIT}/bin/bisheng", f"-D__NPU_ARCH__={arch}", "-E", "-P", "-x", "c++",
               f"{INCLUDE}/foothill/ascendc/table.def"]
    tables = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return re.findall(rf"^{macro}\(\s*(\w+),\s*(\w*)", tables, re.MULTILINE)


def proof_of_presence(name: str, form: str) -> str:
    """C++ that compiles only if the name is declared."""
    if form == "Member":
        owner, member = name.split("_", 1)
        base = owner + ARGUMENTS.get(owner, "")
        return f"struct {name} : {base} {{ using {base}::{member}; }};"
    if name == "Std":
        return "using namespace Std;"
    name = name.removeprefix("Library")
    return f"#ifndef {name}\nnamespace check_{name} {{ using ::{name}; }}\n#endif"


def errors_in(code: str, arch: int = 2201) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder) / "names.cpp"
        source.write_text(f'#include "lib/matmul_intf.h"\nusing namespace AscendC;\n{code}\n')
        result = subprocess.run([TOOLKIT / "bin/bisheng", "-std=c++17", f"-D__NPU_ARCH__={arch}",
                                 "-fsyntax-only", source],
                                capture_output=True, text=True, check=False)
    errors = [line for line in result.stderr.splitlines() if "error:" in line]
    assert bool(errors) == (result.returncode != 0), result.stderr
    return errors


class Table(unittest.TestCase):
    def test_every_row_is_true(self) -> None:
        for arch in (2201, 3510):
            offered = rows("FOOTHILL_CALL", arch)
            self.assertGreater(len(offered), 200)
            code = [proof_of_presence(name, form) for name, form in offered]
            code += [f"namespace AscendC {{ using {name} = void; }}"
                     for name, _ in rows("FOOTHILL_ABSENT", arch)]
            self.assertEqual(errors_in("\n".join(code), arch), [], arch)

    def test_what_dav_3510_lacks_so_far_says_so(self) -> None:
        uses = {
            "void f(LocalTensor<float> c, LocalTensor<half> a) { Mmad(c, a, a, {}); }": "cube core",
            "FixpipeParamsArch3510<CO2Layout::NZ> params;": "cube core",
            '#include "lib/matmul_intf.h"\n'
            'using M = MatmulType<TPosition::GM, CubeFormat::ND, half>;'
            "Matmul<M, M, M> product;": "cube core",
            "int thread = Simt::GetThreadIdx();": "SIMT API",
            '#include "simt_api/asc_simt.h"': "SIMT API",
            '#include "tensor_api/tensor.h"': "Tensor API",
        }
        errors = errors_in("\n".join(uses), 3510)
        for part in set(uses.values()):
            said = [error for error in errors if f"950's {part} is not supported yet" in error]
            self.assertEqual(len(said), list(uses.values()).count(part), errors)

    def test_a_false_row_would_be_caught(self) -> None:
        code = [proof_of_presence("Invented", "Custom"), proof_of_presence("TPipe_Made", "Member")]
        errors = " ".join(errors_in("\n".join(code)))
        self.assertIn("Invented", errors)
        self.assertIn("Made", errors)


if __name__ == "__main__":
    unittest.main()
