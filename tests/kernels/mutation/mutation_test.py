"""Deletes one flag pair at a time from Foothill's own kernels. The checker must miss none.

A pair is a set and the waits that take it, by the kernel's own lines; a queue's calls count too.
"""

import functools
import os
import re
import subprocess
import unittest
from pathlib import Path

from tests.support.workspace import ROOT, WorkspaceTest

PIPES = ["S", "V", "M", "MTE1", "MTE2", "MTE3", "FIX"]


@functools.cache
def place_of(site):
    """The flag, and the line of the kernel's that uses it."""
    module, source, target, addresses = site.split("|")
    command = ["addr2line", "--inlines", "-e", module, *addresses.split(",")[:-1]]
    lines = subprocess.check_output(command, text=True).splitlines()
    own = [line for line in lines if not re.search(r"/include/foothill/|handover\.h|^\?", line)]
    return f"{PIPES[int(source)]}_{PIPES[int(target)]}", Path(own[0].split()[0]).name


def pairs_in(printed):
    """Maps each pair's places to its sites."""
    pairs: dict[frozenset[tuple[str, str]], set[str]] = {}
    for both in re.findall(r"^pair: (.*?);(.*?);$", printed, re.MULTILINE):
        sites: set[str] = set(both)
        places = frozenset(map(place_of, sites))
        for joined in [known for known in pairs if known & places]:
            sites |= pairs.pop(joined)
            places |= joined
        pairs[places] = sites
    return pairs


class MutationTest(WorkspaceTest):
    def run_with(self, command, **variables):
        environment = dict(os.environ, FOOTHILL_CHECK="warn", FOOTHILL_THREADS="1", **variables)
        environment["LD_PRELOAD"] = os.environ["FLAG_REMOVER"]
        environment["LD_LIBRARY_PATH"] = os.environ["FOOTHILL_TOOLKIT"] + "/lib64"
        return subprocess.run(command, env=environment, stdout=subprocess.PIPE,
                              stderr=subprocess.STDOUT, text=True).stdout

    def assert_caught(self, command, least, redundant=()):
        """`redundant` has the flags of the pairs that order nothing which is not ordered anyway."""
        printed = self.run_with(command)
        self.assertNotIn("foothill: ", printed)
        pairs = pairs_in(printed)
        self.assertGreaterEqual(len(pairs), least)
        missed = [
            sorted(places) for places, sites in pairs.items()
            if "warning: race" not in self.run_with(command, FLAGS_TO_SKIP=";".join(sites) + ";")
        ]
        self.assertCountEqual([places[0][0] for places in missed], redundant, missed)

    def example(self, name):
        self.shell('"$FOOTHILL_TOOLKIT/bin/bisheng" --foothill-no-twin "$1" -o example',
                   ROOT / "examples" / name)
        place_of.cache_clear()
        return [self.folder / "example"]

    def operator(self, case):
        return [os.environ["OPAPI_TEST"], f"--gtest_filter={case}"]

    def test_add(self):
        self.assert_caught(self.example("add.asc"), 4)

    def test_softmax(self):
        # An input buffer is refilled two rows on, after the scalar pipe has waited for a reduction.
        self.assert_caught(self.example("softmax.asc"), 4, ["V_MTE2"])

    def test_matmul(self):
        self.assert_caught(self.example("matmul_silu.asc"), 10)

    def test_dot(self):
        self.assert_caught(self.operator("Dot.IsExactForEveryTypeAndLength"), 3)

    def test_zeros_like(self):
        self.assert_caught(self.operator("InplaceZero.ClearsMoreThanAllCoresHoldAtOnce"), 1)

    def test_dynamic_quant(self):
        # The scales are stored after the row's last piece, whose own flag covers them.
        self.assert_caught(self.operator("DynamicQuant.CarriesExtremes*"), 5, ["V_MTE3"])

    def test_mla(self):
        self.shell('source "$FOOTHILL_TOOLKIT/set_env.sh"; bash "$1"',
                   ROOT / "examples/mla_decode/run.sh")
        self.assert_caught([self.folder / "mla_decode"], 10)


if __name__ == "__main__":
    unittest.main()
