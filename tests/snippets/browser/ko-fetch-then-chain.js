// expect: runs
// 게시글을 가져온 뒤 작성자를 가져옵니다.
const URL = "https://jsonplaceholder.typicode.com";

fetch(`${URL}/posts/1`)
  .then((response) => response.json())
  .then((post) => {
    console.log("제목:", post.title);
    return fetch(`${URL}/users/${post.userId}`);
  })
  .then((response) => response.json())
  .then((user) => console.log(`작성자: ${user.name} (${user.address.city})`))
  .catch((error) => console.error("에러 발생:", error));
console.log("요청을 보냈습니다");
