"""What a CI job sees of findings: the total, the exit status, suppressions and the timeline."""

import json
import os
import shutil
import unittest
from collections import Counter
from pathlib import Path

from tests.support.workspace import WorkspaceTest

SOURCE = Path(__file__).with_name("program.asc")
# Quotes, a tab, and text that is and is not UTF-8.
ODD_FOLDER = os.fsdecode('a "b"\t核'.encode() + b"\xff")
CLEAN = "synchronize: 0\n"


def line_of(text):
    return next(n for n, line in enumerate(SOURCE.read_text().splitlines(), 1) if text in line)


READ, WRITE = line_of("// The read."), line_of("// The write.")


class ReportTest(WorkspaceTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        for name, program in [("my kernels", "program"), (ODD_FOLDER, "odd")]:
            (cls.folder / name).mkdir()
            shutil.copy(SOURCE, cls.folder / name)
            cls.shell('"$FOOTHILL_TOOLKIT/bin/bisheng" "$1/program.asc" -o "$2"', name, program)

    def suppress(self, text, mode="racy", status=0):
        (self.folder / "known").write_bytes(text if isinstance(text, bytes) else text.encode())
        command = 'FOOTHILL_CHECK=error FOOTHILL_SUPPRESS=known ./program "$1" 1'
        return self.shell(command, mode, status=status)

    def trace(self, command, status=0):
        self.printed = self.shell(f"FOOTHILL_TRACE=t.json {command}", status=status)
        return json.loads((self.folder / "t.json").read_bytes().decode("utf-8"))

    def test_a_correct_program_prints_nothing(self):
        self.assertEqual(self.shell("FOOTHILL_CHECK=error ./program sound 3"), CLEAN)

    def test_a_total_closes_the_run(self):
        total = "foothill: total: 0 faults, 1 hazard (race 1)\n"
        self.assertIn(total, self.shell("./program racy 3"))
        failed = self.shell("FOOTHILL_CHECK=error ./program racy 3", status=1)
        self.assertIn(total, failed)
        self.assertNotIn(CLEAN, failed)

    def test_a_suppressed_hazard_fails_nothing(self):
        for text in [
            f"race program.asc:{READ}",
            f"race my kernels/program.asc:{WRITE}  # Either access will do.\n",
            f"race {self.folder}/my kernels/program.asc",
            "* ./program.asc",
            f"\ufeff# Known.\r\n\r\n  Race:\tprogram.asc: {READ} \r\n",
            f"shared-line other.asc\rrace program.asc:{READ}\r",
        ]:
            with self.subTest(text):
                self.assertEqual(self.suppress(text), CLEAN)

    def test_a_suppression_covers_only_its_kind_and_place(self):
        for text in ["", "shared-line program.asc", "race gram.asc", "race program.asc:1"]:
            with self.subTest(text):
                self.assertIn("warning: race", self.suppress(text, status=1))
        self.assertIn("error: out-of-bounds", self.suppress("* program.asc", "faulty", status=1))

    def test_a_senseless_suppression_names_its_line(self):
        for text, problem in [
            ("\n\nraces program.asc", 'line 3: "races" is not a kind of hazard'),
            ("deadlock program.asc", '"deadlock" is not a kind of hazard'),
            ("race", "must be followed by FILE"),
            ("race program.asc:4l", '"4l" is not a line number'),
            ("race program.asc".encode("utf-16"), "save the file as UTF-8"),
            ("#" * (1 << 20) + "\n", "at most 1 MiB"),
        ]:
            with self.subTest(problem):
                self.assertIn(problem, self.suppress(text, status=1))

    def test_a_file_that_cannot_be_opened_is_refused_at_the_start(self):
        for setting in ["SUPPRESS=no/such", "SUPPRESS=.", "TRACE=no/such", "TRACE=."]:
            with self.subTest(setting):
                printed = self.shell(f"FOOTHILL_{setting} ./program sound 1", status=1)
                self.assertRegex(printed, r"^foothill: error: FOOTHILL_\w+ is .* a file that can")

    def test_the_timeline_has_tracks_lines_and_arrows(self):
        trace = self.trace("FOOTHILL_CHECK=off ./program sound 3")
        self.assertIn("not the device's", trace["otherData"]["clock"])
        events = trace["traceEvents"]
        rows = {(e["pid"], e["tid"]): e["args"]["name"] for e in events if e["ph"] == "M"}
        slices = {(e["pid"], e["tid"], e["ts"]): e for e in events if e["ph"] == "X"}
        seen = Counter((rows[key[:2]], e["name"]) for key, e in slices.items())
        self.assertEqual(seen["tasks", "fill"], 2)
        self.assertEqual(seen["block 1, vector core: V", "Duplicate"], 3)
        self.assertEqual(seen["block 0, vector core: MTE3", "DataCopy"], 3)
        sources = {e["args"]["source"] for e in slices.values() if e["name"] == "DataCopy"}
        self.assertEqual(sources, {f"my kernels/program.asc:{READ}"})

        def ends(phase):
            chosen = (e for e in events if e["ph"] == phase)
            return {e["id"]: slices[e["pid"], e["tid"], e["ts"]] for e in chosen}

        starts, finishes = ends("s"), ends("f")
        arrows = Counter((starts[n]["name"], end["name"]) for n, end in finishes.items())
        self.assertEqual(arrows, {("SetFlag", "WaitFlag"): 6, ("SyncAll", "SyncAll"): 2})
        self.assertTrue(all(starts[n]["ts"] <= end["ts"] for n, end in finishes.items()))

    def test_a_finding_is_marked_on_its_instruction_whatever_the_path(self):
        events = self.trace("FOOTHILL_CHECK=error ./odd racy 1 2>/dev/null", 1)["traceEvents"]
        (mark,) = [e for e in events if e.get("cat") == "finding"]
        (blamed,) = [e for e in events if e["ph"] == "X" and e["ts"] == mark["ts"]]
        self.assertEqual((mark["name"], mark["tid"]), ("race", blamed["tid"]))
        self.assertEqual(blamed["args"]["source"], f'a "b"\t核\ufffd/program.asc:{READ}')

    def test_the_timeline_is_bounded_and_says_so(self):
        trace = self.trace("./program sound 20000")
        self.assertLess(sum(e["ph"] == "X" for e in trace["traceEvents"]), 41000)
        self.assertIn(f"{trace['otherData']['dropped']} events did not fit", self.printed)


if __name__ == "__main__":
    unittest.main()
