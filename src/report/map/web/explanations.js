// The decisions that the simulator made, in the words of `lodlint why`: see explanations.c.
import { unpack } from "./packed.js";

/** As the enums of sim/decision.h are. */
export const TOPICS = "presence activation band thinking block mode command level load owner".split(" ");
export const TOPIC = Object.fromEntries(TOPICS.map((name, number) => [name, number]));
export const RULER = { none: 0, nearest: 1, waker: 2, viewer: 3, camera: 4, zoomedCamera: 5 };
/** The value of an explanation that has none. */
export const NO_VALUE = -1;

/** @param {ExplanationsData} data @returns {Citation[]} */
function unpackCitations(data) {
  const [keys, settings, files, lines, editors] = [data.key, data.setting, data.file, data.line, data.editor].map(
    (list) => unpack(list),
  );
  return keys.map((key, at) => ({
    key: data.words[key],
    value: data.words[settings[at]],
    place: files[at] < 0 ? "default" : data.words[files[at]] + (lines[at] > 0 ? `:${lines[at]}` : ""),
    editor: data.words[editors[at]],
  }));
}

/** @param {ExplanationsData} data @returns {Explanation[]} */
export function unpackExplanations(data) {
  const [topics, values, rulers, counts] = [data.topic, data.value, data.ruler, data.cited].map((list) => unpack(list));
  const [phrases, reasons, sentences, occasions] = [data.phrase, data.reason, data.sentence, data.occasion].map(
    (list) => unpack(list).map((word) => data.words[word]),
  );
  const [limits, ceilings] = [data.limit, data.ceiling].map((list) =>
    unpack(list, data.quantum).map((distance) => (distance < 0 ? Infinity : distance)),
  );
  const citations = unpackCitations(data);
  let cited = 0;
  return topics.map((topic, at) => ({
    topic,
    value: values[at],
    phrase: phrases[at],
    reason: reasons[at],
    sentence: sentences[at],
    ruler: rulers[at],
    limit: limits[at],
    ceiling: ceilings[at],
    occasion: occasions[at],
    citations: citations.slice(cited, (cited += counts[at])),
  }));
}

/** @param {Explanation} a @param {Explanation} b @returns {boolean} */
export function explanationsDiffer(a, b) {
  return a.value !== b.value || (a.value !== NO_VALUE && a.phrase !== b.phrase);
}
