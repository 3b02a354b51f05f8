// Translates the page, with the service's catalogue. A message's key is its English text.

import { CATALOGUES } from "./catalogue.js";
import { localStore } from "./storage.js";

export const LANGUAGES = ["en", ...Object.keys(CATALOGUES)];
const PLURAL_FORMS = ["one", "few", "many"]; // in the catalogue's order
const preferred = [localStore.get("language"), ...navigator.languages.map((tag) => tag.split("-")[0])];
let current = preferred.find((code) => LANGUAGES.includes(code)) ?? "en";
let englishTexts; // pairs of a node of index.html and its English text
const sources = new Map(); // maps each text that `_` returned to its message and values

export const language = () => current;
export const N_ = (message) => message;

export function _(message, values = {}) {
  const text = interpolate(CATALOGUES[current]?.[message] ?? message, values);
  sources.set(text, [message, values]);
  return text;
}

/** Translates a text that `_` returned earlier into the current language. */
export function retranslate(text) {
  if (!sources.has(text)) return text;
  const [message, values] = sources.get(text);
  const names = [...message.matchAll(/\{(\w+)\}/g)].map(([, name]) => name);
  return _(message, Object.fromEntries(names.map((name) => [name, retranslate(values[name])])));
}

export function ngettext(singular, plural, count) {
  const forms = CATALOGUES[current]?.[singular];
  const form = forms?.[PLURAL_FORMS.indexOf(new Intl.PluralRules(current).select(count))];
  return interpolate(form ?? (count === 1 ? singular : plural), { count });
}

/** Sets the language, and translates the texts that the document had at the first call. */
export function setLanguage(code = current) {
  englishTexts ??= findTextNodes(document.body).map((node) => [node, node.nodeValue]);
  document.documentElement.lang = current = code;
  for (const [node, english] of englishTexts) {
    node.nodeValue = english.replace(english.trim(), () => _(english.trim()));
  }
}

export const formatNumber = (number) => BigInt(number).toLocaleString(current);
export const formatNumberCount = (count) => ngettext("{count} number", "{count} numbers", count);
export const formatCaseCount = (count) => ngettext("{count} case", "{count} cases", count);

/** Writes a large size in MiB, which is the unit of the service's limits. */
export function formatSize(bytes) {
  if (bytes < 1e5) return ngettext("{count} byte", "{count} bytes", bytes);
  const digits = { minimumFractionDigits: 1, maximumFractionDigits: 1 };
  return _("{size} MiB", { size: (bytes / 2 ** 20).toLocaleString(current, digits) });
}

function interpolate(text, values) {
  const format = (value) => (typeof value === "number" ? formatNumber(value) : value);
  return text.replace(/\{(\w+)\}/g, (placeholder, name) => format(values[name]) ?? placeholder);
}

function findTextNodes(root) {
  return [...root.querySelectorAll("*")].flatMap((node) => [
    ...[...node.childNodes].filter((child) => child instanceof Text && child.nodeValue.trim()),
    ...[...node.attributes].filter(({ name }) => ["aria-label", "placeholder"].includes(name)),
  ]);
}
