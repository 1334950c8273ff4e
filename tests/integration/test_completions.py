"""Presses Tab in real shells, and compares what they offer with what the program says it takes."""

import os
import pty
import re
import select
import subprocess

import support

COMPLETIONS = support.ROOT / "packaging" / "completions"

# In both shells, ^T puts every candidate on the line, and ^B prints the line and clears it.
BASH_SETUP = f"""
source '{COMPLETIONS}/lodlint'
bind '"\\C-t": insert-completions'
report() {{ printf '\\n<<%s>>\\n' "$READLINE_LINE"; READLINE_LINE=; }}
bind -x '"\\C-b": report'
"""
ZSH_SETUP = f"""
fpath=('{COMPLETIONS}' $fpath)
autoload -U compinit; compinit -u -D
insert_all() {{ _main_complete; compstate[insert]=all; compstate[list]= }}
zle -C insert-all complete-word insert_all
report() {{ printf '\\n<<%s>>\\n' $BUFFER; BUFFER= }}
zle -N report
bindkey -e; bindkey '^T' insert-all; bindkey '^B' report
"""


class Completions:
    def setUp(self):
        self.write("maps/harbour.yaml", "")
        self.write("mission.yaml", "")
        self.write("setup", self.SETUP + "PS1='ready> '\n")
        self.terminal, child_end = pty.openpty()
        path = os.path.dirname(support.PROGRAM[-1]) + os.pathsep + os.environ["PATH"]
        shell = subprocess.Popen(
            self.SHELL, cwd=self.dir, env={"PATH": path, "TERM": "vt100", "HISTFILE": os.devnull},
            stdin=child_end, stdout=child_end, stderr=child_end, start_new_session=True)
        os.close(child_end)
        self.addCleanup(os.close, self.terminal)
        self.addCleanup(shell.wait)
        self.addCleanup(shell.kill)
        self.type("source ./setup\n", "ready> ")

    def type(self, keys, until):
        os.write(self.terminal, keys.encode())
        screen = ""
        while not re.search(until, screen, re.DOTALL):
            self.assertTrue(select.select([self.terminal], [], [], 60)[0], screen)
            screen += support.decode(os.read(self.terminal, 65536))
        return re.search(until, screen, re.DOTALL)

    def offers(self, typed, word=""):
        line = self.type(f"lodlint {typed} {word}\x14\x02", "<<lodlint(.*)>>")[1]
        return {offer.rstrip("=/") for offer in line.split()[len(typed.split()):]}

    def accepted(self, *arguments):
        """The choices that the program lists when it refuses a value."""
        message = " ".join(self.lodlint(*arguments, "zzz", expect=2).stderr.split())
        return set(re.split(", | or ", re.search(r"([\w-]+, )*[\w-]+ or [\w-]+", message)[0]))

    def commands(self):
        return set(re.findall(r"^  ([a-z]+)  ", self.lodlint("--help").stdout, re.MULTILINE))

    def test_commands(self):
        self.assertGreaterEqual(self.commands(), {"check", "simulate", "explain"})
        self.assertEqual(self.offers(""), self.commands())

    def test_options_of_each_command(self):
        for command in ["", *self.commands()]:
            text = self.lodlint(*command.split(), "--help").stdout
            options = set(re.findall(r"^  (?:-\w, |    )(--\S+)", text, re.MULTILINE))
            self.assertIn("--help", options)
            self.assertEqual(self.offers(command, "--"), options, command)

    def test_choices(self):
        for typed in ["check --format", "convert --format", "simulate --report", "check --fail-on",
                      "check --color", "simulate --up"]:
            command, option = typed.split()
            self.assertEqual(self.offers(typed), self.accepted(command, "mission.yaml", option))
        self.assertEqual(self.offers("check --difficulty"), {"0", "1", "2"})
        self.assertEqual(self.offers("check", "--format=sar"), {"--format=sarif"})

    def test_paths(self):
        for typed in ["check", "simulate --path", "check -o", "simulate --tour"]:
            self.assertEqual(self.offers(typed, "m"), {"maps", "mission.yaml"}, typed)
        self.assertEqual(self.offers("check --game-dir", "m"), {"maps"})

    def test_rules(self):
        self.assertEqual(self.offers("explain", "interleave-t"), {"interleave-too-high"})
        rules = self.lodlint_json("explain")["rules"]
        self.assertEqual(self.offers("explain"), {rule["name"] for rule in rules})


@support.needs_posix
@support.needs_tool("bash")
class Bash(Completions, support.TestCase):
    SHELL, SETUP = ["bash", "--norc", "-i"], BASH_SETUP


@support.needs_posix
@support.needs_tool("zsh")
class Zsh(Completions, support.TestCase):
    SHELL, SETUP = ["zsh", "-f", "-i"], ZSH_SETUP
