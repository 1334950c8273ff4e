// What is awake on the current frame, by group and the costliest first, each with what keeps it so.
import { byId, make, makeButton, showNodes } from "./dom.js";
import { WAKING_TEXTS } from "./details.js";
import { CHANNEL, KIND, STATE, SURVEY_CHANNEL } from "./history.js";
import { measuredFromText } from "./reasons.js";
import { measureFor } from "./rulers.js";
import { RULER, TOPIC } from "./explanations.js";
import { MEASURES, amount, distanceText } from "./words.js";
/** @import { MapView } from "./view.js" */
/** @import { World } from "./world.js" */

const MOST_LISTED_AWAKE = 30;
/** By the names of sim/reasons.def. @type {Record<string, string | undefined>} */
const NEVER_FROZEN = { UNFLAGGED: "not flagged", GROUP_UNFLAGGED: "not flagged", WITH_PLAYER: "in a player's group" };

/** @param {World} world @returns {AwakeSubject[]} */
export function listAwake(world) {
  /** @type {Map<number, AwakeSubject>} */
  const found = new Map();
  for (let row = 0; row < world.count; row++) {
    if (world.state(row) !== STATE.awake) continue;
    const group = world.now(row, CHANNEL.group);
    const key = group >= 0 ? world.count + group : row;
    const item = found.get(key) ?? { subject: group >= 0 ? { group } : { row }, rows: [], ai: 0, cost: 0 };
    found.set(key, item);
    item.rows.push(row);
    item.ai += Number(world.now(row, CHANNEL.kind) <= KIND.vehicle);
    item.cost += world.costOf(row);
  }
  return [...found.values()].sort((a, b) => b.cost - a.cost);
}

/** @param {AwakeSubject[]} items @returns {number} */
export function costOfAll(items) {
  return items.reduce((sum, { cost }) => sum + cost, 0);
}

/** @param {World} world @param {number} row @param {number} topic @returns {string} */
function nearestText(world, row, topic) {
  const measurement = measureFor(world, row, topic);
  const from = measuredFromText(world, measurement);
  return from === undefined ? "" : `${from} at ${distanceText(world.data, Math.round(measurement.distance))}`;
}

/** @param {World} world @param {number} row @returns {string[]} */
function keptAwakeBy(world, row) {
  if (world.data.survey) return [WAKING_TEXTS[world.now(row, SURVEY_CHANNEL.waking)]];
  const [activation, band, thinking, mode] = [TOPIC.activation, TOPIC.band, TOPIC.thinking, TOPIC.mode].map((topic) =>
    world.explanation(row, topic),
  );
  if (activation.ruler === RULER.waker) return [`woken by ${nearestText(world, row, TOPIC.activation)}`];
  if (band.ruler === RULER.viewer) return [`band ${band.phrase}`, nearestText(world, row, TOPIC.band)];
  if (mode.ruler === RULER.nearest) return [mode.phrase, nearestText(world, row, TOPIC.mode)];
  const thinks = thinking.value > 1 || thinking.reason === "THINKS_IN_VIEW" ? `thinks ${thinking.phrase}` : "";
  return [NEVER_FROZEN[activation.reason] ?? "never frozen", thinks];
}

/** @param {MapView} view @param {AwakeSubject} item @returns {HTMLElement} */
function awakeEntry(view, { subject, rows, cost }) {
  const { world } = view;
  const facts = ["group" in subject ? `${amount(rows.length)} awake` : "", ...keptAwakeBy(world, rows[0])];
  const button = makeButton(
    "entry",
    () => view.visit(subject),
    make("span", "head", make("b", "", world.label(subject)), make("b", "", MEASURES.cost_us.text(cost))),
    make("span", "aside", facts.filter(Boolean).join(" · ")),
  );
  button.setAttribute("aria-pressed", String(view.hasChosen(subject)));
  return make("li", "", button);
}

/** @param {MapView} view @param {AwakeSubject[]} awake @param {string} remark */
export function showAwake(view, awake, remark) {
  const rest = awake.slice(MOST_LISTED_AWAKE);
  const restCost = MEASURES.cost_us.text(costOfAll(rest));
  const notes = [
    awake.length === 0 ? "Nothing is awake." : "",
    rest.length > 0 ? `${amount(rest.length)} more: ${restCost}.` : "",
  ];
  byId("awake-remark").textContent = remark;
  showNodes(byId("awake"), [
    ...awake.slice(0, MOST_LISTED_AWAKE).map((item) => awakeEntry(view, item)),
    ...notes.filter(Boolean).map((note) => make("li", "aside-note", note)),
  ]);
}
