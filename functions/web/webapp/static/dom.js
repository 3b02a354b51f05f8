// Small helpers. A string always becomes a text node, so users' text stays text.

export const byId = (id) => document.getElementById(id);

export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made[name] = value;
    else made.setAttribute(name, value);
  }
  made.append(...children.filter(Boolean));
  return made;
}

/** What a message has in backticks is set as code. */
export function marked(text) {
  const parts = text.split(/`([^`]+|`)`/);
  return parts.map((part, index) => (index % 2 ? element("code", {}, visible(part)) : part));
}

/** Spells out the characters that take no room or look like a space. */
export function visible(text) {
  const code = (char) => `[U+${char.codePointAt(0).toString(16).toUpperCase().padStart(4, 0)}]`;
  return text.replace(/(?![ \t\r\n])[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]/gu, code);
}

/** A message. Its tone is "good", "bad", "warn" or "". */
export function note(tone, title, text, ...extras) {
  const detail = text && element("p", {}, ...marked(text));
  const words = element("div", {}, element("strong", {}, title), detail);
  return element("div", { class: `note ${tone}` }, words, ...extras);
}

export function table(headings, rows) {
  const line = (tag, cells) =>
    element("tr", {}, ...cells.map((cell) => element(tag, {}, ...[cell].flat())));
  const body = element("tbody", {}, ...rows.map((cells) => line("td", cells)));
  return element("table", {}, element("thead", {}, line("th", headings)), body);
}

/** Marks one of the container's buttons as the chosen one. */
export function press(container, chosen) {
  for (const button of container.querySelectorAll("button")) {
    button.setAttribute("aria-pressed", button === chosen);
  }
}

/** Brings it onto the screen, once the changes around it have been laid out. */
export function reveal(node) {
  requestAnimationFrame(() => node.scrollIntoView({ block: "nearest" }));
}

export const sentence = (words) =>
  `${words[0].toUpperCase()}${words.slice(1)}${words.endsWith(".") ? "" : "."}`;
