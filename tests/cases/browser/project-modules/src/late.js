import { count } from "./store/counter.js";
export default `late ${count}`;
