"""Native mission files: encodings, YAML and JSON syntax, limits, and printing them again."""

import gzip
import json
import random

import support

MISSION = """lodlint: 1
name: Café – €5
entities:
  - {id: guard, position: [1.5, 2, 3]}
"""
PARSED = {"lodlint": 1, "name": "Café – €5", "entities": [{"id": "guard", "position": [1.5, 2, 3]}]}

# The text after "lodlint: 1", the words of the message, the line and the column.
YAML_MISTAKES = [
    ("think:\n\tmax_frames: 2", "tab indentation", 3, 1),
    ("think:\n  max_frames: 2\n\tmin_distance: 2", "tab indentation", 4, 1),
    ("think: {max_frames:2}", "{x:1}", 2, 9),
    ("x-a: {position:[1, 2]}", "{x:1}", 2, 7),
    ("frame_rate:60\nseed: 1", "{x:1}", 2, 1),
    ("seed:\u00a01\nname: x", "no-break space", 2, 6),
    ('name: "C:\\maps"', "backslash", 2, 7),
    ('name: "C:\\Users"', "backslash", 2, 7),
    ('name: "open\nseed: 1', "never closed", 2, 7),
    ('name: "a\\0b"', "NUL", 2, 7),
    ("name: a\x01", "control character", 2, 8),
    ("seed: 1\n'seed': 2", "duplicate key 'seed'", 3, 1),
    ("x-a: {é€😀: 1, b: *q}", "no anchor", 2, 18),
    ("x-a: &a [*a]", "inside itself", 2, 10),
    ("x-a: {<<: 5}", "<< needs a mapping", 2, 7),
    ("x-a: {<<: {}, <<: {}}", "duplicate key '<<'", 2, 15),
    ("name: !include other.yaml", "!include", 2, 7),
    ("seed: !!int five", "!!int", 2, 7),
    ("name: {{ title }}", "a key must be a name", 2, 8),
    ("---\nseed: 1", "second YAML document", 2, 1),
    ("<<<<<<< HEAD\nseed: 1\n=======\nseed: 2\n>>>>>>> other", "git conflict markers", 2, 1),
]

# The text after '{"lodlint": 1', the words of the message, and the text at the place.
JSON_MISTAKES = [
    (",}", "trailing comma", ",}"),
    (', "machines": ["a", ]}', "trailing comma", ", ]"),
    (', // why\n"seed": 1}', "comment", "// why"),
    (" /* why */}", "comment", "/* why"),
    (' "seed": 1}', "comma or a colon is missing", '"seed"'),
    (", seed: 1}", "seed is not valid", "seed"),
    (", 'seed': 1}", "single quotes", "'seed'"),
    (', "seed": NaN}', "NaN is not valid", "NaN"),
    (', "x-a": [1, 02]}', "02 is not valid", "02"),
    (', "name": "C:\\maps"}', "backslash", '"C:'),
    (', "name": "open}', "no closing quote", '"open'),
    (', "name": "é😀", "name": "b"}', "duplicate key 'name'", '"name": "b"'),
    ("} {}", "second JSON value", "{}"),
]


class FileCase(support.TestCase):
    def parsed(self, content, name="mission.yaml"):
        self.write(name, content)
        return self.lodlint_json("convert", name, expect=0)

    def refusal(self, content, name="mission.yaml"):
        self.write(name, content)
        (finding,) = self.lodlint_json("check", name, expect=1)["findings"]
        return finding


class Encodings(FileCase):
    def test_every_way_of_saving_gives_the_same_mission(self):
        for name, text in ("m.yaml", MISSION), ("m.JSON", json.dumps(PARSED, ensure_ascii=False)):
            forms = {
                encoding: text.encode(encoding)
                for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")}
            forms["marked big-endian"] = ("\ufeff" + text).encode("utf-16-be")
            forms["no final newline"] = text.rstrip().encode()
            forms["padded"] = text.encode() + b"\x1a\0\0"
            forms["gzip"] = gzip.compress(text.encode("utf-16"))
            forms["joined"] = gzip.compress(text[:9].encode()) + gzip.compress(text[9:].encode())
            for end in "\r\n", "\r", "\r\r\n":
                forms[end] = text.replace("\n", end).encode()
            for form, content in forms.items():
                with self.subTest(name=name, form=form):
                    self.assertEqual(self.parsed(content, name), PARSED)
                    self.assertEqual(self.lodlint_json("convert", "-", stdin=content), PARSED)

    def test_bytes_that_are_not_utf_8_are_windows_1252(self):
        high = bytes(range(0x80, 0x100))
        spaced = b" ".join(bytes([byte]) for byte in high)
        mission = self.parsed(b'{"lodlint": 1, "name": "' + "Ж😀é".encode() + spaced + b'"}')
        self.assertEqual(mission["name"], "Ж😀é" + " ".join(high.decode("cp1252", "replace")))

    def test_long_utf_16_keeps_its_surrogate_pairs(self):
        name = "a😀é" * 20000
        for encoding in "utf-16-le", "utf-16-be":
            text = "\ufeff" + json.dumps({"lodlint": 1, "name": name}, ensure_ascii=False)
            self.assertEqual(self.parsed(text.encode(encoding))["name"], name)
        half = "lodlint: 1\nname: a\ud83db\n".encode("utf-16", "surrogatepass")
        self.assertIn("breaks off", self.refusal(half)["message"])

    def test_places_count_characters_in_any_encoding(self):
        text = "lodlint: 1\r\nview: {x-é€: 1, zoom: -1}\r\n"
        for encoding in "utf-8-sig", "utf-16", "cp1252":
            finding = self.refusal(text.encode(encoding))
            self.assertEqual((finding["line"], finding["column"]), (2, 23), encoding)

    def test_what_is_not_text_is_named(self):
        packed = gzip.compress(MISSION.encode())
        for content, words in [
                (packed[:-12], f"truncated at offset {len(packed) - 12}"),
                (packed[:-8] + bytes(8), "corrupt at offset"),
                (MISSION.encode("utf-32"), "UTF-32"),
                (MISSION.encode("utf-16")[:-1], "breaks off"),
                (b"lodlint: 1\n\0\0name: x\n", "NUL byte at offset 11"),
                (b"\xfd7zXZ\0\0\x04", "xz"),
                (b"```yaml\nlodlint: 1\n```\n", "Markdown code fence")]:
            with self.subTest(words):
                finding = self.refusal(content)
                self.assertEqual(finding["rule"], "syntax")
                self.assertIn(words, finding["message"])


class Yaml(FileCase):
    def test_scalars_follow_the_core_schema(self):
        mission = self.parsed(
            "%YAML 1.2\n---\nlodlint: 1\n\t\n\t# tabs\n"
            "x-a: [no, 22:00, 0x1F, 0o17, 010, 1e3, +.5, 1_000, TRUE, ~, '1', !!str 2, !!int '3']\n"
            "...\n---\n")
        self.assertEqual(mission["x-a"],
                         ["no", "22:00", 31, 15, 10, 1000, 0.5, "1_000", True, None, "1", "2", 3])

    def test_own_keys_win_over_merged_ones_and_earlier_merges_over_later(self):
        mission = self.parsed("lodlint: 1\nx-a: &a {p: 1, q: 1}\nx-b: &b {q: 2, r: 2, s: 2}\n"
                              "x-c: {s: 3, <<: [*a, *b], '<<': 4}\nx-d: *a\n")
        self.assertEqual(mission["x-c"], {"p": 1, "q": 1, "r": 2, "s": 3, "<<": 4})
        self.assertEqual(mission["x-d"], {"p": 1, "q": 1})

    def test_an_overlay_changes_one_use_of_an_anchor(self):
        self.write("m.yaml", "lodlint: 1\nx-a: &a {p: {v: 1}}\nx-b: {<<: *a}\n")
        self.write("over.yaml", "x-b: {p: {v: 2}}\n")
        mission = self.lodlint_json("convert", "m.yaml", "--with", "over.yaml")
        self.assertEqual((mission["x-a"], mission["x-b"]), ({"p": {"v": 1}}, {"p": {"v": 2}}))

    def test_mistakes_are_named_and_placed(self):
        for text, words, line, column in YAML_MISTAKES:
            with self.subTest(text):
                finding = self.refusal(f"lodlint: 1\n{text}\n")
                self.assertIn(words, finding["message"])
                self.assertEqual((finding["rule"], finding["line"], finding["column"]),
                                 ("syntax", line, column))


class Json(FileCase):
    def test_mistakes_are_named_and_placed_in_small_and_large_files(self):
        for padding in "", '"x-pad": [' + '{"é": 1}, ' * 500 + "1], ":
            for text, words, there in JSON_MISTAKES:
                with self.subTest(text, large=bool(padding)):
                    start = "{" + padding + '"lodlint": 1'
                    finding = self.refusal(start + text, "m.json")
                    self.assertIn(words, finding["message"])
                    self.assertEqual((finding["rule"], finding["line"], finding["column"]),
                                     ("syntax", 1, len(start) + text.index(there) + 1))

    def test_escapes_are_decoded_whatever_the_file_is_called(self):
        for name in "m.json", "m.yaml", "m":
            mission = self.parsed('{\t"lodlint": 1, "n\\u0061me": "\\ud83d\\ude00\\/\\""}', name)
            self.assertEqual(mission["name"], '😀/"')

    def test_damaged_json_is_accepted_exactly_when_python_accepts_it(self):
        generator = random.Random(1)
        rows = [[[i, -i / 4, 0], "é", [], {"k": None, "escaped": "\n"} if i % 9 == 0 else 1]
                for i in range(60)]
        text = json.dumps({"lodlint": 1, "x-a": rows[1:9] * 9, "x-b": rows}, ensure_ascii=False)
        valid = {}
        for i in range(300):
            at = generator.randrange(25, len(text))
            damaged = (text[:at] + generator.choice(["", *',:[]{}"0-.e\\ '])
                       + text[at + generator.randrange(2):])
            self.write(f"{i}.json", damaged)
            try:
                valid[f"{i}.json"] = bool(json.loads(damaged))
            except ValueError:
                valid[f"{i}.json"] = False
        findings = self.lodlint_json("check", *valid)["findings"]
        refused = {finding["file"] for finding in findings if finding["rule"] == "syntax"}
        self.assertEqual(refused, {name for name in valid if not valid[name]})
        self.assertTrue(0 < len(refused) < len(valid))


class Limits(FileCase):
    def assert_limit(self, content, words, name="mission.yaml"):
        finding = self.refusal(content, name)
        self.assertEqual(finding["rule"], "limit")
        self.assertIn(words, finding["message"])

    def test_nesting_stops_after_64(self):
        for name, form in ("m.yaml", "lodlint: 1\nx-a: %s\n"), ("m.json", '{"lodlint":1,"x-a":%s}'):
            self.assertIn("x-a", self.parsed(form % ("[" * 63 + "]" * 63), name))
            self.assert_limit(form % ("[" * 64 + "]" * 64), "nesting", name)
            self.assert_limit(form % ("[" * 100000), "nesting", name)

    def test_aliases_cannot_nest_or_multiply_without_bound(self):
        for width, depth, words in (1, 70, "nesting"), (9, 12, "aliases expand"):
            lines = [f"x-{i}: &a{i} [{', '.join([f'*a{i - 1}'] * width)}]\n"
                     for i in range(1, depth)]
            self.assert_limit("lodlint: 1\nx-0: &a0 [1]\n" + "".join(lines), words)

    def test_entities_stop_after_a_million(self):
        self.assert_limit("lodlint: 1\nentities:\n" + "- {}\n" * 1000001, "1,000,000 entities")
        items = "1," * 1000000 + "1"
        self.assert_limit(f"lodlint: 1\nentities: [{items}]\n", "1,000,000 entities")
        self.assert_limit(f'{{"lodlint": 1, "entities": [{items}]}}', "1,000,000", "m.json")

    def test_only_entities_are_counted_before_parsing(self):
        """The stray bracket stops the parser at once, so a `syntax` finding means a pass."""
        many = "," * 1000001
        lists = [f'["{many}"]', f"['it''s{many}']", f"[a # {many}\n]", f"[[{many}]]",
                 f"[&a '{many}']", "[" + "1," * 1000000 + "]", "\n" + "- 1\n" * 1000000,
                 "\n- a:\n" + "  - 1\n" * 1000001, "\n- 1\nx-a:\n" + "- 1\n" * 1000001]
        for items in lists:
            self.assertEqual(self.refusal(f"lodlint: ]\nentities: {items}\n")["rule"], "syntax")
        for items in "&all [" + "'a,', " * 1000001 + "]", "# all\n" + "  - 1\n\n" * 1000001:
            self.assert_limit(f"lodlint: ]\nentities: {items}\n", "1,000,000 entities")

    def test_values_stop_after_24_million_and_are_counted_before_parsing(self):
        """The stray bracket stops the parser at once, so a `syntax` finding means a pass."""
        most = 24_000_000
        flow = "lodlint: ]\nx-a: [" + "0," * (most - 2)
        self.assertEqual(self.refusal(flow + "]\n" + "#" * 99)["rule"], "syntax")
        for text in flow + "0]", "lodlint: ]\nx-a:\n" + "- a:\n" * (most // 2):
            self.assert_limit(text, "24,000,000 values")
        for text in f"'[{'0,' * most}'", f"a[{'0,' * most}", "|\n" + " - a:\n" * (most // 2):
            self.assertEqual(self.refusal(f"lodlint: ]\nx-a: {text}\n")["rule"], "syntax")

    def test_a_configuration_and_a_baseline_have_the_limit_on_values(self):
        self.write("m.yaml", "lodlint: 1\n")
        self.write("many.json", '{"lodlint": 1, "findings": [' + "0," * 24_000_000 + "0]}")
        for option in "--config", "--baseline":
            result = self.lodlint("check", "m.yaml", option, "many.json")
            self.assertNotEqual(result.returncode, 0)
            self.assertIn("24,000,000 values", result.stdout + result.stderr)

    def test_a_tree_of_areas_stops_at_a_depth_of_4096(self):
        def tree(depth):
            rows = "".join(f"  - [1, 0, 0, 0, {(i + 1) % depth}, -1]\n" for i in range(depth))
            return f"lodlint: 1\nareas:\n  visible: [[0]]\n  nodes:\n{rows}"

        self.assertEqual(len(self.parsed(tree(4096))["areas"]["nodes"]), 4096)
        self.assert_limit(tree(4097), "more than 4,096 nodes deep")

    def test_machines_and_enemies_stop_at_their_limits(self):
        for key, item, most in ("machines", "m%d", 1024), ("enemies", "[a, s%d]", 4096):
            text = f"lodlint: 1\n{key}:\n" + "".join(f"- {item % i}\n" for i in range(most))
            self.assertEqual(len(self.parsed(text)[key]), most)
            self.assert_limit(f"{text}- {item % most}\n", f"the limit is {most:,}")

    def test_size_counts_after_unpacking(self):
        self.assert_limit(gzip.compress(b" " * 2**20) * 257, "256 MiB once unpacked")

    def test_a_cut_gzip_file_is_not_taken_for_a_large_one(self):
        """A whole file ends with its size, so this one seems to claim 4 GiB."""
        cut = gzip.compress(b"\xff" * 200, compresslevel=0)[:100]
        finding = self.refusal(gzip.compress(b" " * 2**20) * 140 + cut)
        self.assertIn("truncated", finding["message"])

    def test_includes_stop_at_a_depth_of_16(self):
        for i in range(17):
            self.write(f"{i}.yaml", f"include: [{i + 1}.yaml]\n")
        self.write("17.yaml", "seed: 7\n")
        self.assertEqual(self.parsed("lodlint: 1\ninclude: [2.yaml]\n")["seed"], 7)
        self.assert_limit("lodlint: 1\ninclude: [1.yaml]\n", "more than 16 deep")

    def test_includes_cannot_multiply_without_bound(self):
        for i in range(12):
            self.write(f"{i}.yaml", f"include: [{f'{i + 1}.yaml, ' * 9}]\n")
        self.write("12.yaml", "")
        self.assert_limit("lodlint: 1\ninclude: [0.yaml]\n", "too many times")


class Printing(FileCase):
    def test_values_survive_both_formats(self):
        texts = ["", " a", "a ", "no", "null", "1", "1e3", "0x1F", "a: b", "a #b", "a, b", "- a",
                 "<<", "*a", "22:00", 'q"\\', "a\nb\t", "\x7f\x85\u2028\ufeff", "é😀", "long " * 60]
        original = {
            "lodlint": 1, "x-texts": texts, "x-keys": {text: 1 for text in texts},
            "x-numbers": [0.1, 1 / 3, -0.0, 1e-300, 1e21, 2**53, True, None, [], {}],
            "x-nested": [[texts, {"a": [texts]}], {"b": {"c": texts}}]}
        self.write("m.json", json.dumps(original))
        self.assertEqual(self.lodlint_json("convert", "m.json"), original)
        self.assertEqual(self.parsed(self.lodlint("convert", "m.json", expect=0).stdout), original)

    def test_a_key_too_long_for_plain_yaml_survives(self):
        for key in "x-" + "k" * 1100, "x-" + "\x01" * 200:
            original = {"lodlint": 1, key: {key: 1, "b": [{key: [key], "c": 2}]}}
            self.write("m.json", json.dumps(original))
            printed = self.lodlint("convert", "m.json", expect=0).stdout
            self.assertEqual(self.parsed(printed), original)

    def test_ids_that_look_like_numbers_keep_their_spelling(self):
        ids = ["007", "7", "1.10", "1.1", "0x7", "+7"]
        self.write("m.yaml", "lodlint: 1\nentities:\n" + "".join(
            f"  - {{id: {name}, position: [010, 0]}}\n" for name in ids))
        self.lodlint("convert", "m.yaml", "-o", "m.json", expect=0)
        self.lodlint("convert", "m.json", "-o", "again.yaml", expect=0)
        report = self.lodlint_json("simulate", "again.yaml", "--at", "0,0", "--report", "states")
        rows = report["rows"]
        self.assertEqual([(row["entity"], row["x"]) for row in rows], [(name, 10) for name in ids])
