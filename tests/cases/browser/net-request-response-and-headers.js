// Requests and responses can be made by hand; header names ignore case, and a reply's headers are read-only.
async function main() {
  const request = new Request("/orders?delay=20&status=201", { method: "post", body: "tea", headers: { "X-Table": 4 } });
  request.headers.append("x-table", "5");
  console.log(request.method, [...request.headers].join(" | "));
  console.log(await request.clone().text(), request.bodyUsed);
  const response = await fetch(request);
  console.log(response.status, response.statusText, response.type, request.bodyUsed, `${response}`);
  try {
    response.headers.set("x-table", "6");
  } catch (error) {
    console.log(error.message);
  }
  const made = Response.json({ cups: 2 }, { status: 404 });
  console.log(made.ok, made.headers.get("Content-Type"), (await made.json()).cups);
  await made.text().catch((error) => console.log(error.message));
  await new Response("<html>").json().catch((error) => console.log(error.name));
}
main();
