// What threads leave for each other to look up, by topic and key. Nothing is copied until there is a second thread.
const host = require("host");

/** @typedef {{ values: Map<any, any>, unread: Map<any, import("host").Parcel> }} Topic */

/** @type {Map<string, Topic>} */
const topics = new Map();
let isShared = host.threadId > 0;

/** @param {string} name */
function topicOf(name) {
  if (!topics.has(name)) topics.set(name, { values: new Map(), unread: new Map() });
  return /** @type {Topic} */ (topics.get(name));
}

/** @type {(topic: string, key: string | number, value: unknown) => void} With undefined, it takes the key down. */
function post(topic, key, value) {
  const { values, unread } = topicOf(topic);
  unread.delete(key);
  if (value === undefined) values.delete(key);
  else values.set(key, value);
  if (!isShared) return;
  // News comes in the order of its keys, so each value follows its heading, and can stay packed until it is wanted.
  const { pack } = require("web/structured-clone");
  const [heading, body] = [[topic, key], value].map((part) => pack(part, [], "").parcel);
  host.publish(`${topic} ${key}\0heading`, heading);
  host.publish(`${topic} ${key}\0value`, body);
}

/** @type {(topic: string, key?: string) => [any, any][]} What others have newly posted, under one key or any. */
function takeNews(topic, key = undefined) {
  if (!isShared) return [];
  const { unpack } = require("web/structured-clone");
  const parcels = host.takePublished();
  for (let i = 0; i < parcels.length; i += 2) {
    const heading = unpack(parcels[i], []);
    topicOf(heading[0]).unread.set(heading[1], parcels[i + 1]);
  }
  const { values, unread } = topicOf(topic);
  return (key === undefined ? [...unread.keys()] : unread.has(key) ? [key] : []).map((changed) => {
    const value = unpack(unread.get(changed), []);
    unread.delete(changed);
    if (value === undefined) values.delete(changed);
    else values.set(changed, value);
    return [changed, value];
  });
}

/** @type {(topic: string) => ReadonlyMap<any, any>} */
function read(topic) {
  takeNews(topic);
  return topicOf(topic).values;
}

/** Before the first worker is made. */
function share() {
  if (isShared) return;
  isShared = true;
  for (const [topic, { values }] of topics) for (const [key, value] of values) post(topic, key, value);
}

module.exports = { post, read, share, takeNews };
