// The text around the map: totals, assumptions, and the buttons that pick a measure.
import { byId, make, pressOnly } from "./dom.js";
import { MEASURES, amount } from "./words.js";

/**
 * The AI come first. Each total is a label, its measure and its figure.
 * @param {PageData} data @param {string} subtitle @param {[string, Measure, number][]} totals
 * @param {number} unoptimized microseconds
 */
export function showHeader(data, subtitle, totals, unoptimized) {
  /** @type {(label: string, text: string, over: boolean) => void} */
  const add = (label, text, over) =>
    byId("totals").append(make("div", "", make("dt", "", label), make("dd", over ? "over" : "", text)));
  document.title = `${data.title} · lodlint`;
  byId("title").textContent = data.title;
  byId("subtitle").textContent = `${subtitle} ${data.cost_basis}.`;
  for (const [label, measure, value] of totals)
    add(label, MEASURES[measure].text(value), value > (data.budget[measure] ?? Infinity));
  if (data.budget.cost_us !== null) add("Budget", MEASURES.cost_us.text(data.budget.cost_us), false);
  add("Unoptimised", MEASURES.cost_us.text(unoptimized), false);
}

/**
 * @param {Headcount} headcount @param {string} label of those that are awake @param {number} awake
 * @returns {[string, Measure, number][]}
 */
export function aiTotals(headcount, label, awake) {
  return [
    ["AI at the start", "ai", headcount.ai],
    [label, "ai_active", awake],
    ["AI at most", "ai", headcount.ai_most],
  ];
}

/** @param {PageData} data @param {string[]} remarks on how exact this map is */
export function showAssumptions(data, remarks) {
  const { entities, ground } = data;
  const limits = [
    entities.id.length < entities.total
      ? `The map draws ${amount(entities.id.length)} of ${amount(entities.total)} entities; the figures count all.`
      : "",
    data.triggers.length < data.trigger_total
      ? `The map has the first ${amount(data.triggers.length)} of ${amount(data.trigger_total)} triggers.`
      : "",
    ground.left_out > 0 ? `${amount(ground.left_out)} routes, links and locations are not drawn.` : "",
  ];
  const height = data.height_counts
    ? ["Distances count height, which the map does not show: something inside a ring may be out of reach."]
    : [];
  byId("precision").textContent = [...remarks, ...limits].join(" ").trim();
  byId("assumptions").append(...[...data.assumptions, ...height].map((text) => make("li", "", text)));
}

/**
 * A list of buttons of which one is pressed.
 * @param {string} id @param {Node[][]} entries @param {(index: number) => void} choose @returns {HTMLElement[]}
 */
export function showEntries(id, entries, choose) {
  const buttons = entries.map((children) => make("button", "entry", ...children));
  buttons.forEach((button, index) => {
    button.onclick = () => {
      pressOnly(buttons, index);
      choose(index);
    };
    byId(id).append(make("li", "", button));
  });
  pressOnly(buttons, -1);
  return buttons;
}

/**
 * @template {Measure} M
 * @param {PageData} data @param {M[]} measures @param {(measure: M) => void} choose
 * @returns {(valueOf: (measure: M) => number) => void} shows each one's figure on its button
 */
export function showMeasures(data, measures, choose) {
  const figures = measures.map(() => make("b", ""));
  const buttons = measures.map((measure, index) => make("button", "", MEASURES[measure].label, figures[index]));
  buttons.forEach((button, index) => {
    figures[index].id = `figure-${measures[index]}`;
    button.onclick = () => {
      pressOnly(buttons, index);
      choose(measures[index]);
    };
  });
  byId("measures").append(...buttons);
  pressOnly(
    buttons,
    measures.findIndex((measure) => measure === "cost_us"),
  );
  return (valueOf) =>
    measures.forEach((measure, index) => {
      const figure = figures[index];
      figure.textContent = MEASURES[measure].text(valueOf(measure));
      figure.className = valueOf(measure) > (data.budget[measure] ?? Infinity) ? "over" : "";
      // A button never shrinks, so the row holds still during play.
      figure.style.minWidth = `${Math.max(parseFloat(figure.style.minWidth) || 0, figure.textContent.length)}ch`;
    });
}
