"""The ./dev script. Its set-up meets only stand-ins, so that nothing is installed."""

import os
import shutil
import unittest
from pathlib import Path

from tests.support.workspace import ROOT, WorkspaceTest

DEV = ROOT / "dev"


class CommandTest(WorkspaceTest):
    def test_run_without_a_file_runs_the_example(self) -> None:
        self.assertRegex(self.shell('"$1" run', DEV), r"sums are right; the kernel took [\d.]+ ms")

    def test_run_passes_on_a_users_arguments_and_exit_status(self) -> None:
        (self.folder / "my kernel.asc").write_text(
            "#include <cstdio>\n__global__ void k() {}\n"
            'int main(int, char** argv) { std::printf("<%s>\\n", argv[1]); return 7; }\n'
        )
        output = self.shell('"$1" run "my kernel.asc" "a b"', DEV, status=7)
        self.assertIn("<a b>\n", output)
        self.assertRegex(output, r"my kernel.asc ran for [\d.]+ ms and exited with status 7")

    def test_install_takes_a_relative_prefix(self) -> None:
        output = self.shell('"$1" install here; here/bin/bisheng --version', DEV)
        self.assertIn(f"source {self.folder}/here/set_env.sh", output)
        self.assertIn("Foothill", output)

    def test_a_wrong_command_line_is_refused(self) -> None:
        for arguments, message in [
            ("", "usage:"),
            ("build", "unknown command 'build'"),
            ("run absent.asc", "absent.asc is not a file"),
            ("install", "install takes one argument"),
        ]:
            with self.subTest(arguments):
                self.assertIn(message, self.shell(f'"$1" {arguments}', DEV, status=2))


class SetUpTest(WorkspaceTest):
    """The PATH has all that a build needs but Ninja, and no real apt-get or sudo."""

    TOOLS = "bash env dirname realpath g++ cc objcopy cmake".split()
    APT_GET = 'echo "apt-get $*"'

    def set_up(self, status: int, **stand_ins: str) -> str:
        path = self.folder / self._testMethodName
        path.mkdir()
        for tool in self.TOOLS:
            (path / tool).symlink_to(shutil.which(tool) or "missing")
        for name, script in stand_ins.items():
            stand_in = path / name.replace("_", "-")
            stand_in.write_text(f"#!/bin/sh\n{script}\n")
            stand_in.chmod(0o755)
        script = 'PATH=$1; source "$2/scripts/setup.sh"; set_up build; echo ready'
        return self.shell(script, path, ROOT, status=status)

    def install_ninja(self) -> str:
        ninja = Path(shutil.which("ninja") or "missing")
        return f'{self.APT_GET}; [ "$1" != install ] || /bin/ln -s {ninja} "$PATH"'

    def test_root_installs_only_what_is_missing(self) -> None:
        output = self.set_up(0, id="echo 0", apt_get=self.install_ninja())
        self.assertRegex(output, r"apt-get update.*\napt-get install[-a-z ]* ninja-build\nready")
        self.assertNotIn("tbb", output)

    def test_a_user_goes_through_sudo(self) -> None:
        sudo = '[ "$1" = -n ] || { echo sudo; exec "$@"; }'
        output = self.set_up(0, id="echo 1000", sudo=sudo, apt_get=self.install_ninja())
        self.assertRegex(output, r"sudo\napt-get install.* ninja-build\nready")

    def test_a_user_without_the_right_is_given_the_command(self) -> None:
        output = self.set_up(1, id="echo 1000", sudo="exit 1", apt_get="echo called")
        self.assertIn("sudo apt-get install --no-install-recommends ninja-build\n", output)
        self.assertNotIn("called", output)

    def test_another_system_is_pointed_to_conda(self) -> None:
        self.assertRegex(self.set_up(1), r"ninja-build\n.*environment.yml")

    def test_an_install_that_does_not_help_is_reported(self) -> None:
        self.assertIn("too old: ninja-build", self.set_up(1, id="echo 0", apt_get=self.APT_GET))


if __name__ == "__main__":
    os.environ.pop("FOOTHILL_CMAKE_OPTIONS", None)  # It would reconfigure the build under test.
    unittest.main()
