// Reads the user's files. The page works on a copy, since the file on the disk may change.

import { Failure } from "./failure.js";
import { _, formatSize } from "./i18n.js";

const MAX_FILE_BYTES = 128 * 2 ** 20; // no route takes more

export const isZip = (content) => /\.zip$/i.test(content.name ?? "");

export async function copyFile(file) {
  if (/\.(tar(\.\w+)?|tgz|rar|7z)$/i.test(file.name)) {
    const advice = _("Pack the tests as a zip, or choose one of them.");
    throw new Failure(_("This kind of archive cannot be opened"), advice);
  }
  if (file.size > MAX_FILE_BYTES) {
    const sizes = { size: formatSize(file.size), most: formatSize(MAX_FILE_BYTES) };
    throw new Failure(_("Too large"), _("The file has {size}, and the limit is {most}.", sizes));
  }
  const bytes = await file.arrayBuffer().catch(() => Promise.reject(unreadableFile()));
  return new File([bytes], file.name);
}

export const unreadableFile = () =>
  new Failure(
    _("The file cannot be read"),
    _("If it is a folder, pack it as a zip. If it has just changed, choose it again."),
  );

/** Chromium refuses to read a file that has changed, and Firefox gives the new bytes. */
export async function hasChanged(file, copy) {
  const buffer = await file.arrayBuffer().catch(() => null);
  if (buffer?.byteLength !== copy.size) return true;
  const copiedBytes = new Uint8Array(await copy.arrayBuffer());
  return new Uint8Array(buffer).some((byte, index) => byte !== copiedBytes[index]);
}

/** Returns null unless the bytes are UTF-8 text. The server reads gzip and the other encodings. */
export async function readUtf8(blob) {
  const text = await blob.text().catch(() => "\0");
  return /[\0\ufffd]/.test(text) ? null : text;
}

/** Looks at the bytes, since the browser drops a byte-order mark as it reads a text. */
export async function hasByteOrderMark(blob) {
  const start = new Uint8Array(await blob.slice(0, 2).arrayBuffer());
  return [0xefbb, 0xfffe, 0xfeff].includes(256 * start[0] + start[1]);
}
