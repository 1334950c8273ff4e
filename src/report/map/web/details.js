// What the tip and the card say about an entity or a group on the current frame.
import { factList, make, makeButton } from "./dom.js";
import { CHANNEL, STATE, SURVEY_CHANNEL } from "./history.js";
import { reasonSections } from "./reasons.js";
import { KIND_NAMES } from "./symbols.js";
import { NO_VALUE, TOPIC, TOPICS } from "./explanations.js";
import { MEASURES, amount, counted, placeText } from "./words.js";
/** @import { MapView } from "./view.js" */
/** @import { World } from "./world.js" */

const STATE_NAMES = ["absent", "frozen", "awake", "played"];
/** For each WAKING. */
export const WAKING_TEXTS = ["never frozen", "held awake by enemy AI", "woken here", "brought in by a trigger here"];
const MOST_LISTED_MEMBERS = 100;

/** @param {World} world @param {number} row @returns {Line[]} */
function factsOfFrame(world, row) {
  const { entities, groups } = world;
  const group = world.now(row, CHANNEL.group);
  const state = world.state(row);
  const isAwake = state === STATE.awake;
  return [
    ["Why", isAwake && world.data.survey ? WAKING_TEXTS[world.now(row, SURVEY_CHANNEL.waking)] : null],
    ["Editor name", entities.names[row]],
    ["Class", entities.classes[row]],
    ["Layer", entities.layers[row]],
    ["Kind", KIND_NAMES[world.now(row, CHANNEL.kind)]],
    ["Group", groups.label(group)],
    ["Side", entities.sides[row] ?? groups.sides[group]],
    ["Flagged in the file", (group >= 0 ? groups.dynamic[group] : entities.dynamic[row]) ? "yes" : "no"],
    ["Rides", entities.ids[world.now(row, CHANNEL.rides)]],
    ["Place", state === STATE.absent ? null : placeText(world.place(row))],
    ["Cost a frame", isAwake ? MEASURES.cost_us.text(world.costOf(row)) : null],
  ];
}

/**
 * The values alone.
 * @param {World} world @param {number} row @param {Line} last @returns {Card}
 */
export function describeEntity(world, row, last) {
  const values = (world.data.replay ? TOPICS : []).slice(TOPIC.band).map((name) => {
    const { value, phrase } = world.explanation(row, TOPIC[name]);
    return /** @type {Line} */ ([name[0].toUpperCase() + name.slice(1), value === NO_VALUE ? null : phrase]);
  });
  return {
    title: world.entities.ids[row],
    lines: [["State", STATE_NAMES[world.state(row)]], ...values, ...factsOfFrame(world, row), last],
  };
}

/** @param {MapView} view @param {string} title @param {string} state @returns {HTMLElement} */
function cardHead(view, title, state) {
  const close = makeButton("close", () => view.choose(null), "×");
  close.setAttribute("aria-label", "Close the card");
  return make("div", "head", make("strong", "", title), make("span", "state", state), close);
}

/** @param {MapView} view @param {number} row @returns {HTMLElement[]} */
function entityCard(view, row) {
  const { world } = view;
  const group = world.now(row, CHANNEL.group);
  const toGroup = makeButton("link", () => view.visit({ group }), "Show its group");
  return [
    cardHead(view, world.entities.ids[row], STATE_NAMES[world.state(row)]),
    make("div", "", ...reasonSections(world, row, view.reach)),
    make("section", "topic", factList(factsOfFrame(world, row)), ...(group >= 0 ? [toGroup] : [])),
  ];
}

/**
 * A group wakes and is banded as one, so one member speaks for it: one that is awake, if any is.
 * @param {MapView} view @param {number} group @returns {HTMLElement[]}
 */
function groupCard(view, group) {
  const { world } = view;
  const { groups } = world;
  const members = world.membersOf(group);
  const [awake, frozen] = [STATE.awake, STATE.frozen].map((state) =>
    members.filter((row) => world.state(row) === state),
  );
  const speaker = awake[0] ?? frozen[0] ?? members[0];
  const topics = [TOPIC.activation, TOPIC.band, TOPIC.owner];
  if (awake.length + frozen.length === 0) topics.unshift(TOPIC.presence);
  const cost = awake.reduce((sum, row) => sum + world.costOf(row), 0);
  const links = members
    .slice(0, MOST_LISTED_MEMBERS)
    .map((row) => makeButton("link", () => view.visit({ row }), world.label({ row })));
  const facts = factList([
    ["Editor name", groups.names[group]],
    ["Layer", groups.layers[group]],
    ["Side", groups.sides[group]],
    ["Flagged in the file", groups.dynamic[group] ? "yes" : "no"],
    ["Cost a frame", MEASURES.cost_us.text(cost)],
    ["Members", counted(members.length, "entity", "entities")],
  ]);
  return [
    cardHead(view, `group ${groups.ids[group]}`, `${amount(awake.length)} awake`),
    make("div", "", ...(speaker === undefined ? [] : reasonSections(world, speaker, view.reach, topics))),
    make("section", "topic", facts, make("p", "names", ...links)),
  ];
}

/** @param {MapView} view @param {Subject} subject @returns {HTMLElement[]} */
export function cardOf(view, subject) {
  return "row" in subject ? entityCard(view, subject.row) : groupCard(view, subject.group);
}
