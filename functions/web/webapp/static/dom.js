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

/** A message. Its tone is "good", "bad", "warn" or "". */
export function note(tone, title, text, ...extras) {
  const words = element("div", {}, element("strong", {}, title), text && element("p", {}, text));
  return element("div", { class: `note ${tone}` }, words, ...extras);
}

/** Marks one of the container's buttons as the chosen one. */
export function press(container, chosen) {
  for (const button of container.querySelectorAll("button")) {
    button.setAttribute("aria-pressed", button === chosen);
  }
}

export function saveAs(name, blob) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const sentence = (words) => `${words[0].toUpperCase()}${words.slice(1)}.`;
export const grouped = (number) => BigInt(number).toLocaleString("en");
export const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
export const sizeOf = ({ size }) =>
  size < 1e5 ? counted(size, "byte") : `${(size / 1e6).toFixed(1)} MB`;
