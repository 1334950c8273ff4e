"""Where output goes: files that survive failure, pipes, terminals, and names that stay text."""

import csv
import io
import json
import os
import pty
import re
import resource
import signal
import stat
import subprocess
import time
import xml.etree.ElementTree as ElementTree

import support

SLOW = "lodlint: 1\nthink: {max_frames: 45}\n"
GUARD = "lodlint: 1\nentities: [{id: guard, position: [0, 0]}]\n"
ENDLESS = ["simulate", "m.yaml", "--at", "0,0", "--duration", "1500000", "--report", "states",
           "--format", "csv"]


@support.needs_posix
class Destinations(support.TestCase):
    def start(self, *arguments, env=None, **options):
        process = subprocess.Popen(
            support.PROGRAM + list(arguments), cwd=self.dir, env=support.environment(env),
            **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options})
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def wait_until_writing(self, process):
        deadline = time.monotonic() + 60
        while time.monotonic() < deadline:
            with open(f"/proc/{process.pid}/io") as counters:
                if int(re.search(r"wchar: (\d+)", counters.read())[1]) > 100000:
                    return
            time.sleep(0.005)
        self.fail("nothing was written")

    def test_an_interrupted_run_leaves_the_old_file_and_no_other(self):
        if not os.path.exists("/proc/self/io"):
            self.skipTest("needs /proc/PID/io")
        self.write("m.yaml", GUARD)
        self.write("out.csv", "old")
        for number in (signal.SIGTERM, signal.SIGHUP):
            # Under nohup the program would inherit an ignored SIGHUP, and rightly keep it so.
            process = self.start(*ENDLESS, "-o", "out.csv",
                                 preexec_fn=lambda: signal.signal(number, signal.SIG_DFL))
            self.wait_until_writing(process)
            process.send_signal(number)
            self.assertEqual(process.wait(), -number)
            self.assertEqual((self.dir / "out.csv").read_text(), "old")
            self.assertEqual(sorted(os.listdir(self.dir)), ["m.yaml", "out.csv"])

    def test_a_full_disk_is_exit_2_and_leaves_the_old_file(self):
        self.write("m.yaml", GUARD)
        self.write("out.csv", "old")
        process = self.start(*ENDLESS, "-o", "out.csv", preexec_fn=lambda: resource.setrlimit(
            resource.RLIMIT_FSIZE, (1000000, 1000000)))
        self.assertIn(b"cannot write out.csv", process.communicate()[1])
        self.assertEqual(process.returncode, 2)
        self.assertEqual((self.dir / "out.csv").read_text(), "old")
        self.assertEqual(sorted(os.listdir(self.dir)), ["m.yaml", "out.csv"])

    def test_a_failed_write_to_standard_output_is_exit_2(self):
        self.write("m.yaml", GUARD)
        for arguments in (["check"], ["--help"], ["explain"], ["convert", "m.yaml"]):
            with open(self.dir / "m.yaml") as read_only:
                process = self.start(*arguments, stdout=read_only)
            self.assertIn(b"cannot write to standard output", process.communicate()[1])
            self.assertEqual(process.returncode, 2)

    def test_a_closed_pipe_ends_the_run_quietly(self):
        self.write("m.yaml", GUARD)
        process = self.start(*ENDLESS)
        self.assertTrue(process.stdout.readline().startswith(b"frame,"))
        process.stdout.close()
        self.assertEqual(process.stderr.read(), b"")
        self.assertEqual(process.wait(), 0)

    def test_a_closed_pipe_does_not_turn_a_check_green(self):
        self.write("m.yaml", SLOW)
        reader, writer = os.pipe()
        os.close(reader)
        process = self.start("check", stdout=writer)
        os.close(writer)
        self.assertEqual(process.communicate()[1], b"")
        self.assertEqual(process.returncode, 1)

    def test_a_link_stays_and_its_target_keeps_its_permissions(self):
        self.write("m.yaml", GUARD)
        self.write("reports/real.txt", "old").chmod(0o640)
        (self.dir / "link.txt").symlink_to("reports/real.txt")
        (self.dir / "dangling.txt").symlink_to("reports/new.txt")
        for link, target in (("link.txt", "real.txt"), ("dangling.txt", "new.txt")):
            self.lodlint("check", "-o", link, expect=0)
            self.assertTrue((self.dir / link).is_symlink())
            self.assertIn("no findings", (self.dir / "reports" / target).read_text())
        self.assertEqual(stat.S_IMODE((self.dir / "reports/real.txt").stat().st_mode), 0o640)

    def test_a_named_pipe_is_written_and_not_replaced(self):
        self.write("m.yaml", GUARD)
        os.mkfifo(self.dir / "pipe")
        process = self.start("check", "-o", "pipe")
        self.assertIn("no findings", (self.dir / "pipe").read_text())
        self.assertEqual(process.wait(), 0)
        self.assertTrue((self.dir / "pipe").is_fifo())

    def test_a_search_survives_link_loops_and_checks_a_linked_file_once(self):
        self.write("outside.yaml", SLOW)
        self.write("elsewhere/linked.yaml", SLOW)
        self.write("missions/deep/m.yaml", SLOW)
        for name, target in (("again", "deep"), ("deep/up", ".."), ("top", ".."), ("self", "self"),
                             ("more", "../elsewhere"), ("deep/n.yaml", "m.yaml")):
            (self.dir / "missions" / name).symlink_to(target)
        findings = self.lodlint_json("check", "missions", expect=1)["findings"]
        self.assertEqual(sorted(finding["file"] for finding in findings),
                         ["missions/deep/m.yaml", "missions/more/linked.yaml"])

    def on_terminal(self, *arguments, stream, until, env=None):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        process = self.start(*arguments, env={"TERM": "xterm", **(env or {})}, **{stream: terminal})
        os.close(terminal)
        shown = b""
        while until not in shown:
            shown += os.read(screen, 4096)
        process.kill()
        return shown

    def test_colour_on_a_terminal_unless_no_color_is_set(self):
        self.write("m.yaml", SLOW)
        self.assertIn(b"\x1b[", self.on_terminal("check", stream="stdout", until=b"Checked"))
        self.assertNotIn(b"\x1b", self.on_terminal("check", stream="stdout", until=b"Checked",
                                                   env={"NO_COLOR": "1"}))

    def test_long_work_shows_a_progress_bar_on_a_terminal(self):
        self.write("m.yaml", "lodlint: 1\nentities:\n" + "".join(
            f"- {{id: e{number}, position: [0, 0]}}\n" for number in range(50)))
        shown = self.on_terminal(*ENDLESS, "-o", os.devnull, stream="stderr", until=b"\r")
        self.assertRegex(shown, rb"\[[#.]{30}\] \d+%")

    def test_any_wait_shows_its_seconds_and_leaves_the_line_clean(self):
        self.write("m.yaml", GUARD)
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        process = self.start("tune", "m.yaml", "--path", "-", env={"TERM": "xterm"},
                             stdin=subprocess.PIPE, stdout=terminal, stderr=terminal)
        os.close(terminal)
        shown = b""
        while b"\r" not in shown:
            shown += os.read(screen, 4096)
        process.communicate(b"time,x,y\n0,0,0\n1,0,0\n")
        while b"m.yaml" not in shown:
            shown += os.read(screen, 4096)
        self.assertRegex(shown, rb"\A(tune, \d+ s[^\n]*\x1b\[K\r)+\x1b\[K[^\r]*m.yaml")


class NamesStayText(support.TestCase):
    NAMES = ["=SUM(A1)", "@cmd", "+1+1", "-2+3", "a,\"b\"", "<b>&amp;]]>", "esc\x1b[31m\x9b",
             "x\n::error::forged", "##[error]forged", "[link](http:x)", "\u202eflip", "-5"]

    def setUp(self):
        entities = [{"id": name, "position": [-1.5, 0], "think": {"max_frames": 31 + index}}
                    for index, name in enumerate(self.NAMES)]
        self.write("m.json", json.dumps({"lodlint": 1, "entities": entities}, indent=1))

    def check(self, name):
        return self.lodlint("check", "--format", name, expect=1).stdout

    def test_json_keeps_every_name(self):
        findings = json.loads(self.check("json"))["findings"]
        self.assertEqual([finding["entity"] for finding in findings], self.NAMES)

    def test_csv_has_no_formula_and_keeps_negative_numbers(self):
        text = self.lodlint("simulate", "m.json", "--at", "0,0", "--report", "states",
                            "--format", "csv").stdout
        rows = list(csv.DictReader(io.StringIO(text)))
        self.assertEqual([row["entity"] for row in rows[:5]],
                         ["'=SUM(A1)", "'@cmd", "'+1+1", "'-2+3", 'a,"b"'])
        self.assertEqual((rows[-1]["entity"], rows[-1]["x"]), ("-5", "-1.5"))

    def test_each_annotation_is_one_line(self):
        self.assertEqual(len(self.check("github").splitlines()), len(self.NAMES))

    def test_junit_holds_no_markup_of_theirs(self):
        root = ElementTree.fromstring(self.check("junit"))
        self.assertEqual({element.tag for element in root.iter()},
                         {"testsuites", "testsuite", "testcase", "failure"})
        self.assertIn("<b>&amp;]]>", root[0][5].get("name"))

    @support.needs_posix
    def test_json_is_valid_for_a_file_name_that_is_not_utf8(self):
        (self.dir / "m.json").rename(self.dir / os.fsdecode(b"caf\xe9.json"))
        report = json.loads(self.check("json").encode("utf-8"))
        self.assertEqual(report["findings"][0]["file"], "caf\ufffd.json")
        self.lodlint("check", "--write-baseline", "known.json", expect=0)
        self.lodlint("check", "--baseline", "known.json", expect=0)
