// expect: runs
import axios from "axios";

const base = "https://jsonplaceholder.typicode.com";
const results = await Promise.allSettled([
  axios.get(`${base}/photos/7`),
  axios.patch(`${base}/posts/1`, { title: "Edited" }),
  axios.delete(`${base}/posts/1`),
  axios(`${base}/posts/0`),
]);
for (const { value, reason } of results) console.log(value?.data ?? reason.message);
