// A text box is a text area with line numbers, which can highlight an error.

import { element } from "./dom.js";

export class TextBox {
  #errorLine = 0; // from 1, or 0 for none
  #gutter = element("div", { class: "gutter", "aria-hidden": true });
  #lineHighlight = element("div", { class: "fault", hidden: "" });

  constructor(id, handlers) {
    const plainText = { wrap: "off", spellcheck: "false", autocapitalize: "off", autocomplete: "off" };
    this.area = element("textarea", { id, ...plainText, ...handlers, onscroll: () => this.#followScroll() });
    this.element = element("div", { class: "text-box" }, this.#lineHighlight, this.#gutter, this.area);
  }

  /** Numbers the lines again and removes the highlight. Call it after the text has changed. */
  refresh() {
    this.#errorLine = 0;
    this.area.removeAttribute("aria-invalid");
    this.#gutter.textContent = this.area.value.split("\n").map((line, index) => index + 1).join("\n");
    this.#followScroll();
  }

  /** Selects the word that starts at this line and column, and scrolls to it. */
  highlight(line, column = 1) {
    const lines = this.area.value.split("\n");
    this.#errorLine = Math.min(line, lines.length);
    const start = [...lines.slice(0, this.#errorLine - 1), ""].join("\n").length + column - 1;
    const [word] = this.area.value.slice(start, start + 200).match(/^[^ \t\n]*/);
    this.area.setAttribute("aria-invalid", true);
    this.area.focus();
    this.area.setSelectionRange(start, start + word.length);
    const left = (column - 1) * this.#characterWidth() - this.area.clientWidth / 2;
    this.area.scrollTo(left, (this.#errorLine - 3) * this.#lineHeight());
    this.#followScroll();
  }

  #followScroll() {
    this.#gutter.scrollTop = this.area.scrollTop;
    this.#lineHighlight.hidden = !this.#errorLine;
    if (!this.#errorLine) return;
    const padding = parseFloat(getComputedStyle(this.area).paddingTop);
    const top = padding + (this.#errorLine - 1) * this.#lineHeight() - this.area.scrollTop;
    this.#lineHighlight.style.top = `${top}px`;
  }

  #lineHeight() {
    return parseFloat(getComputedStyle(this.area).lineHeight);
  }

  /** The widest line fills the width that can be scrolled, and the font is monospaced. */
  #characterWidth() {
    const widest = this.area.value.split("\n").reduce((max, { length }) => Math.max(max, length), 1);
    return (this.area.scrollWidth - 2 * parseFloat(getComputedStyle(this.area).paddingLeft)) / widest;
  }
}
