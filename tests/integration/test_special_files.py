"""Pipes, sockets, devices and dangling links, met in a search or named."""

import os
import socket
import threading

import support

SLOW = "lodlint: 1\nthink: {max_frames: 45}\n"


@support.needs_posix
class SpecialFiles(support.TestCase):
    def test_a_search_passes_them_over(self):
        support.copy(support.FIXTURES / "arma/Ridge_Road.Stratis", self.dir / "A")
        support.copy(support.FIXTURES / "darkmod", self.dir / "D")
        support.copy(self.dir / "D/maps/counting_house.map", self.dir / "loose.map")
        before = self.lodlint("check", expect=0).stdout
        for name in ("pipe.yaml", "pipe.pk4", "mission.sqm", "loose.proc", "A/description.ext",
                     "A/pipe.sqf", "D/def/pipe.def", "D/maps/pipe.script", "D/pipe.pk4",
                     "D/tdm_mapsequence.txt"):
            os.mkfifo(self.dir / name)
        (self.dir / "device.json").symlink_to(os.devnull)
        with socket.socket(socket.AF_UNIX) as listener:
            listener.bind(str(self.dir / "socket.yaml"))
            self.assertEqual(self.lodlint("check", expect=0).stdout, before)

    def test_a_named_pipe_is_read(self):
        os.mkfifo(self.dir / "pipe.yaml")
        threading.Thread(target=self.write, args=("pipe.yaml", SLOW), daemon=True).start()
        self.assertIn("interleave-too-high", self.lodlint("check", "pipe.yaml", expect=1).stdout)

    def test_a_pipe_is_not_read_twice(self):
        os.mkfifo(self.dir / "pipe")
        self.write("a.yaml", SLOW)
        self.write("b.yaml", SLOW)
        for command in ("check", "compare"):
            result = self.lodlint(command, "a.yaml", "b.yaml", "--with", "pipe", expect=2)
            self.assertIn("pipe can be read only once", result.stderr)

    def test_the_null_device_can_be_read_again(self):
        self.write("a.yaml", "lodlint: 1\n")
        self.write("b.yaml", "lodlint: 1\n")
        for command in ("check", "compare"):
            self.lodlint(command, "a.yaml", "b.yaml", "--with", os.devnull, expect=0)

    def test_a_piped_recording_serves_the_one_mission_of_a_folder(self):
        os.mkfifo(self.dir / "pipe")
        self.write("a.yaml", "lodlint: 1\nbudget: {active: 0}\n"
                   "entities: [{id: a, position: [0, 0]}]\n")
        self.write("other.yaml", "jobs: []\n")
        threading.Thread(target=self.write, args=("pipe", "time,x,y\n0,0,0\n"), daemon=True).start()
        self.assertIn("2 errors", self.lodlint("check", "--path", "pipe", expect=1).stdout)
        self.write("other.yaml", "lodlint: 1\n")
        self.assertIn("pipe can be read only once",
                      self.lodlint("check", "--path", "pipe", expect=2).stderr)

    def test_a_configuration_that_cannot_be_read_is_status_2(self):
        makers = {"dangling": lambda path: path.symlink_to("gone.yaml"), "pipe": os.mkfifo,
                  "loop": lambda path: path.symlink_to(path.name), "folder": os.mkdir}
        if os.geteuid() != 0:
            makers["forbidden"] = lambda path: path.touch(mode=0)
        for name, make in makers.items():
            mission = self.write(f"{name}/deep/m.yaml", "lodlint: 1\n")
            make(self.dir / name / ".lodlint.yaml")
            for command in (["check", name], ["check", mission], ["convert", mission]):
                with self.subTest(name=name, command=command):
                    self.assertIn(".lodlint.yaml", self.lodlint(*command, expect=2).stderr)
                    self.lodlint(*command, "--no-config", expect=0)
