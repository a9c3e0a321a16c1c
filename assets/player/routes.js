// The places in a file, and their addresses: `#ID/PAGE` for a lesson, `#/summary`, and `#/` for the contents.
import { hasContents, theBook } from "./book.js";
import { el } from "./dom.js";

/** A page counts from 0, and the one after the last is the takeaway. @typedef {{ entry: number, page?: number }} EntryRoute */
/** @typedef {EntryRoute | "contents" | "summary"} Route */

/** @param {string} hash @returns {Route} */
export function routeOf(hash) {
  const [id, page] = hash.slice(1).split("/");
  const entry = theBook().entries.findIndex((it) => encodeURIComponent(it.id) === id);
  if (hash === "#/summary" && theBook().setId !== null) return "summary";
  if (entry < 0 || id === "") return hasContents() ? "contents" : { entry: 0 };
  return { entry, page: /^[1-9]\d*$/.test(page) ? Number(page) - 1 : undefined };
}

/** @param {Route} route */
function hashOf(route) {
  if (typeof route === "string") return route === "summary" ? "#/summary" : "#/";
  return `#${encodeURIComponent(theBook().entries[route.entry].id)}${route.page === undefined ? "" : `/${route.page + 1}`}`;
}

/** @param {Route} route @param {"pushState" | "replaceState"} how */
export function showInAddress(route, how) {
  try {
    history[how](null, "", new URL(hashOf(route), location.href));
  } catch {
    // A sandboxed frame may have no address to change, and the player does not depend on it.
  }
}

/** @param {Route} route */
export function goTo(route) {
  showInAddress(route, "pushState");
  dispatchEvent(new CustomEvent("route", { detail: route }));
}

/** @param {Route} route @param {string} className @param {import("./dom.js").Child[]} children */
export function linkTo(route, className, ...children) {
  const link = el("a", { class: className, href: hashOf(route) }, ...children);
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    // In a `srcdoc` frame, the link itself would lead to the embedding page.
    event.preventDefault();
    goTo(route);
  });
  return link;
}
