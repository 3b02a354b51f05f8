// Draws the three kinds of picture. Each returns its `element`, and `show(frame, animate)`.

import { element } from "./dom.js";
import { _ } from "./i18n.js";

const MAX_DOTS = 24;
const MOTION = { duration: 600, easing: "ease-in-out" };
const KINDS = new Map(Object.entries({ rooms: createRooms, tiles: createTiles, timeline: createTimeline }));

export function createPicture(picture) {
  return KINDS.get(picture.kind)?.(picture);
}

const emptySpan = (name) => element("span", { class: name });

function setStyles(node, properties) {
  for (const [name, value] of Object.entries(properties)) node.style.setProperty(name, value);
  return node;
}

function slideFrom(source, node) {
  const from = source.getBoundingClientRect();
  const to = node.getBoundingClientRect();
  const x = from.x + from.width / 2 - to.x - to.width / 2;
  const y = from.y + from.height / 2 - to.y - to.height / 2;
  node.animate({ translate: [`${x}px ${y}px`, "0 0"] }, MOTION);
}

/** Draws numbered rooms side by side, or one under another when their numbers would not fit. */
function createRooms({ frames, target }) {
  const list = element("ul", { class: "rooms" });
  const counts = frames.flatMap((frame) => [...frame.held, frame.target.held]);
  const showsDots = counts.every((held) => Number(held) <= MAX_DOTS);
  const digits = Math.max(...counts.map((held) => held.length));
  const labelDigits = `${Math.max(target, ...frames.map((frame) => frame.first + frame.held.length))}`.length;
  setStyles(list, { "--digits": digits, "--label": labelDigits });
  list.classList.toggle("long", digits > 6);

  function room(number, count, percent) {
    const crowd = showsDots
      ? Array.from({ length: Number(count) }, () => emptySpan("room-dot"))
      : [setStyles(emptySpan("room-bar"), { "--size": `${percent}%` })];
    const name = `${number === target ? "★ " : ""}${_("Room {number}", { number: `${number}` })}`;
    return element(
      "li",
      { class: number === target ? "room target" : "room" },
      element("span", { class: "room-name" }, name),
      element("span", { class: "room-crowd" }, ...crowd),
      element("span", { class: "room-count" }, count),
      element("span", { class: "room-move" }),
    );
  }

  function show({ first, held, percent, moves, target: targetRoom }, animate) {
    const em = parseFloat(getComputedStyle(list).fontSize);
    const neededWidth = (held.length + 1) * (0.62 * Math.max(digits, labelDigits + 1, 4) + 1.5) * em;
    const stacked = list.clientWidth < neededWidth;
    list.classList.toggle("stacked", stacked);
    const cells = held.map((count, offset) => room(first + offset, count, percent[offset]));
    cells[moves[0]?.[0] - first]?.classList.add("source");
    list.replaceChildren(...cells);
    if (!cells[target - first]) { // the target room is far from this frame's rooms
      const targetCell = room(target, targetRoom.held, targetRoom.percent);
      const gap = element("li", { class: "rooms-gap" }, "…");
      if (target < first) list.prepend(targetCell, gap);
      else list.append(gap, targetCell);
    }
    for (const [from, to, count] of moves) {
      const source = cells[from - first];
      const cell = cells[to - first];
      const [back, forward] = stacked ? "↑↓" : "←→";
      source.lastChild.append(to > from ? forward : back);
      if (!cell) continue;
      const gain = element("span", { class: "room-gain" }, `+${count}`);
      cell.lastChild.append(gain);
      const dots = [...cell.querySelectorAll(".room-dot")];
      const arrivals = dots.slice(dots.length - Number(count));
      for (const dot of arrivals) dot.classList.add("new");
      if (animate) for (const node of [gain, ...arrivals]) slideFrom(source, node);
    }
  }
  return { element: list, show };
}

/** Draws labelled groups of tiles. */
function createTiles() {
  const board = element("div", { class: "tiles" });

  function show({ groups }, animate) {
    const boxes = groups.map(({ label, look, tiles, gap }) => {
      const items = tiles.map((text) => element("li", { class: "tile" }, text));
      if (gap) items.splice(gap.at, 0, element("li", { class: "tile-gap" }, gap.text));
      const list = element("ul", {}, ...items);
      return element("div", { class: `tile-group ${look}` }, element("p", {}, label), list);
    });
    board.replaceChildren(...boxes);
    if (!animate) return;
    for (const tile of board.querySelectorAll(".chosen .tile")) slideFrom(boxes.at(-1), tile);
    for (const tile of board.querySelectorAll(".new li")) tile.animate({ scale: [0, 1] }, MOTION);
  }
  return { element: board, show };
}

/** Draws one row for each thing that starts and ends, under a window that slides with the time. */
function createTimeline({ rows, target, words }) {
  const status = element("p", { class: "timeline-status" });
  const lanes = rows.map(({ number, span: [from, to] }) => {
    const marks = ["lane-window", "lane-wait", "lane-start", "lane-end"];
    const lane = element(
      "li",
      { class: "lane" },
      element("span", { class: "lane-name" }, `${number === target ? "★ " : ""}${number}`),
      element("span", { class: "lane-track" }, ...marks.map(emptySpan)),
      element("span", { class: "lane-state" }),
    );
    lane.classList.toggle("target", number === target);
    return setStyles(lane, { "--from": `${from}%`, "--to": `${to}%` });
  });
  const hiddenRowNotes = lanes.map(() => element("li", { class: "lanes-hidden" })); // one above each lane
  const items = lanes.flatMap((lane, index) => [hiddenRowNotes[index], lane]);
  const list = setStyles(element("ul", {}, ...items), { "--label": `${target}`.length });

  function show(frame, animate) {
    status.textContent = frame.status;
    list.classList.toggle("moving", animate);
    setStyles(list, { "--since": `${frame.window[0]}%`, "--now": `${frame.window[1]}%` });
    lanes.forEach((lane, index) => {
      lane.dataset.state = frame.states[index];
      lane.lastChild.textContent = words[frame.states[index]];
      hiddenRowNotes[index].textContent = frame.hidden[index];
      hiddenRowNotes[index].hidden = !frame.hidden[index];
    });
  }
  return { element: element("div", { class: "timeline" }, list, status), show };
}
