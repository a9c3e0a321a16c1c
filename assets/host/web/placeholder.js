// The routes of JSONPlaceholder, the mock API that most tutorials call. Like it, this one stores no write.
const { parseForm } = require("web/form-encoding");
const { RESOURCES } = require("web/placeholder-data");

const NOT_FOUND = { status: 404, value: {} };

/**
 * @param {string} method
 * @param {{ pathname: string, search: string }} url
 * @param {string | null} body
 * @returns {Partial<import("./network").Reply>}
 */
function answer(method, { pathname, search }, body) {
  const query = parseForm(search.slice(1));
  const { status = 200, value, total } = route(method, pathname.split("/").filter(Boolean), query, body);
  const headers = { "content-type": "application/json; charset=utf-8" };
  if (total !== undefined) headers["x-total-count"] = `${total}`;
  const reply = { status, headers, body: JSON.stringify(value, null, 2) };
  const delay_ms = Number(valueIn(query, "_delay"));
  return delay_ms > 0 ? { ...reply, latency_ms: delay_ms } : reply;
}

/** @returns {{ status?: number, value: unknown, total?: number }} */
function route(method, [name, id, childName, ...rest], query, body) {
  const resource = RESOURCES[childName ?? name];
  if (!resource || !RESOURCES[name] || rest.length > 0) return NOT_FOUND;
  if (id !== undefined && childName === undefined) return routeRecord(method, resource, Number(id), body);

  const owner = id === undefined ? [] : [[`${name.slice(0, -1)}Id`, id]];
  if (method === "GET" || method === "HEAD") return list(resource, [...owner, ...query]);
  if (method !== "POST") return NOT_FOUND;
  return { status: 201, value: { ...parseFields(body), ...Object.fromEntries(owner), id: resource.count + 1 } };
}

function routeRecord(method, resource, id, body) {
  const exists = Number.isInteger(id) && id >= 1 && id <= resource.count;
  if (method === "DELETE") return { value: {} };
  if (!exists || method === "POST") return NOT_FOUND;
  if (method === "PUT") return { value: { ...parseFields(body), id } };
  return { value: { ...resource.make(id), ...(method === "PATCH" && parseFields(body)) } };
}

/** Filters by field, then sorts and pages. */
function list({ count, make }, query) {
  let records = Array.from({ length: count }, (_, index) => make(index + 1));
  const sample = records[0];
  for (const field of new Set(query.map(([name]) => name))) {
    const wanted = query.filter(([name]) => name === field).map(([, value]) => value);
    const matches = filterFor(field, wanted, sample);
    if (matches) records = records.filter(matches);
  }
  const sortField = valueIn(query, "_sort");
  if (sortField) {
    const direction = valueIn(query, "_order")?.toLowerCase() === "desc" ? -1 : 1;
    records.sort((a, b) => direction * ((a[sortField] > b[sortField]) - (a[sortField] < b[sortField])));
  }
  const [page, limit, start, end] = ["_page", "_limit", "_start", "_end"].map((name) => Number(valueIn(query, name)));
  if (!(page || limit || end)) return { value: records };
  const size = limit || 10;
  const first = page ? (page - 1) * size : start || 0;
  return { value: records.slice(first, end || first + size), total: records.length };
}

/** @returns {((record: object) => boolean) | undefined} Nothing for a parameter that names no field. */
function filterFor(parameter, wanted, sample) {
  const contains = (value) => typeof value === "string" && value.toLowerCase().includes(wanted[0].toLowerCase());
  if (parameter === "q") return (record) => Object.values(record).some(contains);
  const field = parameter.replace(/_like$/, "");
  if (!Object.hasOwn(sample, field)) return undefined;
  return field === parameter ? (record) => wanted.includes(`${record[field]}`) : (record) => contains(record[field]);
}

function valueIn(query, wanted) {
  return query.find(([name]) => name === wanted)?.[1];
}

/** @returns {object} The fields of a JSON or form body. */
function parseFields(body) {
  if (!body || /^(--|\[object )/.test(body)) return {};
  try {
    const value = JSON.parse(body);
    return typeof value === "object" ? value : {};
  } catch {
    return Object.fromEntries(parseForm(body));
  }
}

exports.answer = answer;
