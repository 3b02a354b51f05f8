// A box that holds typed text, or a file that is too large or too strange to show as text.

import { byId, element, note, reveal, visible } from "./dom.js";
import { Failure } from "./failure.js";
import { copyOf, hasChanged, hasMark, isZip, plainText } from "./files.js";
import { Sheet } from "./sheet.js";
import { records, work } from "./store.js";
import { _, sizeOf } from "./words.js";

const LONGEST_TEXT = 100_000; // a text area with more is slow to type in
const PREVIEW = 240;
const MOST_UNDONE = 20;

export class Editor {
  held = null; // {file, job, record}
  #original = null; // the file on the disk, of which the held one is a copy
  #version = 0;
  #earlier = {}; // by problem, what was replaced

  /**
   * `onChange(isReplaced)` follows every change, and `onFile()` the arrival of a file. If `exact`,
   * a file that is empty or has a byte-order mark stays a file, since its text would not show that.
   */
  constructor(id, { label, name, onChange, onFile, exact = false }) {
    Object.assign(this, { id, name, onChange, onFile, exact });
    this.sheet = new Sheet(id, {
      oninput: () => this.#changed(null, false),
      onpaste: (event) => this.#paste(event),
    });
    this.area = this.sheet.area;
    this.card = element("div", { class: "held", hidden: "" });
    this.remark = element("div", { role: "alert" });
    const picker = element("input", { type: "file", hidden: "" });
    picker.onchange = () => {
      if (picker.files.length) this.take(picker.files[0]);
      picker.value = "";
    };
    const button = (onclick) => element("button", { class: "quiet", onclick });
    this.buttons = [() => this.#undo(), () => picker.click(), () => this.clear()].map(button);
    const head = element("div", { class: "row" }, element("label", { for: id }, label));
    head.append(...this.buttons);
    this.element = byId(`${id}-editor`);
    this.element.append(head, this.sheet.element, this.card, picker, this.remark);
  }

  /** A string or a File. */
  get content() {
    return this.held?.file ?? this.area.value;
  }

  get isEmpty() {
    return !this.held && !this.area.value;
  }

  /** Puts its words into the page's language. */
  describe(placeholder) {
    this.area.placeholder = placeholder;
    for (const [at, text] of [_("Undo"), _("Open a file"), _("Clear")].entries()) {
      this.buttons[at].textContent = text;
      this.buttons[at].setAttribute("aria-label", `${text}: ${_(this.name)}`);
    }
    if (this.held) this.#showCard();
  }

  /** Brings back what was last here for this problem. */
  async open(problem) {
    this.key = `${problem}/${this.id}`;
    const { text, record } = work.find(this.key);
    this.area.value = text ?? "";
    const version = this.#show(null);
    const held = record && (await records.get(record));
    if (held && version === this.#version) this.#show({ ...held, record });
  }

  set(text, name = "") {
    if (!this.held && text === this.area.value) return;
    if (text.length > LONGEST_TEXT) this.#replace("", { file: new File([text], name) });
    else this.#replace(text, null);
  }

  /** It leaves the browser's storage too, which matters on a shared computer. */
  clear() {
    if (this.held) records.remove(this.held.record);
    this.set("");
  }

  async take(original) {
    const version = ++this.#version;
    try {
      const file = await copyOf(original);
      const isExact = this.exact && (!file.size || (await hasMark(file)));
      const isShown = file.size <= LONGEST_TEXT && !isZip(file) && !isExact;
      const text = isShown ? await plainText(file) : null;
      if (version !== this.#version) return;
      this.#replace(text ?? "", text === null ? { file } : null);
      this.#original = this.held && original;
      this.onFile();
    } catch (error) {
      this.refuse(error);
    }
  }

  refuse({ title, message }) {
    this.remark.replaceChildren(note("bad", title, message));
    reveal(this.remark);
  }

  /** Throws if what it holds is no longer what is on the disk. */
  async requireCurrent() {
    if (!(this.#original && (await hasChanged(this.#original, this.held.file)))) return;
    const advice = _("`{name}` has changed since you chose it. Choose it again.", this.held.file);
    throw new Failure(_("The file has changed"), advice);
  }

  /** Stores a job in one record with its file, so that it can never be taken for another's. */
  async keep(job) {
    if (this.held) await records.put(this.held.record, Object.assign(this.held, { job }));
  }

  pointAt(line, column) {
    if (this.held) this.#showCard(line, column);
    else this.sheet.pointAt(line, column);
  }

  #paste(event) {
    const [file] = event.clipboardData.files;
    const text = event.clipboardData.getData("text");
    if (text ? text.length <= LONGEST_TEXT : !file) return;
    event.preventDefault();
    const { value, selectionStart, selectionEnd } = this.area;
    const whole = [value.slice(0, selectionStart), text, value.slice(selectionEnd)];
    this.take(text ? new File(whole, _("Pasted text")) : file);
  }

  #replace(text, held) {
    const earlier = (this.#earlier[this.key] ??= []);
    if (!this.isEmpty) earlier.push([this.area.value, this.held]);
    earlier.splice(0, earlier.length - MOST_UNDONE);
    this.area.value = text;
    this.#changed(held, true);
  }

  /** What it undoes goes to the far end of the list, so that nothing is lost by it either. */
  #undo() {
    const earlier = this.#earlier[this.key];
    const [text, held] = earlier.pop();
    if (!this.isEmpty) earlier.unshift([this.area.value, this.held]);
    this.area.value = text;
    this.#changed(held, true);
    if (!earlier.length) this.buttons[1].focus();
  }

  async #changed(held, isReplaced) {
    const saved = work.save(this.key, this.area.value, held);
    const version = this.#show(held);
    this.onChange(isReplaced);
    if ((await saved) || this.isEmpty || version !== this.#version) return;
    const warning = _("This browser did not save it, so it will be gone after a reload.");
    this.remark.replaceChildren(element("p", { class: "hint" }, warning));
  }

  #show(held) {
    [this.held, this.#original] = [held, null];
    this.remark.replaceChildren();
    this.buttons[0].hidden = !this.#earlier[this.key]?.length;
    this.sheet.element.hidden = Boolean(held);
    this.card.hidden = !held;
    this.sheet.refresh();
    if (held) this.#showCard();
    return ++this.#version;
  }

  /** Shows the start of the file, or the text around a place in it. */
  async #showCard(line, column = 1) {
    const { file } = this.held;
    const size = element("span", { class: "hint" }, ` ${sizeOf(file)}`);
    const head = element("div", {}, element("strong", {}, file.name), size);
    const [row, preview] = [element("div", { class: "row" }, head), element("pre")];
    this.card.replaceChildren(row, preview);
    const text = isZip(file) ? null : await plainText(file);
    if (!text) return;
    const edit = () => {
      this.#replace(text, null);
      this.sheet.pointAt(line ?? 1, column);
    };
    row.append(element("button", { onclick: edit }, _("Edit")));
    if (line) preview.append(_("Line {line}: ", { line }), ...around(text, line, column - 1));
    else preview.append(visible(text.slice(0, PREVIEW)), text.length > PREVIEW ? "…" : "");
  }
}

function around(text, line, start) {
  const own = text.split(/\r\n?|\n/, line)[line - 1] ?? "";
  const [word] = own.slice(start, start + 40).match(/^[^ \t]*/);
  const [from, end] = [Math.max(start - 30, 0), start + word.length];
  return [
    `${from ? "…" : ""}${visible(own.slice(from, start))}`,
    element("mark", {}, visible(word)),
    `${visible(own.slice(end, end + 30))}${own.length > end + 30 ? "…" : ""}`,
  ];
}
