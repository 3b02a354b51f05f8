// The answer's numbers, a page at a time. They stay text, since they can pass 2 ** 53.

import { byId, element, press, visible } from "./dom.js";
import { _, grouped, ofCases, ofNumbers } from "./words.js";

const PAGE = 100;

export class Answer {
  /**
   * `brokenLimit` is null within the judge's limits. `onChoose` gets a case, a position and
   * whether the user asked for it.
   */
  constructor(text, brokenLimit, onChoose) {
    Object.assign(this, { text, onChoose, chosen: -1, wrong: null }, indexOf(text));
    this.count = this.firsts.at(-1);
    const cases = this.firsts.length - 1;
    byId("within").className = `badge ${brokenLimit ? "warn" : "good"}`;
    byId("within").textContent = brokenLimit
      ? _("Outside the judge's limits: {limit}", { limit: brokenLimit })
      : _("Input within the judge's limits");
    this.summary = _("{numbers} in {cases}.", {
      numbers: ofNumbers(this.count),
      cases: ofCases(cases),
    });
    byId("count").textContent = `${this.summary} ${_("Choose one to watch it being reached.")}`;
    byId("pager").hidden = this.count <= PAGE;
    byId("earlier").onclick = () => this.#draw(this.start - PAGE);
    byId("later").onclick = () => this.#draw(this.start + PAGE);
    byId("numbers").onkeydown = (event) => this.#move(event);
    byId("case").parentElement.hidden = cases === 1;
    byId("case").value = byId("at").value = "";
    byId("pager").oninput = () => this.#place();
    byId("pager").onsubmit = (event) => {
      event.preventDefault();
      this.choose(...this.#place(), true);
    };
    this.#place();
    byId("answer").hidden = false;
    this.#draw(0);
  }

  number(index) {
    return this.text.slice(this.starts[index], this.starts[index + 1] - 1);
  }

  /** The case and position, from 1. An index past the end belongs to the last case. */
  placeOf(index) {
    const after = this.firsts.findIndex((first) => first > index);
    const number = after < 0 ? this.firsts.length - 1 : after;
    return [number, index - this.firsts[number - 1] + 1];
  }

  choose(number, at, isAsked) {
    this.chosen = this.firsts[number - 1] + at - 1;
    this.#draw(this.chosen);
    this.onChoose(number, at, isAsked);
  }

  /** Puts a verdict's wrong number beside the right one. Null takes it away. */
  mark(verdict) {
    if (!verdict && !this.wrong) return;
    const index = verdict ? this.firsts[verdict.case - 1] + verdict.position - 1 : this.start;
    this.wrong = verdict && { index, found: visible(verdict.found ?? _("nothing")) };
    this.#draw(index);
  }

  /** The case and position that were typed, with any spaces or commas. An empty field is 1. */
  #place() {
    const read = (id, most) => {
      const number = Number(byId(id).value.replace(/[\s,]/g, "") || 1);
      const isValid = Number.isInteger(number) && number >= 1 && number <= most;
      byId(id).placeholder = `1–${grouped(most)}`;
      byId(id).setCustomValidity(isValid ? "" : _("Give a number from 1 to {most}.", { most }));
      return isValid ? number : 1;
    };
    const number = read("case", this.firsts.length - 1);
    return [number, read("at", this.firsts[number] - this.firsts[number - 1])];
  }

  /** Draws the page that holds an index, and makes that number the one that Tab reaches. */
  #draw(wanted) {
    const target = Math.max(0, Math.min(wanted, this.count - 1));
    this.start = target - (target % PAGE);
    const stop = Math.min(this.start + PAGE, this.count);
    const [rows, buttons] = [[], []];
    for (let index = this.start; index < stop; index++) {
      const [number, at] = this.placeOf(index);
      if (at === 1 || index === this.start) {
        const name = element("span", { class: "hint" }, _("Case {number}", { number }));
        rows.push(element("div", { class: "case" }, name, element("div")));
      }
      buttons.push(rows.at(-1).lastChild.appendChild(this.#button(index, number, at)));
    }
    const [box, button] = [byId("numbers"), buttons[target - this.start]];
    const hadFocus = box.contains(document.activeElement);
    box.replaceChildren(...rows);
    button.tabIndex = 0;
    if (hadFocus) button.focus();
    box.scrollTop = button.offsetTop - box.offsetTop - box.clientHeight / 2;
    // A button with `disabled` would lose the keyboard's focus.
    byId("earlier").setAttribute("aria-disabled", this.start === 0);
    byId("later").setAttribute("aria-disabled", stop === this.count);
  }

  #button(index, number, at) {
    const found = this.wrong?.index === index && this.wrong.found;
    const label = _("Case {number}, position {at}: {value}", {
      number: `${number}`,
      at: `${at}`,
      value: this.number(index),
    });
    const attributes = {
      class: found ? "wrong" : "",
      tabindex: -1,
      "data-index": index,
      "aria-pressed": index === this.chosen,
      "aria-label": found ? _("{label}, but your output has {found}", { label, found }) : label,
      onclick: ({ currentTarget }) => {
        this.chosen = index;
        press(byId("numbers"), currentTarget);
        this.onChoose(number, at, true);
      },
    };
    const [position, yours] = [element("small", {}, grouped(at)), element("del", {}, found)];
    return element("button", attributes, position, this.number(index), found && yours);
  }

  #move(event) {
    const steps = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
    const jumps = { PageUp: -PAGE, PageDown: PAGE, Home: -Infinity, End: Infinity };
    const distance = steps[event.key] ?? jumps[event.key];
    if (!distance || !event.target.dataset.index) return;
    event.preventDefault();
    this.#draw(Number(event.target.dataset.index) + distance);
  }
}

/** Where each number starts, and each case's first number. One space or newline ends a number. */
function indexOf(text) {
  const starts = new Uint32Array((text.length >> 1) + 2);
  const firsts = [0];
  for (let at = 0, count = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code <= 32) starts[++count] = at + 1;
    if (code === 10) firsts.push(count);
  }
  return { starts, firsts };
}
