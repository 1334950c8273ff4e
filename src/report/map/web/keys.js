// Which key presses are the page's shortcuts. A control keeps its own keys only if it was reached by keyboard:
// one that was merely clicked must not swallow the next Space or arrow.
import { byId } from "./dom.js";

const SELECT_KEYS = [" ", "ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Home", "End", "PageUp", "PageDown"];

/** @type {Element | null} */
let clickedControl = null;

export function watchClickedControls() {
  addEventListener("pointerdown", ({ target }) => {
    clickedControl = target instanceof Element ? target.closest("button, select") : null;
  });
  addEventListener("keydown", ({ key }) => {
    if (key === "Tab") clickedControl = null;
  });
}

/** @param {KeyboardEvent} event @returns {boolean} */
function belongsToControl({ target, key }) {
  if (target === byId("find")) return true;
  if (target === clickedControl) return target instanceof HTMLSelectElement && /^Arrow(Up|Down)$/.test(key);
  return target instanceof HTMLSelectElement
    ? SELECT_KEYS.includes(key)
    : target instanceof HTMLButtonElement && key === " ";
}

/**
 * Letters are named in lower case, and work in either.
 * @param {EventTarget} target @param {Record<string, ((event: KeyboardEvent) => void) | undefined>} actions
 */
export function bindKeys(target, actions) {
  target.addEventListener("keydown", (event) => {
    if (!(event instanceof KeyboardEvent) || event.defaultPrevented || belongsToControl(event)) return;
    const action = actions[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    if (action === undefined || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    // Or the release of Space would press it.
    if (event.target === clickedControl && clickedControl instanceof HTMLElement) clickedControl.blur();
    action(event);
  });
}
