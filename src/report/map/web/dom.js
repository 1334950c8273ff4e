// Finds and makes elements. Text goes in as text nodes only, so a name can never become markup.

/** @param {string} id @returns {HTMLElement} */
export function byId(id) {
  return typedById(id, HTMLElement);
}

/** @template {HTMLElement} T @param {string} id @param {new () => T} type @returns {T} */
export function typedById(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page lacks #${id}`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {string} className @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * Presses one of the buttons and releases the rest.
 * @param {Element[]} buttons @param {number} index
 */
export function pressOnly(buttons, index) {
  buttons.forEach((button, at) => button.setAttribute("aria-pressed", String(at === index)));
}

/** @param {HTMLElement} element @param {Card | null} card */
export function showCard(element, card) {
  element.hidden = card === null;
  if (card === null) return;
  const cells = card.lines.flatMap(([label, value]) => (value ? [make("dt", "", label), make("dd", "", value)] : []));
  element.replaceChildren(make("strong", "", card.title), make("dl", "", ...cells));
}
