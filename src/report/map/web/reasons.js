// The part of a card that says what `lodlint why` says: each decision, its reason, its numbers and its changes.
import { make, makeButton } from "./dom.js";
import { CHANNEL } from "./history.js";
import { measureFor } from "./rulers.js";
import { RULER, TOPIC, TOPICS, explanationsDiffer } from "./explanations.js";
import { amount, distanceText, momentText, playerText } from "./words.js";
/** @import { World } from "./world.js" */

/** For each ruler. */
const MEASURED_FROM = ["", "Nearest", "Nearest waker", "Nearest viewer", "Camera", "Camera"];

/** @param {World} world @param {Measurement} measurement @returns {string | undefined} */
export function measuredFromText(world, { player, enemy }) {
  if (enemy !== undefined) return `the enemy ${world.entities.ids[enemy]}`;
  return player && playerText(player.name);
}

/**
 * @param {World} world @param {Explanation} explanation @param {Measurement} measurement @returns {string}
 */
function measurementText(world, explanation, measurement) {
  const { member, distance, scale, ignored } = measurement;
  const from = measuredFromText(world, measurement);
  const where = explanation.reason.startsWith("GROUP_") ? `from ${world.entities.ids[member]}` : "away";
  const limit = Math.min(explanation.limit * scale, explanation.ceiling);
  return [
    `${MEASURED_FROM[explanation.ruler]}: `,
    from === undefined ? "nobody" : `${from}, ${distanceText(world.data, distance)} ${where}`,
    limit < Infinity ? `; the limit is ${distanceText(world.data, limit)}` : "",
    scale === 1 ? "." : ` at their scale of ${amount(scale)}.`,
    ignored ? ` Nearer, but wakes nothing here: ${playerText(ignored.name)}.` : "",
  ].join("");
}

/** @param {Citation} citation @returns {HTMLElement} */
function citationLine({ key, value, place, editor }) {
  const hint = editor === undefined ? "" : `; in the editor, ${editor}`;
  return make("p", "setting", make("code", "", `${key}: ${value}`), ` (${place})${hint}`);
}

/**
 * @param {World} world @param {ReplayData} replay @param {Change | undefined} change @param {boolean} isNext
 * @param {(frame: number) => void} reach @returns {HTMLElement}
 */
function changeLine(world, replay, change, isNext, reach) {
  const className = isNext ? "until" : "since";
  if (change === undefined) return make("p", className, isNext ? "Until the end." : "Since the start.");
  const { occasion } = world.explanations[change.after];
  const other = world.explanations[isNext ? change.after : change.before].phrase;
  return make(
    "p",
    className,
    `${isNext ? "Until" : "Since"} ${replay.stride > 1 ? "about " : ""}`,
    makeButton("link", () => reach(change.frame), momentText(replay, change.frame)),
    `${occasion === undefined ? "" : `, ${occasion}`}; ${isNext ? "then" : "before that,"} ${other}.`,
  );
}

/**
 * @param {World} world @param {ReplayData} replay @param {number} row @param {number} topic
 * @param {(frame: number) => void} reach @returns {HTMLElement[]}
 */
function topicSection(world, replay, row, topic, reach) {
  const explanation = world.explanation(row, topic);
  const changes = world.history.changesAround(row, CHANNEL.explanations + topic, world.frame, (before, after) =>
    explanationsDiffer(world.explanations[before], world.explanations[after]),
  );
  const lasts = changes.every((change) => change === undefined);
  if (explanation.reason === "NONE" || (explanation.reason === "HERE" && lasts)) return [];
  const section = make(
    "section",
    `topic ${TOPICS[topic]}`,
    make("h3", "", TOPICS[topic], make("b", "", explanation.phrase)),
  );
  section.classList.toggle("lasting", lasts);
  if (explanation.reason === "ASLEEP") return [section];
  const measurement = explanation.ruler === RULER.none ? undefined : measureFor(world, row, topic);
  const limited = measurement === undefined ? explanation : world.explanation(measurement.member, topic);
  section.append(
    make("p", "reason", explanation.sentence),
    ...(measurement ? [make("p", "distance", measurementText(world, limited, measurement))] : []),
    ...limited.citations.map(citationLine),
    ...(lasts
      ? [make("p", "since", "For the whole replay.")]
      : changes.map((change, at) => changeLine(world, replay, change, at === 1, reach))),
  );
  return [section];
}

/**
 * What changes during the replay comes first.
 * @param {World} world @param {number} row @param {(frame: number) => void} reach
 * @param {number[]} [topics] @returns {HTMLElement[]}
 */
export function reasonSections(world, row, reach, topics = Object.values(TOPIC)) {
  const { replay } = world.data;
  const sections = replay ? topics.flatMap((topic) => topicSection(world, replay, row, topic, reach)) : [];
  return sections.sort((a, b) => Number(a.matches(".lasting")) - Number(b.matches(".lasting")));
}
