// Shows the answer's numbers, a page at a time. They stay text, since they can pass 2 ** 53.
// An `index` counts all the numbers from 0. A case's number and a position in it count from 1.

import { byId, element, escapeInvisible, selectButton } from "./dom.js";
import { _, formatCaseCount, formatNumber, formatNumberCount } from "./i18n.js";

const PAGE_SIZE = 100;

export class AnswerView {
  selectedIndex = -1;
  mismatch = null; // the index of the first wrong number, and what the user's output has there

  /**
   * `brokenLimit` is null if the input is within the judge's limits.
   * `onSelect(caseNumber, position, { scroll })` is called when a number is selected.
   */
  constructor(text, brokenLimit, onSelect) {
    Object.assign(this, { text, onSelect }, buildIndex(text));
    this.count = this.caseStarts.at(-1);
    this.caseCount = this.caseStarts.length - 1;
    byId("within").className = `badge ${brokenLimit ? "warn" : "good"}`;
    byId("within").textContent = brokenLimit
      ? _("Outside the judge's limits: {limit}", { limit: brokenLimit })
      : _("Input within the judge's limits");
    this.summary = _("{numbers} in {cases}.", {
      numbers: formatNumberCount(this.count),
      cases: formatCaseCount(this.caseCount),
    });
    byId("count").textContent = `${this.summary} ${_("Choose one to watch it being reached.")}`;
    byId("pager").hidden = this.count <= PAGE_SIZE;
    byId("earlier").onclick = () => this.#draw(this.pageStart - PAGE_SIZE);
    byId("later").onclick = () => this.#draw(this.pageStart + PAGE_SIZE);
    byId("numbers").onkeydown = (event) => this.#onKeyDown(event);
    byId("case").parentElement.hidden = this.caseCount === 1;
    byId("case").value = byId("at").value = "";
    byId("pager").oninput = () => this.#validatePager();
    byId("pager").onsubmit = (event) => {
      event.preventDefault();
      this.select(...this.#validatePager(), { scroll: true });
    };
    this.#validatePager();
    byId("answer").hidden = false;
    this.#draw(0);
  }

  select(caseNumber, position, options) {
    this.selectedIndex = this.#toIndex(caseNumber, position);
    this.#draw(this.selectedIndex);
    this.onSelect(caseNumber, position, options);
  }

  /** Puts a verdict's wrong number beside the right one, or takes it away if `verdict` is null. */
  showMismatch(verdict) {
    if (verdict) {
      const index = this.#toIndex(verdict.case, verdict.position);
      this.mismatch = { index, found: escapeInvisible(verdict.found ?? _("nothing")) };
      this.#draw(index);
    } else if (this.mismatch) {
      this.mismatch = null;
      this.#draw(this.pageStart);
    }
  }

  #toIndex(caseNumber, position) {
    return this.caseStarts[caseNumber - 1] + position - 1;
  }

  #toCaseAndPosition(index) {
    const caseNumber = this.caseStarts.findIndex((start) => start > index);
    return [caseNumber, index - this.caseStarts[caseNumber - 1] + 1];
  }

  /** Returns the case and position that were typed, with any spaces or commas. An empty field is 1. */
  #validatePager() {
    const validate = (id, most) => {
      const number = Number(byId(id).value.replace(/[\s,]/g, "") || 1);
      const isValid = Number.isInteger(number) && number >= 1 && number <= most;
      byId(id).placeholder = `1–${formatNumber(most)}`;
      byId(id).setCustomValidity(isValid ? "" : _("Give a number from 1 to {most}.", { most }));
      return isValid ? number : 1;
    };
    const caseNumber = validate("case", this.caseCount);
    return [caseNumber, validate("at", this.caseStarts[caseNumber] - this.caseStarts[caseNumber - 1])];
  }

  /** Draws the page that holds an index, and makes that number the one that Tab reaches. */
  #draw(wantedIndex) {
    const target = Math.max(0, Math.min(wantedIndex, this.count - 1));
    this.pageStart = target - (target % PAGE_SIZE);
    const pageEnd = Math.min(this.pageStart + PAGE_SIZE, this.count);
    const rows = [];
    const buttons = [];
    for (let index = this.pageStart; index < pageEnd; index++) {
      const [caseNumber, position] = this.#toCaseAndPosition(index);
      if (position === 1 || index === this.pageStart) {
        const name = element("span", { class: "hint" }, _("Case {number}", { number: caseNumber }));
        rows.push(element("div", { class: "case" }, name, element("div")));
      }
      buttons.push(this.#createButton(index, caseNumber, position));
      rows.at(-1).lastChild.append(buttons.at(-1));
    }
    const container = byId("numbers");
    const button = buttons[target - this.pageStart];
    const hadFocus = container.contains(document.activeElement);
    container.replaceChildren(...rows);
    button.tabIndex = 0;
    if (hadFocus) button.focus();
    container.scrollTop = button.offsetTop - container.offsetTop - container.clientHeight / 2;
    // A button with `disabled` would lose the keyboard's focus.
    byId("earlier").setAttribute("aria-disabled", this.pageStart === 0);
    byId("later").setAttribute("aria-disabled", pageEnd === this.count);
  }

  #createButton(index, caseNumber, position) {
    const value = this.text.slice(this.offsets[index], this.offsets[index + 1] - 1);
    const found = this.mismatch?.index === index ? this.mismatch.found : null;
    const label = _("Case {number}, position {at}: {value}", {
      number: `${caseNumber}`,
      at: `${position}`,
      value,
    });
    const attributes = {
      class: found ? "wrong" : "",
      tabindex: -1,
      "data-index": index,
      "aria-pressed": index === this.selectedIndex,
      "aria-label": found ? _("{label}, but your output has {found}", { label, found }) : label,
      onclick: ({ currentTarget }) => {
        this.selectedIndex = index;
        selectButton(byId("numbers"), currentTarget);
        this.onSelect(caseNumber, position, { scroll: true });
      },
    };
    const caption = element("small", {}, formatNumber(position));
    return element("button", attributes, caption, value, found && element("del", {}, found));
  }

  #onKeyDown(event) {
    const steps = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
    const jumps = { PageUp: -PAGE_SIZE, PageDown: PAGE_SIZE, Home: -Infinity, End: Infinity };
    const distance = steps[event.key] ?? jumps[event.key];
    if (!distance || !event.target.dataset.index) return;
    event.preventDefault();
    this.#draw(Number(event.target.dataset.index) + distance);
  }
}

/**
 * Finds each number's offset in the text, and the index of each case's first number. Both lists end
 * with one more entry, for the end. One space or newline ends a number.
 */
function buildIndex(text) {
  const offsets = new Uint32Array((text.length >> 1) + 2);
  const caseStarts = [0];
  for (let offset = 0, count = 0; offset < text.length; offset++) {
    const code = text.charCodeAt(offset);
    if (code <= 32) offsets[++count] = offset + 1;
    if (code === 10) caseStarts.push(count);
  }
  return { offsets, caseStarts };
}
