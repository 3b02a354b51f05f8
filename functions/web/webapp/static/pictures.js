// The kinds of picture. Each gives its element, and `show(frame, moving)` to draw a frame in it.

import { element } from "./dom.js";
import { _ } from "./words.js";

const MOST_DOTS = 24;
const MOTION = { duration: 600, easing: "ease-in-out" };
const KINDS = new Map(Object.entries({ rooms, tiles, timeline }));

export function pictureOf(picture) {
  return KINDS.get(picture.kind)?.(picture);
}

const shape = (name) => element("span", { class: name });

function styled(node, properties) {
  for (const [name, value] of Object.entries(properties)) node.style.setProperty(name, value);
  return node;
}

function slideFrom(source, node) {
  const [from, to] = [source, node].map((each) => each.getBoundingClientRect());
  const x = from.x + from.width / 2 - to.x - to.width / 2;
  const y = from.y + from.height / 2 - to.y - to.height / 2;
  node.animate({ translate: [`${x}px ${y}px`, "0 0"] }, MOTION);
}

/** Numbered rooms side by side, or one under another when their numbers would not fit. */
function rooms({ frames, target }) {
  const list = element("ul", { class: "rooms" });
  const all = frames.flatMap((frame) => [...frame.held, frame.target.held]);
  const dotted = all.every((held) => Number(held) <= MOST_DOTS);
  const digits = Math.max(...all.map((held) => held.length));
  const labels = `${Math.max(target, ...frames.map((frame) => frame.first + frame.held.length))}`.length;
  styled(list, { "--digits": digits, "--label": labels });
  list.classList.toggle("long", digits > 6);

  function room(number, count, percent) {
    const crowd = dotted
      ? Array.from({ length: Number(count) }, () => shape("room-dot"))
      : [styled(shape("room-bar"), { "--size": `${percent}%` })];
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

  function show({ first, held, percent, moves, target: goal }, moving) {
    const em = parseFloat(getComputedStyle(list).fontSize);
    const needed = (held.length + 1) * (0.62 * Math.max(digits, labels + 1, 4) + 1.5) * em;
    const stacked = list.clientWidth < needed;
    list.classList.toggle("stacked", stacked);
    const cells = held.map((count, offset) => room(first + offset, count, percent[offset]));
    cells[moves[0]?.[0] - first]?.classList.add("source");
    list.replaceChildren(...cells);
    if (!cells[target - first]) { // the moves are far from it
      const apart = [room(target, goal.held, goal.percent), element("li", { class: "rooms-gap" }, "…")];
      if (target < first) list.prepend(...apart);
      else list.append(...apart.reverse());
    }
    for (const [from, to, count] of moves) {
      const [source, cell] = [cells[from - first], cells[to - first]];
      const arrow = (stacked ? "↑↓" : "←→")[Number(to > from)];
      source.lastChild.append(arrow);
      if (!cell) continue;
      const gain = element("span", { class: "room-gain" }, `+${count}`);
      cell.lastChild.append(gain);
      const dots = [...cell.querySelectorAll(".room-dot")];
      const arrivals = dots.slice(dots.length - Number(count));
      for (const dot of arrivals) dot.classList.add("new");
      if (moving) for (const node of [gain, ...arrivals]) slideFrom(source, node);
    }
  }
  return { element: list, show };
}

/** Labelled groups of tiles. */
function tiles() {
  const board = element("div", { class: "tiles" });

  function show({ groups }, moving) {
    const boxes = groups.map(({ label, look, tiles, gap }) => {
      const items = tiles.map((text) => element("li", { class: "tile" }, text));
      if (gap) items.splice(gap.at, 0, element("li", { class: "tile-gap" }, gap.text));
      const list = element("ul", {}, ...items);
      return element("div", { class: `tile-group ${look}` }, element("p", {}, label), list);
    });
    board.replaceChildren(...boxes);
    if (!moving) return;
    for (const tile of board.querySelectorAll(".chosen .tile")) slideFrom(boxes.at(-1), tile);
    for (const tile of board.querySelectorAll(".new li")) tile.animate({ scale: [0, 1] }, MOTION);
  }
  return { element: board, show };
}

/** One row for each thing that starts and ends, under a window that slides with the time. */
function timeline({ rows, target, words }) {
  const status = element("p", { class: "timeline-status" });
  const lanes = rows.map(({ number, span: [from, to] }) => {
    const marks = ["lane-window", "lane-wait", "lane-start", "lane-end"];
    const lane = element(
      "li",
      { class: "lane" },
      element("span", { class: "lane-name" }, `${number === target ? "★ " : ""}${number}`),
      element("span", { class: "lane-track" }, ...marks.map(shape)),
      element("span", { class: "lane-state" }),
    );
    lane.classList.toggle("target", number === target);
    return styled(lane, { "--from": `${from}%`, "--to": `${to}%` });
  });
  const tallies = lanes.map(() => element("li", { class: "lanes-hidden" })); // above each lane
  const items = lanes.flatMap((lane, index) => [tallies[index], lane]);
  const list = styled(element("ul", {}, ...items), { "--label": `${target}`.length });

  function show(frame, moving) {
    status.textContent = frame.status;
    list.classList.toggle("moving", moving);
    styled(list, { "--since": `${frame.window[0]}%`, "--now": `${frame.window[1]}%` });
    lanes.forEach((lane, index) => {
      lane.dataset.state = frame.states[index];
      lane.lastChild.textContent = words[frame.states[index]];
      tallies[index].textContent = frame.hidden[index];
      tallies[index].hidden = !frame.hidden[index];
    });
  }
  return { element: element("div", { class: "timeline" }, list, status), show };
}
