// The part of a card that says what `lodlint why` says: each decision, its reason, its numbers and its changes.
import { make, makeButton } from "./dom.js";
import { CHANNEL } from "./history.js";
import { measureFor } from "./rulers.js";
import { RULER, TOPIC, TOPICS, verdictsDiffer } from "./verdicts.js";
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
 * @param {World} world @param {Verdict} verdict @param {Measurement} measurement @returns {string}
 */
function measurementText(world, verdict, measurement) {
  const { member, distance, scale, ignored } = measurement;
  const from = measuredFromText(world, measurement);
  const where = verdict.reason.startsWith("GROUP_") ? `from ${world.entities.ids[member]}` : "away";
  const limit = Math.min(verdict.limit * scale, verdict.ceiling);
  return [
    `${MEASURED_FROM[verdict.ruler]}: `,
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
  const { occasion } = world.verdicts[change.after];
  const other = world.verdicts[isNext ? change.after : change.before].phrase;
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
  const verdict = world.verdict(row, topic);
  const changes = world.history.changesAround(row, CHANNEL.verdicts + topic, world.frame, (before, after) =>
    verdictsDiffer(world.verdicts[before], world.verdicts[after]),
  );
  const lasts = changes.every((change) => change === undefined);
  if (verdict.reason === "NONE" || (verdict.reason === "HERE" && lasts)) return [];
  const section = make(
    "section",
    `topic ${TOPICS[topic]}`,
    make("h3", "", TOPICS[topic], make("b", "", verdict.phrase)),
  );
  section.classList.toggle("lasting", lasts);
  if (verdict.reason === "ASLEEP") return [section];
  const measurement = verdict.ruler === RULER.none ? undefined : measureFor(world, row, topic);
  const limited = measurement === undefined ? verdict : world.verdict(measurement.member, topic);
  section.append(
    make("p", "reason", verdict.sentence),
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
