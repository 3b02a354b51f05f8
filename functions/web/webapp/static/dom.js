// Builds and changes elements. A string always becomes a text node, so users' text stays text.

export const byId = (id) => document.getElementById(id);

/** Creates an element. An attribute that is a function is a handler, and a falsy child is skipped. */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node[name] = value;
    else node.setAttribute(name, value);
  }
  node.append(...children.filter(Boolean));
  return node;
}

/** Splits a message into nodes, and sets its parts in backticks as code. */
export function formatBackticks(text) {
  const parts = text.split(/`([^`]+|`)`/);
  return parts.map((part, index) => (index % 2 ? element("code", {}, escapeInvisible(part)) : part));
}

/** Spells out the characters that take no room or look like a space. */
export function escapeInvisible(text) {
  const code = (char) => `[U+${char.codePointAt(0).toString(16).toUpperCase().padStart(4, 0)}]`;
  return text.replace(/(?![ \t\r\n])[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]/gu, code);
}

/** Creates a box for a message. `tone` is "good", "bad", "warn" or "". */
export function note(tone, title, text, ...extras) {
  const detail = text && element("p", {}, ...formatBackticks(text));
  const message = element("div", {}, element("strong", {}, title), detail);
  return element("div", { class: `note ${tone}` }, message, ...extras);
}

export function table(headings, rows) {
  const row = (tag, cells) =>
    element("tr", {}, ...cells.map((cell) => element(tag, {}, ...[cell].flat())));
  const body = element("tbody", {}, ...rows.map((cells) => row("td", cells)));
  return element("table", {}, element("thead", {}, row("th", headings)), body);
}

export function selectButton(container, selected) {
  for (const button of container.querySelectorAll("button")) {
    button.setAttribute("aria-pressed", button === selected);
  }
}

/** Scrolls to the node, once the changes around it have been laid out. */
export function reveal(node) {
  requestAnimationFrame(() => node.scrollIntoView({ block: "nearest" }));
}

export const toSentence = (text) =>
  `${text[0].toUpperCase()}${text.slice(1)}${text.endsWith(".") ? "" : "."}`;
