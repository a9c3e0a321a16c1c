// What the file holds: its messages, its entries and their shows.

/** @type {Book | undefined} */
let parsedBook;

/** @returns {Book} */
export function theBook() {
  return (parsedBook ??= JSON.parse(document.getElementById("book")?.textContent ?? ""));
}

/** A message of web.ftl. @param {string} key @param {Record<string, string | number>} [args] */
export function say(key, args = {}) {
  return (theBook().strings[key] ?? key).replace(/\{(\w+)\}/g, (mark, name) => String(args[name] ?? mark));
}

/** @param {number} entry @returns {Promise<Show>} */
export function unpackShow(entry) {
  const packed = atob(document.getElementById(`show-${entry}`)?.textContent ?? "");
  const bytes = new Uint8Array(packed.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = packed.charCodeAt(index);
  return new Response(new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"))).json();
}

export function hasContents() {
  return theBook().entries.length > 1 || theBook().setId !== null;
}
