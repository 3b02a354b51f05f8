// Node.js loads this before each program.
const { readSync } = require("fs");

// Otherwise `process.exit()` would drop all the output that does not yet fit in the pipe.
process.stdout._handle?.setBlocking(true);

// These are the input and output functions of V8's own shell, which Codeforces calls JavaScript.
let pending = Buffer.alloc(0);

globalThis.readline = () => {
  const pieces = [];
  let end;
  while ((end = pending.indexOf("\n")) < 0) {
    pieces.push(pending);
    const chunk = Buffer.allocUnsafe(1 << 16);
    pending = chunk.subarray(0, readSync(0, chunk));
    if (!pending.length) return Buffer.concat(pieces).toString() || undefined;
  }
  pieces.push(pending.subarray(0, end));
  pending = pending.subarray(end + 1);
  return Buffer.concat(pieces).toString().replace(/\r$/, "");
};
globalThis.write = (...values) => void process.stdout.write(values.map(String).join(" "));
globalThis.print = (...values) => void process.stdout.write(values.map(String).join(" ") + "\n");
