import { count, add } from "./store/counter.js";
import settings from "../settings.json" with { type: "json" };
add();
console.log("main", count, settings.step, new URL(import.meta.url).pathname);
