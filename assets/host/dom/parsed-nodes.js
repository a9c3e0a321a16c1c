// The core attaches all the markup up to the next script at once. A browser's parser goes node by node,
// which observers and custom elements can tell.
const host = require("host");
const { watchers } = require("dom/mutations");

const { dom } = host;

host.on("parsed", (/** @type {number[]} */ attached) => {
  /** @type {number[]} */
  const ids = watchers.flatTree?.takeIn(attached) ?? attached;
  if (!ids.some((id) => watchers.reactions?.holdsDefined(id))) return ids.forEach(record);
  const parents = /** @type {number[]} */ (ids.map((id) => dom.parent(id)));
  for (const id of ids) dom.detach(id);
  ids.forEach((id, index) => attachInSteps(parents[index], id));
});

/** @type {(parent: number, id: number) => void} A custom element is connected before its children are parsed. */
function attachInSteps(parent, id) {
  const { reactions } = watchers;
  if (!reactions.holdsDefined(id)) {
    dom.insert(parent, id, null);
    return record(id);
  }
  const children = dom.children(id);
  for (const child of children) dom.detach(child);
  reactions.constructParsed(id);
  dom.insert(parent, id, null);
  record(id);
  reactions.spliced(parent, [id], []);
  reactions.run();
  for (const child of children) attachInSteps(id, child);
}

/** @type {(id: number) => void} */
function record(id) {
  if (!watchers.record) return;
  watchers.record({ type: "childList", target: dom.parent(id), added: [id], previous: dom.previous(id), next: null });
  dom.children(id).forEach(record);
}
