// The search box, and its list of matches to step through.
import { byId, make, showNodes, typedById } from "./dom.js";
import { STATE } from "./history.js";
import { amount, counted } from "./words.js";
/** @import { MapView } from "./view.js" */
/** @import { Items, World } from "./world.js" */

const MOST_LISTED_MATCHES = 6;
const NO_MATCH = 5;

/**
 * The lower, the better: the very id, a whole label in any case, the start of an id or a name, and any part.
 * @param {Items} items @param {number} row @param {string} text @param {string} part @returns {number}
 */
function matchRank(items, row, text, part) {
  const [id, name, ...others] = [items.ids, items.names, items.classes, items.layers].map((labels) =>
    labels[row]?.toLowerCase(),
  );
  if (items.ids[row] === text) return 0;
  if (id === part || name === part) return 1;
  if (id?.startsWith(part) || name?.startsWith(part)) return 2;
  if (id?.includes(part) || name?.includes(part)) return 3;
  return others.some((label) => label?.includes(part)) ? 4 : NO_MATCH;
}

/** @param {World} world @param {string} text @returns {Subject[]} the best first, and an entity before a group */
function findMatches(world, text) {
  const part = text.trim().toLowerCase();
  /** @type {Subject[][]} */
  const byRank = Array.from({ length: NO_MATCH }, () => []);
  if (part === "") return [];
  world.entities.ids.forEach((_, row) => byRank[matchRank(world.entities, row, text, part)]?.push({ row }));
  world.groups.ids.forEach((_, group) => byRank[matchRank(world.groups, group, text, part)]?.push({ group }));
  return byRank.flat();
}

/** @param {World} world @param {Subject} subject @returns {string} */
function matchNote(world, subject) {
  return "row" in subject && world.state(subject.row) === STATE.absent ? "absent" : "";
}

class Search {
  /** @param {MapView} view */
  constructor(view) {
    this.view = view;
    this.box = typedById("find", HTMLInputElement);
    /** @type {Subject[]} */
    this.matches = [];
    this.at = 0;
    /** Whether the map has gone to the match, so that Enter takes the next. */
    this.visited = false;
  }

  look() {
    this.matches = findMatches(this.view.world, this.box.value);
    this.at = 0;
    this.visited = false;
    this.view.choose(this.matches[0] ?? null);
    this.showList();
  }

  /** @param {number} at */
  go(at) {
    if (this.matches.length === 0) return;
    this.at = (at + this.matches.length) % this.matches.length;
    this.visited = true;
    this.view.visit(this.matches[this.at]);
    this.showList();
  }

  /** @param {number} at @returns {HTMLElement} */
  option(at) {
    const { world } = this.view;
    const subject = this.matches[at];
    const option = make("li", "", make("span", "", world.label(subject)), make("i", "", matchNote(world, subject)));
    option.id = `match-${at}`;
    option.setAttribute("role", "option");
    option.setAttribute("aria-selected", String(at === this.at));
    option.onclick = () => this.go(at);
    return option;
  }

  showList() {
    const { matches, at, box } = this;
    const first = at - (at % MOST_LISTED_MATCHES);
    const options = matches.slice(first, first + MOST_LISTED_MATCHES).map((_, step) => this.option(first + step));
    const isOpen = box.value.trim() !== "" && matches.length !== 1;
    showNodes(byId("matches"), options);
    byId("found").hidden = !isOpen;
    byId("match-count").textContent =
      matches.length === 0
        ? "Nothing here has that name."
        : `${amount(at + 1)} of ${counted(matches.length, "match", "matches")}: Enter, ↓ and ↑ step through them.`;
    box.setAttribute("aria-expanded", String(isOpen));
    box.setAttribute("aria-activedescendant", matches.length > 0 ? `match-${at}` : "");
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    /** @type {Record<string, number | undefined>} */
    const steps = { ArrowDown: 1, ArrowUp: -1, Enter: event.shiftKey ? -1 : Number(this.visited) };
    const step = steps[event.key];
    if (step === undefined) return;
    event.preventDefault();
    this.go(this.at + step);
  }

  close() {
    this.box.value = "";
    this.box.blur();
    this.matches = [];
    this.showList();
  }
}

/** @param {MapView} view */
export function bindSearch(view) {
  const search = new Search(view);
  search.box.oninput = () => search.look();
  search.box.onkeydown = (event) => search.press(event);
  view.closers.push(() => search.close());
}
