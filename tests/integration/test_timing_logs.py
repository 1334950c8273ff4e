"""Each form of a timing log gives the same fit, and a broken one an error at its line."""

import json

import support
from timed_runs import TimedRun, plain

PERIOD = 1000 / 30


def clock(seconds):
    return f"{int(seconds // 60):02}:{seconds % 60:06.3f}"


class Forms(TimedRun):
    def setUp(self):
        super().setUp()
        self.times = [round(ms, 3) for ms in self.frames(0.1)]
        self.wanted = self.costs(self.report(self.times))

    def table(self, head, row, foot=""):
        return head + "\n" + "".join(row(i, ms) + "\n" for i, ms in enumerate(self.times)) + foot

    def assert_same(self, text, *arguments):
        self.write("t.csv", text)
        report = self.report(None, *arguments)
        self.assertEqual((self.costs(report), report["frames"]), (self.wanted, len(self.times)))
        return report

    def test_as_spreadsheets_and_scripts_save_it(self):
        clean = plain(self.times)
        forms = {
            "decimal commas": clean.replace(",", ";").replace(".", ","),
            "BOM, title, gaps": "\ufeffRun 3,\r\n,\r\n" + clean.replace("\n", "\r\n,\r\n"),
            "UTF-16 with tabs": clean.replace(",", "\t").encode("utf-16"),
            "quotes": self.table('"Frame","Frame Time (ms)"', lambda i, ms: f'"{i}","{ms}"'),
            "seconds": self.table("frame_s,time", lambda i, ms: f"{ms / 1000},{i / 30}"),
            "microseconds": self.table("time_ms;frametime_us",
                                       lambda i, ms: f"{i * PERIOD:.1f};{ms * 1000:.0f}"),
            "a row of units": self.table("time,frame time\nms,us",
                                         lambda i, ms: f"{i * PERIOD},{ms * 1000:.0f}"),
            "a clock": self.table("time,frame_ms", lambda i, ms: f"00:{clock(i / 30)},{ms}"),
            "dates": self.table("time,frame_ms",
                                lambda i, ms: f"2024-05-01 10:{clock(i / 30)},{ms}"),
            "a rate": self.table("time,FPS", lambda i, ms: f"{i / 30},{1000 / ms}")}
        for name, text in forms.items():
            with self.subTest(name):
                self.assert_same(text)

    def test_two_dated_logs_share_their_clock(self):
        self.write("p.csv", "time,x,y\n2024-05-01T09:59:00,-500,0\n" + "".join(
            f"2024-05-01T10:{clock(int(time))},{rest}\n" for time, rest in (
                line.split(",", 1) for line in (self.dir / "p.csv").read_text().split()[1:])))
        self.assert_same(self.table("time,frame_ms",
                                    lambda i, ms: f"2024-05-01T10:{clock(i / 30)},{ms}"))

    def test_a_column_of_another_name(self):
        text = self.table("frame,total,AI", lambda i, ms: f"{i},99,{ms * 1000:.0f}")
        self.assert_same(text, "--timing-column", "ai=us")
        self.assert_same(text.replace("AI", "AI (us)"), "--timing-column", "AI (us)")

    def test_presentmon(self):
        text = self.table(
            "\ufeffApplication,ProcessID,SwapChainAddress,TimeInSeconds,msBetweenPresents,Other",
            lambda i, ms: f"dwm.exe,4,0x1,{7 + i / 30},16.7,NA\n"
                          f"game.exe,9,0x2,{7 + i / 30},{ms},NA")
        self.assertIn("game.exe (process 9, 7,201 frames)",
                      str(self.assert_same(text)["assumptions"]))
        rivals = text.replace("dwm.exe", "chat.exe")
        self.assert_same(rivals, "--process", "GAME")
        self.assert_same(rivals, "--process", 9)
        self.assertRegex(self.calibrate(expect=1).stderr, "(?s)chat.exe.*game.exe.*--process")
        self.assertIn("has only", self.calibrate("--process", "x", expect=2).stderr)
        self.assert_same(self.table("Application,CPUStartQPC,FrameTime,CPUBusy",
                                    lambda i, ms: f"game.exe,{i * 7919},{PERIOD},{ms}"),
                         "--timing-column", "CPUBusy")

    def test_mangohud(self):
        self.assert_same(self.table(
            "os,cpu,gpu\nSome Linux,A CPU,A GPU\nfps,frametime,cpu_load,elapsed",
            lambda i, ms: f"30,{ms},12,{5000000 + round(i * PERIOD * 1e6)}"))

    def test_unreal(self):
        report = self.assert_same(self.table(
            "EVENTS,FrameTime,GameThreadTime", lambda i, ms: f",{PERIOD},{ms}" + ",1" * (i > 99),
            "EVENTS,FrameTime,GameThreadTime,Late/Stat\n"
            "[HasHeaderRowAtEnd],1,[platform],\"a,\"b\n"))
        self.assertIn("'GameThreadTime' of Unreal", report["source"])

    def test_unity(self):
        text = self.table("Frame Offset, Frame Index, Frame Time (ms), Time from first frame (ms)",
                          lambda i, ms: f"{i},{i + 500},{ms},{i * PERIOD}")
        self.assert_same(text)
        self.assert_same(text.replace(",", ";").replace(".", ","))

    def test_one_dark_mod_log_is_both_path_and_timing(self):
        def log(tics):
            return "game 100: all:99.0 th:98.0 ev:1.0 9 ents \n" + "".join(
                f"{abs(i % 900 - 450) * 7 - 500} 0 67.75 : 0.0 0.0 0.0\n"
                f"{stamp}: entity 'guard': 0.3 ms\n"
                f"game {stamp}: all:{ms:.1f} th:1.0 ev:0.0 9 ents \n"
                for i, ms in enumerate(tics) for stamp in [51000 + i % 2000 * 16])

        self.write("m.json", json.dumps({**self.mission, "frame_rate": 62.5}))
        self.write("p.csv", log([1] * 3000))
        self.write("t.csv", log(self.frames()))
        self.assert_costs(self.costs(self.report()), 0.01)


class Faults(TimedRun):
    def test_each_is_an_error_at_its_line(self):
        for text, line, words in (
                ("frame,frame_ms\n0,1\n1,fast\n", 3, "'fast' under 'frame_ms' is not a number"),
                ("frame,frame_ms\n0,1\n1,-2\n", 3, "not between 0 and a day"),
                ("frame,frame_ms\n0,1\n1,1e999\n", 3, "not between 0 and a day"),
                ("time,fps\n0,0\n", 2, "not between 0 and a day"),
                ("frame,frame_ms\n0,1\n1\n", 3, "ends before its 'frame_ms' cell"),
                ("frame,frame_ms\n0,1\n1,2,5\n", 3, "more cells"),
                ('frame,frame_ms\n0,"1\n1,2\n', 2, "quote is not closed"),
                ("frame;frame_ms\n0;1,5\n1;2.5\n", 3, "has a decimal point"),
                ("frame;frame_us\n0;1,500\n", 2, "ambiguous"),
                ("time,frame_ms\n5,1\n4,1\n", 3, "goes back"),
                ("time,frame_ms\n,1\n", 2, "no value for 'time'"),
                ("frame_ms\n1\n", 2, "has no time"),
                ("time,frame_ms,frame_us\n0,1,1000\n", 1, "could both be"),
                ("time,frametime\n0,0.016\n1,0.017\n", 1, "names no unit"),
                ("fps,frametime,elapsed\n60,16667,1\n", 1, "names no unit"),
                ("time,x,y\n0,0,0\n", 1, "no timing log"),
                ("game 16: all:1.0 th:1.0\ngame 32: all:1", 2, "cut short"),
                ("time,frame_ms\n", 1, "empty"),
                ("", 1, "empty"),
                ("Application,FrameTime\n" + "".join(f"a{i},1\n" for i in range(257)), 258,
                 "more than 256"),
                ("time,frame_ms" + "," * 9999 + "\n", 1, "more than 10,000")):
            with self.subTest(text[:50]):
                self.write("t.csv", text)
                result = self.calibrate("--format", "json", expect=1)
                [finding] = json.loads(result.stdout)["findings"]
                self.assertEqual((finding["file"], finding["line"]), ("t.csv", line))
                self.assertIn(words, finding["message"])

    def test_mistakes_in_the_command_line(self):
        self.write("t.csv", plain([1]))
        for arguments, words in ((("--timing-column", "ai"), "no such column"),
                                 (("--timing-column", "frame_ms=kg"), "s, ms, us, ns or fps"),
                                 (("--process", "game"), "goes with PresentMon"),
                                 (("--path", "p.csv"), "one --path")):
            self.assertIn(words, self.calibrate(*arguments, expect=2).stderr)
        self.assertIn("--timing FILE", self.lodlint("calibrate", "m.json", expect=2).stderr)
        self.assertIn("--path FILE",
                      self.lodlint("calibrate", "m.json", "--timing", "t.csv", expect=2).stderr)

    @support.needs_shared
    def test_real_captures_of_presentmon(self):
        for name, frames in (("presentmon", 197), ("presentmon_v1", 199), ("presentmon_v2", 197)):
            with self.subTest(name):
                self.write("t.csv", (support.CORPUS / f"timing/{name}.csv").read_bytes())
                self.assertEqual(self.report(None, "--process", "dwm")["frames"], frames)
                self.assertIn("Presenter.exe", str(self.report()["assumptions"]))
