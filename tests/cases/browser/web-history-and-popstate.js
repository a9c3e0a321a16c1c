const here = () => location.pathname + location.search + location.hash;
const next = (type) => new Promise((resolve) => addEventListener(type, resolve, { once: true }));
onpopstate = (event) => console.log("popstate", JSON.stringify(event.state), here());
onhashchange = () => console.log("hashchange", here());

async function main() {
  const state = { page: 1 };
  history.replaceState({ page: 0 }, "");
  history.pushState(state, "", "/shop/list?page=1");
  console.log(here(), history.state.page, history.state === state, document.URL === location.href);
  history.pushState({ page: 2 }, "", "item");
  console.log(here(), (await (await fetch("reviews")).json()).path);

  history.back();
  console.log("after back()", here());
  setTimeout(() => console.log("timer"));
  await next("popstate");
  history.forward();
  await next("popstate");

  location.hash = "top";
  Promise.resolve().then(() => console.log("microtask"));
  console.log("after setting the hash", history.state);
  await next("hashchange");
  location.hash = "top";
  history.go(-3);
  await next("popstate");

  try {
    history.pushState(null, "", "https://elsewhere.test/");
  } catch (error) {
    console.log(error.name);
  }
}
onload = () => setTimeout(main, 20);
