// A box that holds typed text, or a file that is too large or too strange to show as text.

import { byId, element, sizeOf } from "./dom.js";
import { files, texts } from "./store.js";

const LONGEST_TEXT = 100_000; // a text area with more is slow to type in
const PREVIEW = 240;

export const isZip = (content) => /\.zip$/i.test(content.name ?? "");

export class Editor {
  /**
   * `onChange()` follows every change, and `onFile()` the arrival of a file. If `exact`, a file
   * with a byte-order mark stays a file, since its text would not show the mark.
   */
  constructor(id, label, { onChange, onFile, exact = false }) {
    Object.assign(this, { id, onChange, onFile, exact, held: null, version: 0, faultyLine: 0 });
    this.area = element("textarea", {
      id,
      wrap: "off",
      spellcheck: "false",
      autocapitalize: "off",
      autocomplete: "off",
      oninput: () => this.#changed(null),
      onscroll: () => this.#align(),
      onpaste: (event) => this.#paste(event),
    });
    this.gutter = element("div", { class: "gutter", "aria-hidden": true });
    this.fault = element("div", { class: "fault", hidden: "" });
    this.sheet = element("div", { class: "sheet" }, this.fault, this.gutter, this.area);
    this.preview = element("pre");
    this.card = element("div", { class: "held", hidden: "" });
    const picker = element("input", { type: "file", hidden: "" });
    picker.onchange = () => {
      if (picker.files.length) this.take(picker.files[0]);
      picker.value = "";
    };
    const button = (text, onclick) =>
      element("button", { class: "quiet", "aria-label": `${text}: ${id}`, onclick }, text);
    const head = element(
      "div",
      { class: "row" },
      element("label", { for: id }, label),
      button("Open a file", () => picker.click()),
      button("Clear", () => this.set("")),
    );
    byId(`${id}-editor`).append(head, this.sheet, this.card, picker);
  }

  /** A string or a File. */
  get content() {
    return this.held?.file ?? this.area.value;
  }

  get isEmpty() {
    return !this.held && !this.area.value.trim();
  }

  /** Brings back what was last here for this problem. */
  async open(problem, placeholder) {
    this.key = `${problem}/${this.id}`;
    const text = texts.get(this.key);
    Object.assign(this.area, { value: text ?? "", placeholder });
    const version = this.#show(null);
    const held = text === null && (await files.get(this.key));
    if (held && version === this.version) this.#show(held);
  }

  set(text, name) {
    const long = text.length > LONGEST_TEXT;
    this.area.value = long ? "" : text;
    this.#changed(long ? { file: new File([text], name) } : null);
  }

  async take(file) {
    const version = ++this.version;
    const hidesMark = this.exact && (await hasMark(file));
    const isShown = file.size <= LONGEST_TEXT && !isZip(file) && !hidesMark;
    const text = isShown ? await plainText(file) : null;
    if (version !== this.version) return;
    this.area.value = text ?? "";
    this.#changed(text === null ? { file } : null);
    this.onFile();
  }

  /** Stores a job in one record with its file, so that it can never be taken for another's. */
  async keep(job) {
    if (this.held) await files.put(this.key, Object.assign(this.held, { job }));
  }

  async pointAt(line) {
    if (this.held) return this.#preview(this.held.file, line);
    const lines = this.area.value.split("\n");
    this.faultyLine = Math.min(line, lines.length);
    const start = [...lines.slice(0, this.faultyLine - 1), ""].join("\n").length;
    this.area.setAttribute("aria-invalid", true);
    this.area.focus();
    this.area.setSelectionRange(start, start);
    this.area.scrollTo(0, (this.faultyLine - 3) * this.#lineHeight());
    this.#align();
  }

  #paste(event) {
    const [file] = event.clipboardData.files;
    const text = event.clipboardData.getData("text");
    if (text ? text.length <= LONGEST_TEXT : !file) return;
    event.preventDefault();
    const { value, selectionStart, selectionEnd } = this.area;
    const whole = [value.slice(0, selectionStart), text, value.slice(selectionEnd)];
    this.take(text ? new File(whole, "Pasted text") : file);
  }

  #changed(held) {
    if (held) {
      texts.remove(this.key);
      files.put(this.key, held);
    } else {
      texts.put(this.key, this.area.value);
      if (this.held) files.remove(this.key);
    }
    this.#show(held);
    this.onChange();
  }

  #show(held) {
    Object.assign(this, { held, faultyLine: 0 });
    this.area.removeAttribute("aria-invalid");
    this.sheet.hidden = Boolean(held);
    this.card.hidden = !held;
    const lines = this.area.value.split("\n");
    this.gutter.textContent = lines.map((_, index) => index + 1).join("\n");
    this.#align();
    if (held) {
      const size = element("span", { class: "hint" }, ` ${sizeOf(held.file)}`);
      this.preview.textContent = "";
      this.card.replaceChildren(element("strong", {}, held.file.name), size, this.preview);
      this.#preview(held.file);
    }
    return ++this.version;
  }

  /** Shows the start of the file, or of one of its lines. */
  async #preview(file, line) {
    const text = await plainText(line ? file : file.slice(0, PREVIEW));
    const shown = line ? text?.split(/\r\n?|\n/, line)[line - 1] : text;
    if (file !== this.held?.file || !shown) return;
    const rest = shown.length >= PREVIEW ? "…" : "";
    this.preview.textContent = `${line ? `Line ${line}: ` : ""}${shown.slice(0, PREVIEW)}${rest}`;
  }

  #align() {
    this.gutter.scrollTop = this.area.scrollTop;
    this.fault.hidden = !this.faultyLine;
    if (!this.faultyLine) return;
    const padding = parseFloat(getComputedStyle(this.area).paddingTop);
    const top = padding + (this.faultyLine - 1) * this.#lineHeight() - this.area.scrollTop;
    this.fault.style.top = `${top}px`;
  }

  #lineHeight() {
    return parseFloat(getComputedStyle(this.area).lineHeight);
  }
}

/** Null unless the bytes are UTF-8 text. The server reads gzip and the other encodings. */
export async function plainText(blob) {
  const text = await blob.text().catch(() => "\0");
  return /[\0\ufffd]/.test(text) ? null : text;
}

/** Whether it starts with a byte-order mark, which the browser drops as it reads the text. */
export async function hasMark(blob) {
  const start = new Uint8Array(await blob.slice(0, 2).arrayBuffer().catch(() => []));
  return [0xefbb, 0xfffe, 0xfeff].includes(256 * start[0] + start[1]);
}
