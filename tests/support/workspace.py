"""A base for tests that use the toolkit from a shell, as a user does, outside the checkout."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


class WorkspaceTest(unittest.TestCase):
    """The tests of a class share one empty folder."""

    folder: Path

    @classmethod
    def setUpClass(cls) -> None:
        temporary = tempfile.TemporaryDirectory(prefix="foothill-")
        cls.addClassCleanup(temporary.cleanup)
        cls.folder = Path(temporary.name).resolve()

    @classmethod
    def shell(cls, script: str, *arguments: str | Path, status: int = 0) -> str:
        """Runs a bash script, which must exit with `status`, and returns all that it printed."""
        # A toolkit that the developer has sourced must not stand in for the one under test.
        hidden = ("ASCEND_", "LD_LIBRARY_PATH")
        environment = {k: v for k, v in os.environ.items() if not k.startswith(hidden)}
        result = subprocess.run(
            ["bash", "-euo", "pipefail", "-c", script, "test", *arguments],
            cwd=cls.folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        if result.returncode != status:
            raise AssertionError(f"{script}\nexited with {result.returncode}:\n{result.stdout}")
        return result.stdout
