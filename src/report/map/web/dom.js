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

/** @param {string} className @param {() => void} press @param {(Node | string)[]} children @returns {HTMLElement} */
export function makeButton(className, press, ...children) {
  const button = make("button", className, ...children);
  button.onclick = press;
  return button;
}

/**
 * Gives an element these children by changing those that it has, so that the focus, a selection of text and a click
 * under way all outlast a new frame.
 * @param {Element} element @param {Node[]} nodes
 */
export function showNodes(element, nodes) {
  nodes.forEach((node, at) => {
    const old = element.childNodes[at];
    if (old === undefined) {
      element.append(node);
    } else if (old.nodeName !== node.nodeName) {
      old.replaceWith(node);
    } else if (old instanceof HTMLElement && node instanceof HTMLElement) {
      for (const name of old.getAttributeNames()) if (!node.hasAttribute(name)) old.removeAttribute(name);
      for (const { name, value } of Array.from(node.attributes))
        if (old.getAttribute(name) !== value) old.setAttribute(name, value);
      old.onclick = node.onclick;
      showNodes(old, Array.from(node.childNodes));
    } else if (old.nodeValue !== node.nodeValue) {
      old.nodeValue = node.nodeValue;
    }
  });
  while (element.childNodes.length > nodes.length) element.lastChild?.remove();
}

/** @param {Line[]} lines @returns {HTMLElement} */
export function factList(lines) {
  return make(
    "dl",
    "",
    ...lines.flatMap(([label, value]) => (value ? [make("dt", "", label), make("dd", "", value)] : [])),
  );
}

/** @param {HTMLElement} element @param {Card | null} card */
export function showCard(element, card) {
  element.hidden = card === null;
  if (card !== null) showNodes(element, [make("strong", "", card.title), factList(card.lines)]);
}
