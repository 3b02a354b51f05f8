// A text area with line numbers, which can point at a fault.

import { element } from "./dom.js";

export class Sheet {
  #faultyLine = 0;
  #gutter = element("div", { class: "gutter", "aria-hidden": true });
  #fault = element("div", { class: "fault", hidden: "" });

  constructor(id, handlers) {
    const plain = { wrap: "off", spellcheck: "false", autocapitalize: "off", autocomplete: "off" };
    this.area = element("textarea", { id, ...plain, ...handlers, onscroll: () => this.#align() });
    this.element = element("div", { class: "sheet" }, this.#fault, this.#gutter, this.area);
  }

  /** After its text has changed. */
  refresh() {
    this.#faultyLine = 0;
    this.area.removeAttribute("aria-invalid");
    this.#gutter.textContent = this.area.value.split("\n").map((line, at) => at + 1).join("\n");
    this.#align();
  }

  /** Selects the word that starts there, and brings it into view. */
  pointAt(line, column = 1) {
    const lines = this.area.value.split("\n");
    this.#faultyLine = Math.min(line, lines.length);
    const start = [...lines.slice(0, this.#faultyLine - 1), ""].join("\n").length + column - 1;
    const [word] = this.area.value.slice(start, start + 200).match(/^[^ \t\n]*/);
    this.area.setAttribute("aria-invalid", true);
    this.area.focus();
    this.area.setSelectionRange(start, start + word.length);
    const left = (column - 1) * this.#characterWidth() - this.area.clientWidth / 2;
    this.area.scrollTo(left, (this.#faultyLine - 3) * this.#lineHeight());
    this.#align();
  }

  #align() {
    this.#gutter.scrollTop = this.area.scrollTop;
    this.#fault.hidden = !this.#faultyLine;
    if (!this.#faultyLine) return;
    const padding = parseFloat(getComputedStyle(this.area).paddingTop);
    const top = padding + (this.#faultyLine - 1) * this.#lineHeight() - this.area.scrollTop;
    this.#fault.style.top = `${top}px`;
  }

  #lineHeight() {
    return parseFloat(getComputedStyle(this.area).lineHeight);
  }

  /** The widest line fills the width that can be scrolled, and the font has one width. */
  #characterWidth() {
    const widest = this.area.value.split("\n").reduce((most, { length }) => Math.max(most, length), 1);
    return (this.area.scrollWidth - 2 * parseFloat(getComputedStyle(this.area).paddingLeft)) / widest;
  }
}
